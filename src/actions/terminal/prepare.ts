import { distance } from 'fastest-levenshtein';
import { inkIn } from '../../apps/readers/terminal/cursor.js';
import { promptOf, type Prompt, type ShellName } from '../../apps/readers/terminal/prompts.js';
import { scanRows, type TerminalRow } from '../../apps/readers/terminal/rows.js';
import { findTextAreas } from '../../apps/readers/terminal/text-area.js';
import { PanewrightError } from '../../core/errors.js';
import type { Frame } from '../../core/frame.js';
import { bottom, boundsOf, boxFromEdges, centre, right, type Box } from '../../core/geometry.js';
import type { Line } from '../../guard/command-line.js';
import { textIn } from '../../layout/field.js';
import type { Sight, View } from '../../layout/view.js';
import { SHELLS } from './shells.js';

/** The cells after a prompt that must be empty. A themed prompt may have a clock further on. */
const EMPTY_CELLS = 16;
/** The share of the setup line that OCR may misread. The shell checks it exactly. */
const MOST_MISREAD = 0.3;

export function notAtPrompt(): PanewrightError {
  return new PanewrightError(
    'focus_unknown',
    'The terminal is not at an empty prompt: a program may be running, or a line is half typed. Nothing was typed.',
    'Read it. Wait for the program, or have the line cleared. For a themed prompt, give shell.',
  );
}

export function severalTerminals(): PanewrightError {
  return new PanewrightError(
    'ambiguous',
    'Several terminals wait at a prompt.',
    'Click in the one that is meant, or hide the others.',
  );
}

/** The prompt in the area's last row, if at most a cursor follows it. Pixels decide that, since OCR may miss a letter. */
function emptyPrompt(sight: Sight, box: Box): (Prompt & { readonly row: TerminalRow }) | undefined {
  const row = scanRows(sight, box).at(-1);
  const prompt = row && promptOf(row.text);
  if (!prompt || row.text.slice(prompt.length).trim().length > 1) return undefined;
  const left = Math.round(row.box.x + (prompt.length + 0.5) * row.cell.width);
  const end = Math.min(right(box), left + Math.round(EMPTY_CELLS * row.cell.width));
  const strip = boxFromEdges(left, Math.max(box.y, row.box.y + 1), end, Math.min(bottom(box), bottom(row.box) - 1));
  return strip.width > 0 && inkIn(sight.frame, strip, { ...row.cell, height: strip.height - 2 }) !== 'text'
    ? { ...prompt, row }
    : undefined;
}

/** The line that prepares the one terminal which waits at a shell's own prompt. */
export function setupLine(sight: Sight, view: View, given: ShellName | undefined, showsFooter: boolean): Line {
  const areas = findTextAreas(sight, boundsOf(sight.frame));
  if (areas.length === 0 && !showsFooter)
    throw new PanewrightError('wrong_app', 'No terminal shows in the window.', 'Open one, or switch to it.');
  const waiting = areas.flatMap((box) => {
    const prompt = emptyPrompt(sight, box);
    const shell = prompt && (prompt.shell ?? given);
    return shell ? [{ box, shell, row: prompt.row }] : [];
  });
  if (waiting.length === 0) throw notAtPrompt();
  const fitting = waiting.filter(({ shell }) => shell === (given ?? shell));
  if (fitting.length > 1) throw severalTerminals();
  const { box, shell, row } = fitting.at(0) ?? waiting[0];
  if (shell === 'cmd' || fitting.length === 0)
    throw new PanewrightError(
      'wrong_app',
      `The terminal runs ${shell}.`,
      `Start ${given ?? 'PowerShell or bash'} in it.`,
    );

  const text = SHELLS[shell].setup;
  const sightOf = async (frame: Frame): Promise<Sight> => ({ frame, screen: await view.read(frame) });
  const isErased = async (frame: Frame): Promise<boolean> => emptyPrompt(await sightOf(frame), box) !== undefined;
  return {
    text,
    box,
    seen: sight.frame,
    isErased,
    ready: async (frame) => {
      if (await isErased(frame)) return { x: right(box) - Math.round(6 * row.cell.width), y: centre(row.box).y };
      throw notAtPrompt();
    },
    echoes: async (frame) => {
      const [wanted, shown] = [text, textIn(await view.read(frame), box)].map((each) => each.replace(/\s/g, ''));
      // A small terminal shows only the end of it.
      const length = Math.min(wanted.length, Math.max(shown.length, wanted.length / 2));
      return distance(wanted.slice(-length), shown.slice(-length)) <= MOST_MISREAD * length;
    },
  };
}

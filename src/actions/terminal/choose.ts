import { inkIn, type Ink } from '../../apps/readers/terminal/cursor.js';
import { promptOf, type Prompt } from '../../apps/readers/terminal/prompts.js';
import { scanRows } from '../../apps/readers/terminal/rows.js';
import { findTextAreas } from '../../apps/readers/terminal/text-area.js';
import { PanewrightError } from '../../core/errors.js';
import type { Frame } from '../../core/frame.js';
import { bottom, boundsOf, boxFromEdges, centre, containsPoint, right, type Box } from '../../core/geometry.js';
import type { Chain } from '../../guard/chain.js';
import type { Sight, View } from '../../layout/view.js';
import { Footer } from './footer.js';

/** The cells after a prompt that must be empty. A themed prompt may have a clock further on. */
const EMPTY_CELLS = 16;
/** Longer than a cursor stays off. */
const BLINK_MS = 1200;

/** A terminal whose last row is a shell's own prompt, with at most a cursor after it. */
export interface OwnPrompt extends Prompt {
  readonly frame: Frame;
  readonly textArea: Box;
  /** The empty cells after it. */
  readonly blank: Box;
  readonly input: Ink;
}

export function notAtPrompt(): PanewrightError {
  return new PanewrightError(
    'focus_unknown',
    'The terminal is not at an empty prompt: a program may be running, or a line is half typed.',
    'Read it. Wait for the program, or have the line cleared. For a themed prompt, give shell.',
  );
}

/** Pixels decide whether it is empty, since OCR may miss a letter. */
export function ownPromptIn(sight: Sight, textArea: Box): OwnPrompt | undefined {
  const { frame } = sight;
  const row = scanRows(sight, textArea).at(-1);
  const prompt = row && promptOf(row.text);
  if (!prompt || row.text.slice(prompt.length).trim().length > 1) return undefined;
  const { box, cell } = row;
  const left = Math.round(box.x + (prompt.length + 0.5) * cell.width);
  const end = Math.min(right(textArea), left + Math.round(EMPTY_CELLS * cell.width));
  const blank = boxFromEdges(left, Math.max(textArea.y, box.y + 1), end, Math.min(bottom(textArea), bottom(box) + 1));
  const input = blank.width > 0 ? inkIn(frame, blank, { ...cell, height: blank.height - 3 }) : 'text';
  return input === 'text' ? undefined : { ...prompt, frame, textArea, blank, input };
}

const onlyFocused = <T extends { readonly input: Ink }>(all: readonly T[]): T | undefined => {
  const focused = all.filter(({ input }) => input === 'cursor');
  return focused.length === 1 ? focused[0] : undefined;
};

/** How many terminals show, and those that wait at an empty prompt. */
async function survey(view: View, frame: Frame): Promise<{ count: number; waiting: (Footer | OwnPrompt)[] }> {
  const sight = { frame, screen: await view.read(frame) };
  const footers = Footer.allIn(frame);
  const prepared = footers.filter(({ input }) => input !== 'text');
  const areas = [...findTextAreas(sight, boundsOf(frame)), ...footers.map(({ textArea }) => textArea)].filter(
    (box, index, all) => all.findIndex((other) => containsPoint(other, centre(box))) === index,
  );
  const holds = (box: Box, among: readonly Footer[]): boolean =>
    among.some(({ inputRow }) => containsPoint(box, centre(inputRow)));
  // An editor has a monospace font too.
  const terminals = areas.filter(
    (box) => holds(box, footers) || scanRows(sight, box).some(({ text }) => promptOf(text)),
  );
  const waiting = [
    ...prepared,
    ...terminals.filter((box) => !holds(box, prepared)).flatMap((box) => ownPromptIn(sight, box) ?? []),
  ];
  return { count: Math.max(terminals.length, Math.min(1, areas.length)), waiting };
}

/** The only terminal, or of several the one with the keyboard. Another may be signed in to another machine. */
export async function chooseTerminal(chain: Chain, view: View): Promise<Footer | OwnPrompt> {
  const frame = await view.capture();
  const prepared = onlyFocused(Footer.allIn(frame));
  if (prepared) return prepared;
  const { count, waiting } = await survey(view, frame);
  if (count === 0)
    throw new PanewrightError('wrong_app', 'No terminal shows in the window.', 'Open one, or switch to it.');
  if (waiting.length === 0) throw notAtPrompt();
  if (count === 1) return waiting[waiting.length - 1];
  const focused = await chain.watchFrames(view, BLINK_MS, async (now) =>
    onlyFocused((await survey(view, now)).waiting),
  );
  if (focused) return focused;
  throw new PanewrightError(
    'ambiguous',
    'Several terminals show, and none that waits at an empty prompt has the keyboard.',
    'Click in the one that is meant.',
  );
}

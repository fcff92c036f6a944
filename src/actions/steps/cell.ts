import { isDeepStrictEqual } from 'node:util';
import { parseChord } from '../../core/chord.js';
import type { Control } from '../../core/control.js';
import { DOUBLE_CLICK_MS } from '../../core/double-click.js';
import { PanewrightError } from '../../core/errors.js';
import { centre } from '../../core/geometry.js';
import { clickAt } from '../../core/gesture.js';
import { press } from '../../guard/editing-keys.js';
import { maySetText } from '../../guard/operating.js';
import { rowsIn } from '../../layout/field.js';
import { flattened, has, nodeOf } from '../../layout/native/tree.js';
import { fold } from '../../layout/search.js';
import { parseTarget, targetOf, type Target } from '../../layout/target.js';
import { look, type Sight, type View } from '../../layout/view.js';
import { elementFor, pointFor } from '../aim.js';
import { operate } from '../delivery.js';
import { Effect, settle } from '../effect.js';
import type { Performer, Stage } from '../stage.js';
import type { Parsed } from '../step.js';
import { fillField } from './text.js';

/** Scrolls it into view, where the guards and the read-back can see it. */
async function numberedCell(
  stage: Stage,
  view: View,
  table: Control | undefined,
  { row, column }: Parsed<'cell'>,
): Promise<Target> {
  if (table?.role !== 'table' || row === undefined || column === undefined)
    throw new PanewrightError(
      'bad_argument',
      'row and column go together, and only with a native table.',
      'Name the cell, as in role:cell row:4711 below:Amount.',
    );
  const ask = async (): Promise<Control> => {
    const control = (await view.controls({ kind: 'cell', of: table, row: row - 1, column: column - 1 })).controls.at(0);
    if (control) return control;
    throw new PanewrightError('not_found', 'The table has no such cell.', 'Rows and columns count from 1.');
  };
  let control = await ask();
  if (has(control, 'offscreen') && control.can.includes('reveal')) {
    const before = await operate(stage, view, control, 'reveal', {});
    await settle(view, before.frame, stage.signal);
    control = await ask();
  }
  // Asked for by its place in the table, it has another key than in the window's tree.
  const inTable = flattened(nodeOf((await look(view)).screen.native, table)?.children ?? []);
  const shown = inTable.find((node) => node.control.role !== 'row' && isDeepStrictEqual(node.control.box, control.box));
  if (shown) return targetOf(shown.control);
  throw new PanewrightError('not_found', 'That cell is out of view.', 'Scroll to it.');
}

const dialogsOn = ({ screen }: Sight): string =>
  (screen.native?.roots ?? []).flatMap(({ control }) => (control.role === 'dialog' ? control.key : [])).join();

export const cell: Performer<'cell'> = async (step, stage) => {
  const effect = await Effect.begin(stage);
  const { view } = effect;
  const text = stage.fill(String(step.to));
  let target = parseTarget(step.cell, stage.fill);
  if ((step.row ?? step.column) !== undefined)
    target = await numberedCell(stage, view, elementFor(target, view, await look(view)).control, step);
  const first = await look(view);
  const { control, box } = elementFor(target, view, first);
  if (control && maySetText(control, text, first)) {
    await fillField(text, targetOf(control), step, stage, view);
    return effect.observe(first, step);
  }

  // Nearly every grid opens a cell's editor on a double click, and takes its text on Tab.
  const terms = { expect: stage.expect, commit: step.commit };
  await stage.chain.send(view, (...sights) => clickAt(pointFor(target, view, ...sights), 2), terms);
  // However late the clicks arrived, the next must not count as a third: that selects the text, and hides the caret.
  await settle(view, first.frame, stage.signal, DOUBLE_CLICK_MS);
  if (dialogsOn(await look(view)) !== dialogsOn(first))
    throw new PanewrightError(
      'unverified',
      'The cell opened a dialog, and no editor.',
      'Read the window, and use fill.',
    );
  await fillField(text, { term: { kind: 'point', point: centre(box) }, relations: [] }, step, stage, view);
  stage.notes.verified = false;
  await stage.chain.send(view, () => press(parseChord('Tab')), terms);
  await settle(view, first.frame, stage.signal);
  const row = { ...box, x: 0, width: first.frame.width };
  const holds = ({ screen }: Sight): boolean => {
    const now = control && nodeOf(screen.native, control)?.control;
    if (now) return (now.value ?? now.name) === text;
    const lines = rowsIn(screen, row).flat();
    const gap = ({ box: { x, width } }: (typeof lines)[number]): number =>
      Math.max(x - centre(box).x, centre(box).x - x - width);
    const nearest = lines.toSorted((a, b) => gap(a) - gap(b)).at(0);
    return text === '' ? !nearest || gap(nearest) > 0 : nearest !== undefined && fold(nearest.text) === fold(text);
  };
  await effect.observe(first, step, {
    holds,
    failure: 'the cell does not show the text; the program may have formatted or refused it',
  });
  await stage.chain.park(view.window, first.frame);
};

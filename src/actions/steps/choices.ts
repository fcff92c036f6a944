/** Steps that choose: an option of a list, and the state of a tick box. */
import { tickBefore } from '../../apps/readers/form-ticks.js';
import { changedBoxes } from '../../capture/changes.js';
import { parseChord } from '../../core/chord.js';
import type { Control } from '../../core/control.js';
import { asFailure, PanewrightError } from '../../core/errors.js';
import { centre, containsPoint, grow, overlapX, union, type Box } from '../../core/geometry.js';
import { ChoiceError } from '../../core/untrusted.js';
import { clickAt } from '../../core/gesture.js';
import { press } from '../../guard/editing-keys.js';
import { fieldAround, linesIn, rowsIn } from '../../layout/field.js';
import { groupRows, textOf } from '../../layout/lines.js';
import { plainName } from '../../layout/native/search.js';
import { has, nodeOf } from '../../layout/native/tree.js';
import type { Element } from '../../layout/screen.js';
import { parseTarget, type Target } from '../../layout/target.js';
import { withDoubts } from '../../layout/text.js';
import { look, type Sight, type View } from '../../layout/view.js';
import { lumaOf } from '../../ocr/plane.js';
import type { Line } from '../../ocr/reading.js';
import { elementFor, fieldPointFor } from '../aim.js';
import { clickOn, operate } from '../delivery.js';
import { Effect, settle } from '../effect.js';
import { DEFAULT_VARIABLE } from '../parse-steps.js';
import type { Performer, Stage } from '../stage.js';

const HOLDS_OPTIONS = /^(combobox|list|tablist|tree|treeitem|table)$/;
const MOST_OPTIONS_TOLD = 40;
/** The arrow of a closed list may be read as a letter. */
const ARROW = / ([^\p{L}\p{N}]|[vVY])$/u;

/** The options of a list that is open, or always shows them. */
interface Drawn {
  readonly field: Box;
  readonly options: readonly Line[];
  readonly wasOpened: boolean;
}

async function nativeOptions(stage: Stage, view: View, list: Control): Promise<readonly Control[]> {
  const ask = (): ReturnType<View['controls']> => view.controls({ kind: 'items', of: list });
  let found = await ask();
  // Many lists make their items only when they first open.
  if (found.controls.length === 0 && list.can.includes('expand') && !has(list, 'expanded')) {
    const before = await operate(stage, view, list, 'expand', {});
    await settle(view, before.frame, stage.signal);
    found = await ask();
  }
  stage.notes.incomplete = !found.isWhole || undefined;
  return found.controls;
}

async function closeAgain(stage: Stage, view: View, list: Control): Promise<void> {
  if (list.role !== 'combobox' || has(list, 'expanded')) return;
  const now = nodeOf((await look(view)).screen.native, list)?.control;
  if (now && has(now, 'expanded')) await operate(stage, view, now, 'collapse', {});
}

function nativeList(target: Target, view: View, sight: Sight): Control | undefined {
  const { control } = elementFor(target, view, sight);
  return control && HOLDS_OPTIONS.test(control.role) ? control : undefined;
}

async function drawnOptions(stage: Stage, view: View, target: Target, first: Sight): Promise<Drawn> {
  const field = fieldAround(first.frame, fieldPointFor(target, view, first));
  const isClosedOff = field.width < 0.95 * first.frame.width;
  const rows = rowsIn(first.screen, field);
  if (isClosedOff && rows.length > 1) return { field, options: rows.map(([line]) => line), wasOpened: false };
  const before = await stage.chain.send(view, (...sights) => clickAt(fieldPointFor(target, view, ...sights)), {
    expect: stage.expect,
  });
  const frame = (await settle(view, before.frame, stage.signal)) ?? before.frame;
  const changed = changedBoxes(before.frame, frame).filter((box) => overlapX(box, field) > 0);
  const lines = changed.length > 0 ? linesIn(await view.read(frame), grow(changed.reduce(union), 2)) : [];
  const options = lines.filter(({ box }) => overlapX(box, field) > 0 && !containsPoint(field, centre(box)));
  if (options.length > 0) return { field, options: groupRows(options).map(([line]) => line), wasOpened: true };
  throw new PanewrightError('unverified', 'The field was clicked, but no list opened.', 'Read the window.');
}

const closeDrawn = ({ chain, expect }: Stage, view: View, { wasOpened }: Drawn): Promise<unknown> =>
  wasOpened ? chain.send(view, () => press(parseChord('Escape')), { expect }) : Promise.resolve();

/** The one whose whole name it is. Case decides only between two that differ in nothing else. */
export function optionNamed<T>(wanted: string, options: readonly T[], nameOf: (option: T) => string): T | ChoiceError {
  const alike = options.filter((option) => plainName(nameOf(option)) === plainName(wanted));
  const matches = alike.length > 1 ? alike.filter((option) => nameOf(option) === wanted) : alike;
  if (matches.length === 1) return matches[0];
  const [code, cause] =
    alike.length > 1 ? (['ambiguous', 'Several have'] as const) : (['not_found', 'None has'] as const);
  return new ChoiceError(code, `${cause} that name.`, 'There are:', options.slice(0, MOST_OPTIONS_TOLD).map(nameOf));
}

export const options: Performer<'options'> = async (step, stage) => {
  const [target, view] = [parseTarget(step.options, stage.fill), await stage.view()];
  await stage.chain.requireApp(view, stage.expect);
  const first = await look(view);
  const list = nativeList(target, view, first);
  let names: string[];
  if (list) {
    names = (await nativeOptions(stage, view, list)).map(({ name }) => name);
    await closeAgain(stage, view, list);
  } else {
    const drawn = await drawnOptions(stage, view, target, first);
    names = drawn.options.map(({ words }) => withDoubts(words));
    await closeDrawn(stage, view, drawn);
    await settle(view, first.frame, stage.signal);
  }
  Object.assign(stage.notes, { values: { [step.as ?? DEFAULT_VARIABLE]: names.join('\n') }, verified: true });
};

export const select: Performer<'select'> = async (step, stage) => {
  const [wanted, target] = [stage.fill(step.select), parseTarget(step.in, stage.fill)];
  const terms = { commit: step.commit, edits: true };
  const effect = await Effect.begin(stage);
  const { view } = effect;
  await stage.chain.requireApp(view, stage.expect);
  const first = await look(view);
  const list = nativeList(target, view, first);
  if (list) {
    const option = optionNamed(wanted, await nativeOptions(stage, view, list), ({ name }) => name);
    stage.notes.incomplete = undefined;
    const isDone = option instanceof ChoiceError || has(option, 'selected');
    try {
      if (!isDone) await operate(stage, view, option, option.can.includes('select') ? 'select' : 'invoke', terms);
    } finally {
      await closeAgain(stage, view, list);
    }
    if (option instanceof ChoiceError) throw option;
    if (isDone) return void (stage.notes.verified = true);
    return effect.observe(first, step, {
      failure: 'the option is not the chosen one',
      holds: async ({ screen }) =>
        nodeOf(screen.native, list)?.control.value === option.name ||
        (await view.controls({ kind: 'items', of: list })).controls.some(
          (item) => item.name === option.name && has(item, 'selected'),
        ),
    });
  }

  const drawn = await drawnOptions(stage, view, target, first);
  const option = optionNamed(wanted, drawn.options, ({ text }) => text);
  if (option instanceof ChoiceError) return closeDrawn(stage, view, drawn).then(() => Promise.reject(option));
  const there = parseTarget(`${centre(option.box).x},${centre(option.box).y}`);
  const open = await look(view);
  await clickOn(stage, view, (sight) => elementFor(there, view, sight, open), terms).catch((error: unknown) =>
    asFailure(error).code === 'irreversible'
      ? closeDrawn(stage, view, drawn).then(() => Promise.reject(error as Error))
      : Promise.reject(error as Error),
  );
  const shows = ({ screen }: Sight): boolean =>
    linesIn(screen, drawn.field).some(({ text }) =>
      [text, text.replace(ARROW, '')].map(plainName).includes(plainName(wanted)),
    ) && !linesIn(screen, option.box).some(({ text }) => text === option.text);
  // Pixels do not say which row of an open list counts as chosen.
  await effect.observe(
    first,
    step,
    drawn.wasOpened ? { holds: shows, failure: 'the field does not show the option' } : undefined,
  );
  await stage.chain.park(view.window, first.frame);
};

/** Nothing when neither the control nor the pixels tell. */
function isOn({ control, box }: Element, { frame }: Sight): boolean | 'mixed' | undefined {
  if (!control) return tickBefore(lumaOf(frame), box)?.checked;
  if (has(control, 'mixed')) return 'mixed';
  if (control.role === 'radio') return has(control, 'checked') || has(control, 'selected');
  return control.role === 'checkbox' || control.can.includes('toggle') ? has(control, 'checked') : undefined;
}

export const set: Performer<'set'> = async (step, stage) => {
  const word = stage.fill(String(step.to ?? true)).trim();
  if (!/^(true|false)$/i.test(word))
    throw new PanewrightError('bad_argument', 'to is true or false.', 'Give one of them.');
  const [wanted, target] = [word.toLowerCase() === 'true', parseTarget(step.set, stage.fill)];
  const effect = await Effect.begin(stage);
  const { view } = effect;
  await stage.chain.requireApp(view, stage.expect);
  const first = await look(view);
  const element = elementFor(target, view, first);
  const stateOn = (sight: Sight): ReturnType<typeof isOn> => {
    const control = element.control && nodeOf(sight.screen.native, element.control)?.control;
    return element.control && !control ? undefined : isOn({ ...element, control }, sight);
  };
  let state = stateOn(first);
  if (state === undefined)
    throw new PanewrightError('not_found', 'No tick box or radio button goes with that label.', 'Use click.');
  if (state === wanted) return void (stage.notes.verified = true);
  if (element.control?.role === 'radio' && !wanted)
    throw new PanewrightError('bad_argument', 'A radio button goes off only when another goes on.', 'Set that one.');
  const tick = element.control ? undefined : tickBefore(lumaOf(first.frame), element.box)?.box;
  const aim = (...sights: [Sight, Sight?]): Element => {
    const now = elementFor(target, view, ...sights);
    if (textOf(now.words) === textOf(element.words) && (now.control ?? containsPoint(now.box, centre(element.box))))
      return { ...now, box: tick ?? now.box };
    throw new PanewrightError('stale_target', 'The target moved after it was found.', 'Try again.');
  };
  // A box of three states may have to pass through the third.
  for (let presses = 0; presses < 2 && (presses === 0 || state !== wanted); presses++) {
    const was = state;
    const before = await clickOn(stage, view, aim, { commit: step.commit, edits: true }, 'toggle');
    if (!element.control) {
      // The pointer changes how the box looks, so it leaves once the click has shown.
      await settle(view, before.frame, stage.signal);
      await stage.chain.park(view.window, first.frame);
    }
    const hasChanged = await stage.chain.watch(
      view,
      effect.limitMs(step),
      (sight) => (state = stateOn(sight)) !== was && state !== undefined,
    );
    if (!hasChanged || (was !== 'mixed' && state !== 'mixed')) break;
  }
  await effect.observe(first, step, {
    holds: (sight) => stateOn(sight) === wanted,
    failure: 'the box is not as asked',
    limitMs: 0,
  });
};

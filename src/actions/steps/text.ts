import type { Control } from '../../core/control.js';
import { badUse, PanewrightError } from '../../core/errors.js';
import { clickAt, type Gesture } from '../../core/gesture.js';
import type { Aim, Chain } from '../../guard/chain.js';
import type { Terms } from '../../guard/judge.js';
import { maySetText, setText, tryToSend, UnsupportedError } from '../../guard/operating.js';
import type { Writing } from '../../guard/writing.js';
import { has } from '../../layout/native/tree.js';
import { parseTarget, targetOf, type Target } from '../../layout/target.js';
import type { Sight, View } from '../../layout/view.js';
import { elementFor, fieldPointFor, nativeFieldFor, pointFor } from '../aim.js';
import { Effect } from '../effect.js';
import { DEFAULT_VARIABLE } from '../parse-steps.js';
import type { Performer, Stage } from '../stage.js';
import { MAX_TEXT } from '../step-shape.js';
import type { Parsed } from '../step.js';

/** A remote desktop fetches a paste late, and shows typing late on a slow link. */
const READ_BACK_TIMEOUT = 5;

function plainText(given: string): string {
  const text = given.replace(/\r\n?/g, '\n').normalize('NFC');
  if (text.length <= MAX_TEXT) return text;
  throw new PanewrightError(
    'bad_argument',
    `With its values the text is over ${MAX_TEXT} characters.`,
    'Write it in parts.',
  );
}

type Options = Pick<Parsed<'type'>, 'hidden' | 'read_back' | 'timeout' | 'commit'>;
const readsBack = ({ hidden, read_back }: Options): boolean => !hidden && read_back !== false;
type Written = Awaited<ReturnType<Chain['write']>>;

/** The native field that the target names, if it takes its whole text at once. */
function settableField(
  { how, text }: Writing,
  target: Target,
  { surroundings }: Stage,
  view: View,
  sight: Sight,
  isHidden = false,
): Control | undefined {
  const control = nativeFieldFor(target, view, sight);
  if (!control) return undefined;
  if (has(control, 'password') && !isHidden) {
    surroundings.hide(text);
    throw badUse('That is a password field, whose text must stay hidden.', 'Add hidden: true.');
  }
  const isWhole = how === 'fill' || (how === 'type' && control.value === '');
  return isWhole && maySetText(control, text, sight) ? control : undefined;
}

/** Sends nothing unless the field is settable. */
async function setNative(
  writing: Writing,
  target: Target,
  stage: Stage,
  view: View,
  terms: Terms,
  isHidden?: boolean,
): Promise<Written | undefined> {
  const { chain } = stage;
  // The guard's first look chooses the field, and later ones find the same again.
  let chosen: Control | undefined;
  const field: Aim<Control> = (...sights) => {
    if (chosen) return elementFor(targetOf(chosen), view, ...sights).control ?? chosen;
    chosen = settableField(writing, target, stage, view, sights[0], isHidden);
    if (chosen) return chosen;
    throw new UnsupportedError();
  };
  // Keys that follow are meant for this field.
  const click: Aim<Gesture> = (...sights) => {
    const control = field(...sights);
    if (control.role === 'cell' || has(control, 'disabled')) throw new UnsupportedError();
    return clickAt(pointFor(targetOf(control), view, ...sights));
  };
  const { background } = chain.permissions;
  const first = background ? undefined : await tryToSend(chain, view, click, terms);
  if (!background && !chosen) return undefined;
  const written = await setText(chain, view, { ...writing, field, hidden: writing.hidden ?? false }, terms);
  return written && { ...written, before: first ?? written.before };
}

async function send(
  how: Writing['how'],
  given: string,
  target: Target | undefined,
  step: Options,
  stage: Stage,
  view: View,
): Promise<Written> {
  const writing: Writing = {
    how,
    text: plainText(given),
    into: target && ((...sights) => fieldPointFor(target, view, ...sights)),
    inPlace: target?.term?.kind === 'point',
    hidden: !readsBack(step),
    limitMs: (step.timeout ?? READ_BACK_TIMEOUT) * 1000,
  };
  const terms = { expect: stage.expect, commit: step.commit };
  const written =
    (target && view.isNative ? await setNative(writing, target, stage, view, terms, step.hidden) : undefined) ??
    (await stage.chain.write(view, writing, terms));
  if (readsBack(step)) stage.notes.verified = written.confirmed;
  return written;
}

function misread(): PanewrightError {
  return new PanewrightError(
    'unverified',
    'The text was sent, but the field does not read the same. Keys may have been lost, the layout there may differ, or the text may be misread or out of sight.',
    'Read the window. Fill the field again, or confirm it with a check step.',
  );
}

/** Fills a field as one part of a step, and fails unless it reads back. Gives the screen as it was before. */
export async function fillField(text: string, target: Target, step: Options, stage: Stage, view: View): Promise<Sight> {
  const { before, confirmed } = await send('fill', text, target, step, stage, view);
  if (!confirmed) throw misread();
  return before;
}

async function write(how: Writing['how'], template: string, step: Parsed<Writing['how']>, stage: Stage): Promise<void> {
  const text = stage.fill(template);
  if (text === '' && how !== 'fill') return;
  const target = step.into === undefined ? undefined : parseTarget(step.into, stage.fill);
  const effect = await Effect.begin(stage);
  const { view } = effect;
  const { before, confirmed } = await send(how, text, target, step, stage, view);
  const isWrong = !confirmed && readsBack(step);
  await effect.observe(before, isWrong ? {} : step);
  if (target) await stage.chain.park(view.window, before.frame);
  if (isWrong) throw misread();
}

export const type: Performer<'type'> = (step, stage) => write('type', step.type, step, stage);
export const fill: Performer<'fill'> = (step, stage) => write('fill', step.fill, step, stage);
export const paste: Performer<'paste'> = (step, stage) => write('paste', step.paste, step, stage);

export const copy: Performer<'copy'> = async ({ as = DEFAULT_VARIABLE, timeout = READ_BACK_TIMEOUT }, stage) => {
  const value = await stage.chain.clipboard.copy(await stage.view(), timeout * 1000, { expect: stage.expect });
  if (value === undefined)
    throw new PanewrightError(
      'unverified',
      'No text came to the clipboard.',
      'Select some first; or use read, if the session shares no clipboard.',
    );
  Object.assign(stage.notes, { values: { [as]: value }, verified: true });
};

export const clipboard: Performer<'clipboard'> = async (step, stage) => {
  await stage.chain.clipboard.set(plainText(stage.fill(step.clipboard)));
  stage.notes.verified = true;
};

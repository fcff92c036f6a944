import { PanewrightError } from '../../core/errors.js';
import type { Writing } from '../../guard/writing.js';
import { parseTarget } from '../../layout/target.js';
import { fieldPointFor } from '../aim.js';
import { Effect } from '../effect.js';
import { DEFAULT_VARIABLE } from '../parse-steps.js';
import type { Performer, Stage } from '../stage.js';
import { MAX_TEXT } from '../step-shape.js';
import type { Parsed } from '../step.js';

/** A remote desktop fetches a paste late, and shows typing late on a slow link. */
const READ_BACK_TIMEOUT = 5;

function textOf(template: string, stage: Stage): string {
  const text = stage.fill(template).replace(/\r\n?/g, '\n').normalize('NFC');
  if (text.length <= MAX_TEXT) return text;
  throw new PanewrightError(
    'bad_argument',
    `With its values the text is over ${MAX_TEXT} characters.`,
    'Write it in parts.',
  );
}

async function write(how: Writing['how'], template: string, step: Parsed<Writing['how']>, stage: Stage): Promise<void> {
  const text = textOf(template, stage);
  if (text === '' && how !== 'fill') return;
  const target = step.into === undefined ? undefined : parseTarget(step.into, stage.fill);
  const effect = await Effect.begin(stage);
  const { view } = effect;
  const writing: Writing = {
    how,
    text,
    into: target && ((...sights) => fieldPointFor(target, view, ...sights)),
    inPlace: target?.term?.kind === 'point',
    hidden: step.hidden,
    limitMs: (step.timeout ?? READ_BACK_TIMEOUT) * 1000,
  };
  const { before, confirmed } = await stage.chain.write(view, writing, { expect: stage.expect, commit: step.commit });
  if (!step.hidden) stage.notes.verified = confirmed;
  const isWrong = !confirmed && !step.hidden;
  await effect.observe(before, isWrong ? {} : step);
  if (target) await stage.chain.park(view.window, before.frame);
  if (isWrong) {
    throw new PanewrightError(
      'unverified',
      'The text was sent, but the field does not read the same. Keys may have been lost, the layout there may differ, or the text may be misread or out of sight.',
      'Read the window. Fill the field again, or confirm it with a check step.',
    );
  }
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
  await stage.chain.clipboard.set(textOf(step.clipboard, stage));
  stage.notes.verified = true;
};

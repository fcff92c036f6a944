import { regionsOf } from '../../apps/regions.js';
import { MOST_CHARACTERS } from '../../core/control.js';
import { PanewrightError } from '../../core/errors.js';
import { pause as sleep } from '../../core/poll.js';
import { ChoiceError } from '../../core/untrusted.js';
import { noteConfirmed } from '../../guard/unconfirmed.js';
import { textOf } from '../../layout/lines.js';
import { choiceText, locate } from '../../layout/locate.js';
import { FIELDS, has, shownText } from '../../layout/native/tree.js';
import { parseRegion, regionBox } from '../../layout/region.js';
import type { Element, Screen } from '../../layout/screen.js';
import { parseTarget } from '../../layout/target.js';
import { blocksText, clipPanes, withDoubts } from '../../layout/text.js';
import { look } from '../../layout/view.js';
import { elementFor } from '../aim.js';
import { DEFAULT_TIMEOUT, holdsOn } from '../effect.js';
import { DEFAULT_VARIABLE, isRegion } from '../parse-steps.js';
import type { Performer, Stage } from '../stage.js';
import type { Parsed } from '../step.js';

/** A native field that was found by its label or its id, which says nothing of its text. */
const isOnlyNamed = ({ control, words }: Element): boolean =>
  control !== undefined &&
  (FIELDS.includes(control.role) || control.role === 'cell') &&
  !(words.length > 0 && shownText(control).includes(textOf(words)));

async function demand(source: string, step: Parsed<'wait' | 'check'>, timeout: number, stage: Stage): Promise<void> {
  const { gone = false } = step;
  const target = parseTarget(source, stage.fill);
  const view = await stage.view();
  const before = step.verb === 'wait' && !gone ? stage.beforeInput.get(view.window.id) : undefined;
  let last: Screen | undefined;
  if (timeout > 0) await stage.chain.rest();
  await stage.chain.requireApp(view, stage.expect);
  stage.notes.verified = await stage.chain.watch(view, timeout * 1000, ({ screen }) =>
    holdsOn((last = screen), view, target, gone, before),
  );
  const { matches = [], nearMisses = [] } = last ? locate(last, target, view.lookUp) : {};
  // The caller has looked at what was typed there, and found it right.
  if (stage.notes.verified && step.verb === 'check')
    for (const { box } of matches.filter((match) => target.with !== undefined || !isOnlyNamed(match)))
      await noteConfirmed(view.window, box);
  if (stage.notes.verified) return;

  const wasThere = 'The target shows only where it did before the last input; check accepts that';
  const cause = gone
    ? 'The target is still on the screen'
    : matches.length > 0
      ? wasThere
      : 'The target is not on the screen';
  throw new ChoiceError(
    'check_failed',
    `${cause}.`,
    'Read the window.',
    [...matches, ...nearMisses].slice(0, 10).map(choiceText),
  );
}

export const wait: Performer<'wait'> = (step, stage) => demand(step.wait, step, step.timeout ?? DEFAULT_TIMEOUT, stage);
export const check: Performer<'check'> = (step, stage) => demand(step.check, step, step.timeout ?? 0, stage);

export const pause: Performer<'pause'> = async (step, { chain, signal }) => {
  await chain.rest();
  await sleep(step.pause * 1000, signal);
};

/** Later steps may type the value, so one that may be misread is refused. */
async function textAt(source: string, stage: Stage): Promise<string> {
  const view = await stage.view();
  await stage.chain.requireApp(view, stage.expect);
  const sight = await look(view);
  const { screen } = sight;
  if (isRegion(source) || stage.chain.profiles.flatMap(regionsOf).some(({ name }) => name === source)) {
    const box = regionBox(parseRegion(source), screen);
    return blocksText(
      clipPanes(screen.panes, box).flatMap(({ blocks }) => blocks),
      withDoubts,
    );
  }
  const { role, words, control } = elementFor(parseTarget(source, stage.fill), view, sight);
  if (control && has(control, 'password'))
    throw new PanewrightError('not_allowed', 'A password field is never read.', 'Ask the owner.');
  if (control?.role === role && control.value !== undefined && FIELDS.includes(control.role)) {
    stage.notes.incomplete = control.value.length >= MOST_CHARACTERS || undefined;
    return control.value.replace(/\r\n?/g, '\n');
  }
  if (words.some(({ uncertain }) => uncertain)) {
    const cause = 'A word of that text may be misread.';
    throw new ChoiceError('check_failed', cause, 'Enlarge it, or select it and use copy.', [withDoubts(words)]);
  }
  return textOf(words);
}

export const read: Performer<'read'> = async (step, stage) => {
  stage.notes.values = { [step.as ?? DEFAULT_VARIABLE]: await textAt(step.read, stage) };
};

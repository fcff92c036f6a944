import { changedBoxes } from '../capture/changes.js';
import { PanewrightError } from '../core/errors.js';
import { cropFrame, type Frame } from '../core/frame.js';
import { readSecret } from '../core/secrets.js';
import { isBar } from '../guard/caret.js';
import { fieldAround } from '../layout/field.js';
import { has } from '../layout/native/tree.js';
import { parseTarget } from '../layout/target.js';
import { look } from '../layout/view.js';
import { fieldPointFor, nativeFieldFor } from './aim.js';
import type { Stage } from './stage.js';
import type { Parsed } from './step.js';
import { PERFORMERS } from './steps/performers.js';

/** Digits, which any such field takes, and too few to complete a PIN. */
const DECOYS = ['47', '803', '56'];
const LIMIT_MS = 3000;
/** What `fill` is given in place of the secret, which must not be taken for a template. */
const STAND_IN = '{{}}';

const looksSame = (a: Frame, b: Frame): boolean => changedBoxes(a, b).every(isBar);

/** Types a secret, but only into a field that has just been seen to mask what it is given. */
export async function fillSecret(step: Parsed<'fill'>, name: string, stage: Stage): Promise<void> {
  const secret = readSecret(name);
  if (!(await masksText(step, stage)))
    throw new PanewrightError(
      'not_allowed',
      `That field does not mask its text, so the secret ${name} was not typed.`,
      'Bring up the password field, with its text hidden. A few digits may have been left in this one.',
    );
  const fill: Stage['fill'] = (template, escape) => (template === STAND_IN ? secret : stage.fill(template, escape));
  await PERFORMERS.fill({ ...step, fill: STAND_IN }, { ...stage, fill });
}

/** A mask looks the same for two texts of one length. The longer text between them shows that the keys arrive. */
async function masksText({ into, commit }: Parsed<'fill'>, stage: Stage): Promise<boolean> {
  const view = await stage.view();
  const [target, sight] = [parseTarget(into, stage.fill), await look(view)];
  const control = nativeFieldFor(target, view, sight);
  if (control && control.role !== 'text') return has(control, 'password');
  const field = fieldAround(sight.frame, fieldPointFor(target, view, sight));
  const pictures: Frame[] = [];
  for (const decoy of DECOYS) {
    await PERFORMERS.fill({ verb: 'fill', fill: decoy, into, commit, hidden: true }, { ...stage, notes: {} });
    const [first, second] = [pictures.at(0), pictures.at(1)];
    const picture = await stage.chain.watchFrames(view, LIMIT_MS, (frame) => {
      const now = cropFrame(frame, field);
      return !first || looksSame(first, now) === (second !== undefined) ? now : undefined;
    });
    if (!picture) return false;
    pictures.push(picture);
  }
  return true;
}

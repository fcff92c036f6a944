import { parseChord } from '../../core/chord.js';
import type { Control } from '../../core/control.js';
import { PanewrightError } from '../../core/errors.js';
import { ChoiceError } from '../../core/untrusted.js';
import { press } from '../../guard/editing-keys.js';
import { choiceText, locate } from '../../layout/locate.js';
import { controlText } from '../../layout/native/outline.js';
import { matchOf, plainName } from '../../layout/native/search.js';
import { flattened, has, isOverlay, nodeOf } from '../../layout/native/tree.js';
import type { Element } from '../../layout/screen.js';
import { parseTarget, targetOf, type Target } from '../../layout/target.js';
import { look, type Sight, type View } from '../../layout/view.js';
import { clickOn } from '../delivery.js';
import { Effect, type Proof } from '../effect.js';
import type { Performer, Stage } from '../stage.js';
import { fillField } from './text.js';

/** In English, German, French and Spanish, as the labels that are held back are. */
const FILE_NAME = '(file ?name|dateiname|nom du fichier|nombre de archivo)';
/** GTK's label, which any form may have too. It counts only beside one of the places. */
const BARE_NAME = '(name|nom|nombre) ?:';
const PLACE =
  '(desktop|downloads|other locations|schreibtisch|andere orte|bureau|autres emplacements|escritorio|otras ubicaciones)';
const CLOSE = '(ok|close|schließen|fermer|cerrar)';
const ACCEPT = '(open|save|öffnen|speichern|ouvrir|enregistrer|abrir|guardar)';
const CANCEL = '(cancel|abbrechen|annuler|cancelar)';
/** The ids that Windows gives them in every language. */
const IDS = {
  fileName: ['1148', '1001', '1152'],
  fileTypes: ['1136', 'FileTypeControlHost'],
  accept: '1',
  cancel: '2',
};
/** Seconds. */
const APPEARING = 5;

const label = (pattern: string): Target => parseTarget(`re:"(?<![^ ])${pattern}:?(?![^ ])"`);
const bears = (pattern: string, { name }: Control): boolean => new RegExp(`^${pattern}$`, 'iu').test(plainName(name));

/** The controls of the dialog in front, or of a window that is a dialog itself. */
function dialogControls(view: View, { screen }: Sight): Control[] {
  const { roots = [] } = screen.native ?? {};
  const dialog = roots.findLast(({ control }) => control.role === 'dialog');
  return flattened(dialog?.children ?? (view.window.className === '#32770' ? roots : [])).map(({ control }) => control);
}

/** Sends the click, and gives the proof that its dialog has gone. */
async function pressButton(stage: Stage, view: View, button: Element, commit?: boolean): Promise<Proof> {
  const { control } = button;
  const find = ({ screen }: Sight): Element | undefined => {
    const now = control && nodeOf(screen.native, control)?.control;
    if (control) return now && matchOf(now);
    return locate(screen, parseTarget('ref:1'), () => button).matches.at(0);
  };
  const aim = (sight: Sight): Element => {
    const now = find(sight);
    if (now) return now;
    throw new PanewrightError('stale_target', 'The dialog changed after it was found.', 'Read the window again.');
  };
  await clickOn(stage, view, aim, { commit, edits: true });
  const holds: Proof['holds'] = (sight) => (control ? hasGone(view, control) : find(sight) === undefined);
  return { holds, failure: 'the dialog is still there', holdsIfClosed: true };
}

/** Fails at once if a question, such as whether to replace a file, has come up over the button's dialog. */
async function hasGone(view: View, button: Control): Promise<boolean> {
  const { controls, isWhole } = await view.controls({ kind: 'window' });
  const buttonAt = controls.findIndex(({ key }) => key === button.key);
  if (buttonAt < 0) return isWhole;
  const questionAt = controls.findLastIndex((control) => isOverlay(control) && has(control, 'modal'));
  const parts = questionAt > buttonAt ? controls.slice(questionAt) : [];
  if (!parts.some(({ role }) => role === 'button')) return false;
  throw new ChoiceError(
    'unverified',
    'The input was sent, and the dialog has asked a question.',
    'Click its answer:',
    ['text', 'button'].flatMap((role) => parts.filter((part) => part.role === role)).map((part) => controlText(part)),
  );
}

interface FileDialog {
  readonly field: Target;
  readonly accept: Element;
}

function fileDialogOn(view: View, sight: Sight): FileDialog | undefined {
  const controls = dialogControls(view, sight);
  const fields = controls.filter(({ role }) => role === 'edit' || role === 'combobox');
  // Any program may give a field one of these ids, but only a file dialog has the list of types beside it.
  const isSystemDialog = controls.some(({ id }) => IDS.fileTypes.includes(id));
  const field = fields.find((each) => (isSystemDialog && IDS.fileName.includes(each.id)) || bears(FILE_NAME, each));
  const button = controls.find(
    (each) => each.role === 'button' && (isSystemDialog ? each.id === IDS.accept : bears(ACCEPT, each)),
  );
  if (field && button) return { field: targetOf(field), accept: matchOf(button) };

  // The file list has a heading "Name" too, but no colon; and the button stands beside Cancel.
  const matches = (target: Target): readonly Element[] => locate(sight.screen, target, view.lookUp).matches;
  const named = label(matches(label(PLACE)).length > 0 ? `(${FILE_NAME}|${BARE_NAME})` : FILE_NAME);
  const cancels = matches(label(CANCEL));
  const isBeside = ({ box }: Element): boolean =>
    cancels.some((cancel) => Math.abs(cancel.box.y - box.y) < 4 * box.height);
  const accepts = matches(label(ACCEPT)).filter(
    (each) => isBeside(each) && each.words.length === 1 && isAlone(each, sight),
  );
  return matches(named).length === 1 && accepts.length === 1 ? { field: named, accept: accepts[0] } : undefined;
}

/** Not the first word of "Save as type". */
function isAlone({ words: [word] }: Element, { screen }: Sight): boolean {
  const line = screen.elements.find(({ role, words }) => role !== 'box' && words.includes(word));
  return line?.words.every((each) => each === word || new RegExp(`^(${CANCEL}|.)$`, 'iu').test(each.text)) ?? true;
}

export const chooseFile: Performer<'choose_file'> = async (step, stage) => {
  const effect = await Effect.begin(stage);
  const { view } = effect;
  let dialog: FileDialog | undefined;
  await stage.chain.watch(
    view,
    (step.timeout ?? APPEARING) * 1000,
    (sight) => (dialog = fileDialogOn(view, sight)) !== undefined,
  );
  if (!dialog) throw new PanewrightError('not_found', 'No file dialog shows.', 'Open one, or use fill and click.');
  const before = await fillField(stage.fill(step.choose_file), dialog.field, step, stage, view);
  stage.notes.verified = false;
  await effect.observe(before, step, await pressButton(stage, view, dialog.accept, step.commit));
  await stage.chain.park(view.window, before.frame);
};

export const dismiss: Performer<'dismiss'> = async (step, stage) => {
  const effect = await Effect.begin(stage);
  const { view } = effect;
  const first = await look(view);
  const controls = dialogControls(view, first);
  const buttons = controls.filter(({ role }) => role === 'button');
  const onlyTells = buttons.length === 1 && !controls.some(({ can }) => can.includes('set') || can.includes('toggle'));
  if (first.screen.native && buttons.length > 0) {
    const button =
      buttons.find(({ id }) => id === IDS.cancel) ??
      buttons.find((each) => bears(CANCEL, each)) ??
      buttons.find((each) => onlyTells && bears(CLOSE, each));
    if (!button)
      throw new ChoiceError(
        'ambiguous',
        'The dialog wants an answer, and has no way to cancel.',
        'Click one of:',
        buttons.map(matchOf).map(choiceText),
      );
    return effect.observe(first, step, await pressButton(stage, view, matchOf(button), step.commit));
  }
  const cancels = locate(first.screen, label(CANCEL), view.lookUp).matches.filter((each) => isAlone(each, first));
  if (cancels.length === 1) {
    await effect.observe(first, step, await pressButton(stage, view, cancels[0], step.commit));
    return stage.chain.park(view.window, first.frame);
  }
  await stage.chain.send(view, () => press(parseChord('Escape')), { expect: stage.expect, commit: step.commit });
  await effect.observe(first, step);
};

import { isMessenger, type Profile } from '../apps/profile.js';
import { recognise } from '../apps/recognise.js';
import { Scene } from '../apps/scene.js';
import { changedBoxes } from '../capture/changes.js';
import { parseChord } from '../core/chord.js';
import { PanewrightError } from '../core/errors.js';
import type { Frame } from '../core/frame.js';
import { area, boundsOf, centre, intersection, right, type Box, type Point } from '../core/geometry.js';
import { clickAt, type Gesture } from '../core/gesture.js';
import { poll } from '../core/poll.js';
import { fieldAround, narrowedTo, textIn } from '../layout/field.js';
import { within } from '../layout/lines.js';
import { look, type Sight, type View } from '../layout/view.js';
import { findCaret, isBar } from './caret.js';
import type { Aim, Chain } from './chain.js';
import type { Courier } from './courier.js';
import { newlineKey, pasteKey, press, selectAllKeys, USUAL_KEYS } from './editing-keys.js';
import { irreversible, type Judge, type Terms } from './judge.js';
import { showsAdded, showsOnly, type FieldState } from './read-back.js';
import { hasUnconfirmedText, noteConfirmed, noteUnconfirmed } from './unconfirmed.js';

export interface Writing {
  readonly how: 'type' | 'fill' | 'paste';
  readonly text: string;
  /** Where to click first; without it, the text goes where a caret is seen to blink. */
  readonly into?: Aim<Point>;
  /** Leaves the caret where the click put it, and not at the end of the field. */
  readonly inPlace?: boolean;
  /** The field does not show what is typed, so nothing is read back. */
  readonly hidden?: boolean;
  readonly limitMs: number;
}

/** In heights of its caret. In a lower field, Shift+Enter submits the form. */
const LOWEST_TEXT_AREA = 3.2;
const CLEARING_MS = 1500;
const UNSEEN_SELECTION_MS = 200;

/** Puts text into a field: proves that the field has the caret, sends the text, and reads it back. */
export class Writer {
  constructor(
    private readonly chain: Chain,
    private readonly courier: Courier,
    private readonly judge: Judge,
    private readonly view: View,
    private readonly writing: Writing,
    private readonly terms: Terms,
  ) {}

  /** Gives the screen as it was before, and whether the text read back. */
  async write(): Promise<{ before: Sight; confirmed: boolean }> {
    const { courier, judge, view, writing } = this;
    const { window } = view;
    await courier.admit(window, 'all');
    const before = await look(view);
    const typed: Gesture = { kind: 'type', text: writing.text, newline: USUAL_KEYS.newline };
    await courier.vet(window, before.frame, writing.how === 'paste' ? press(USUAL_KEYS.paste) : typed);
    if (writing.how === 'fill') await courier.vet(window, before.frame, press(USUAL_KEYS.select_all[0]));

    if (writing.how === 'paste' && window.client !== undefined && !this.terms.commit)
      throw irreversible('if the session shares no clipboard, it pastes what the owner last copied there');

    const { place, caret } = await this.enterField(before);
    let ready = await look(view);
    const stateOf = (sight: Sight): FieldState => ({
      screen: sight.screen,
      field: place ? fieldAround(sight.frame, place) : boundsOf(sight.frame),
    });
    const old = stateOf(ready);
    const drafts = judge.draftsOf(window);
    drafts.reclaim();
    const profiles = await this.rulesFor(ready, old.field);
    const isDraft = profiles.filter(isMessenger).some((app) => drafts.isComposeField(app, before, old.field));
    const [prelude, words] = this.gesturesFor(old, caret, profiles, isDraft);

    const settlesField = writing.how === 'fill' || !hasUnconfirmedText(window, old.field);
    if (writing.how === 'paste') await this.chain.clipboard.lend(writing.text, window);
    let after: Sight | undefined;
    let confirmed = false;
    try {
      await noteUnconfirmed(window, old.field);
      for (const gesture of prelude) await courier.deliver(window, ready.frame, gesture);
      if (writing.how === 'fill') await this.awaitSelection(ready, old.field);
      if (writing.how === 'fill' && writing.text !== '' && showsOnly(writing.text, old, old))
        ready = await this.clear(ready, old.field);
      await courier.deliver(window, ready.frame, words);
      const shows = writing.how === 'fill' ? showsOnly : showsAdded;
      confirmed =
        !writing.hidden &&
        (await this.chain.watch(view, writing.limitMs, (sight) => {
          const now = stateOf((after = sight));
          return (
            (writing.text === '' || changedIn(now.field, ready.frame, sight.frame)) && shows(writing.text, old, now)
          );
        }));
      if ((confirmed || writing.hidden) && settlesField) await noteConfirmed(window, old.field);
      return { before, confirmed };
    } finally {
      if (writing.how === 'paste') await courier.hands.call('returnClipboard', confirmed ? 'now' : 'late');
      for (const app of profiles.filter(isMessenger)) if (place && after) drafts.noteWritten(app, ready, after, place);
    }
  }

  /** LibreOffice selects all only later, and would take the first keys into the selection. In an empty field none will show. */
  private async awaitSelection({ frame, screen }: Sight, field: Box): Promise<void> {
    const limitMs = textIn(screen, field) === '' ? UNSEEN_SELECTION_MS : CLEARING_MS;
    await poll({ limitMs, signal: this.courier.signal, everyMs: 15 }, async () =>
      changedBoxes(frame, await this.view.capture()).find((box) => !isBar(box) && intersection(box, field)),
    );
  }

  /** A field that already shows the text would read back before any key had arrived. Gives the screen with it empty. */
  private async clear(full: Sight, field: Box): Promise<Sight> {
    await this.courier.deliver(this.view.window, full.frame, press(parseChord('Backspace')));
    let last = full;
    // A hint that reads like the text stays, so time may run out.
    await poll({ limitMs: CLEARING_MS, signal: this.courier.signal, everyMs: 15 }, async () =>
      textIn((last = await look(this.view)).screen, field) === textIn(full.screen, field) ? undefined : true,
    );
    return last;
  }

  /** Clicks the field if one is named. Gives a point in the field that has the keyboard, unless that is the whole window. */
  private async enterField(sight: Sight): Promise<{ place?: Point; caret?: Box }> {
    const { courier, view, writing, terms } = this;
    const { into } = writing;
    let [since, place] = [sight, into?.(sight)];
    if (into && place) {
      await this.rulesFor(sight, fieldAround(sight.frame, place));
      const aim: Aim<Gesture> = (...sights) => clickAt((place = into(...sights)));
      since = await this.chain.send(view, aim, terms);
    } else {
      await this.judge.screen(view.window, sight, terms);
      await courier.borrow(view.window);
    }
    const clicked = place && fieldAround(since.frame, place);
    const { recognised } = recognise(
      this.judge.profiles,
      view.window,
      narrowedTo(since.screen, clicked ?? boundsOf({ width: 0, height: 0 })),
    );
    if (recognised.length > 0 && recognised.every(({ input }) => !input.needs_caret)) return { place };
    const caret = await findCaret(view, since.frame, place, courier.signal);
    if (caret) return { place: place ?? { x: right(caret) + 1, y: centre(caret).y }, caret };
    throw new PanewrightError(
      'focus_unknown',
      clicked
        ? 'No caret showed in what was clicked, so no key was sent.'
        : 'No caret is blinking, so no key was sent.',
      clicked ? 'Read the window, and aim at something that takes text.' : 'Name the text field with into.',
    );
  }

  /** The apps that the field belongs to, and any on the screen that can send. Refuses a field with the owner's draft. */
  private async rulesFor(sight: Sight, field: Box): Promise<Profile[]> {
    const { judge, view } = this;
    const messengers = (await judge.screen(view.window, sight, this.terms)).applying.filter(isMessenger);
    for (const app of messengers) judge.draftsOf(view.window).requireWritable(app, sight, field);
    const inField = recognise(judge.profiles, view.window, narrowedTo(sight.screen, field)).applying;
    return [...messengers, ...inField.filter((profile) => !isMessenger(profile))];
  }

  /** The keys that select the field's text or go to its end, and what then enters the text. */
  private gesturesFor(
    { screen, field }: FieldState,
    caret: Box | undefined,
    profiles: readonly Profile[],
    isDraft: boolean,
  ): [Gesture[], Gesture] {
    const { how, text, into, inPlace } = this.writing;
    const holdsControls = within(screen.elements, field).some(
      ({ role, box }) => role === 'box' && area(box) < 0.5 * area(field),
    );
    const isTextArea =
      caret !== undefined && isBar(caret) && field.height >= LOWEST_TEXT_AREA * caret.height && !holdsControls;
    const { applying } = Scene.of({ screen }).recognition;
    const newline = newlineKey(profiles, applying, isDraft ? 'draft' : isTextArea ? 'text area' : 'other');
    if (text.includes('\n') && !newline) {
      const cause = 'A line break here might send a form or run a command, so no key was sent.';
      throw new PanewrightError('irreversible', cause, 'Write one line at a time, and press Enter with commit: true.');
    }
    const words: Gesture = how === 'paste' ? press(pasteKey(profiles)) : { kind: 'type', text, newline };
    if (how === 'fill')
      return [selectAllKeys(profiles).map(press), text === '' ? press(parseChord('Backspace')) : words];
    const appends = into && caret && !inPlace && textIn(screen, field) !== '';
    const toEnd = (isTextArea || isDraft) && !this.courier.permissions.background ? 'Ctrl+End' : 'End';
    return [appends ? [press(parseChord(toEnd))] : [], words];
  }
}

function changedIn(field: Box, before: Frame, after: Frame): boolean {
  return changedBoxes(before, after).some((box) => intersection(box, field));
}

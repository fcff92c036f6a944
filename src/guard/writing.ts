import { isMessenger, type Profile } from '../apps/profile.js';
import { recognise } from '../apps/recognise.js';
import { parseChord } from '../core/chord.js';
import { PanewrightError } from '../core/errors.js';
import { area, boundsOf, centre, right, type Box, type Point } from '../core/geometry.js';
import type { Gesture } from '../core/gesture.js';
import { fieldAround, narrowedTo, textIn } from '../layout/field.js';
import { within } from '../layout/lines.js';
import { look, type Sight, type View } from '../layout/view.js';
import { findCaret, isBar } from './caret.js';
import type { Aim, Chain } from './chain.js';
import type { Courier } from './courier.js';
import { keyFor, press, settingOf, USUAL_KEYS } from './editing-keys.js';
import type { Judge, Terms } from './judge.js';
import { showsAdded, showsOnly } from './read-back.js';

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

    const { place, caret } = await this.enterField(before);
    const ready = await look(view);
    const field = place ? fieldAround(ready.frame, place) : boundsOf(ready.frame);
    const profiles = await this.rulesFor(ready, field);
    const gestures = this.gesturesFor(ready, field, caret, profiles);

    const notes = judge.notesOf(window);
    const wasUnconfirmed = notes.hasUnconfirmedText && writing.how !== 'fill';
    if (writing.how === 'paste') await this.chain.clipboard.lend(writing.text);
    let after: Sight | undefined;
    let confirmed = false;
    try {
      for (const gesture of gestures) await courier.deliver(window, ready.frame, gesture);
      if (writing.hidden) return { before, confirmed };
      const shows = writing.how === 'fill' ? showsOnly : showsAdded;
      confirmed = await this.chain.watch(view, writing.limitMs, (sight) => {
        after = sight;
        const now = { screen: sight.screen, field: place ? fieldAround(sight.frame, place) : field };
        return shows(writing.text, { screen: ready.screen, field }, now);
      });
      return { before, confirmed };
    } finally {
      const wentBlind = writing.hidden && courier.tally.characters?.sent === courier.tally.characters?.total;
      if (courier.tally.characters?.sent !== 0) notes.hasUnconfirmedText = wasUnconfirmed || !(confirmed || wentBlind);
      if (writing.how === 'paste') await courier.hands.call('returnClipboard', !confirmed);
      for (const app of profiles.filter(isMessenger))
        if (place && after) notes.drafts.noteWritten(app, ready, after, place);
    }
  }

  /** Clicks the field if one is named. Gives a point in the field that has the keyboard, unless that is the whole window. */
  private async enterField(sight: Sight): Promise<{ place?: Point; caret?: Box }> {
    const { courier, view, writing, terms } = this;
    const { into } = writing;
    let [since, place] = [sight, into?.(sight)];
    if (into && place) {
      await this.rulesFor(sight, fieldAround(sight.frame, place));
      const aim: Aim<Gesture> = (...sights) => ({
        kind: 'click',
        at: (place = into(...sights)),
        button: 'left',
        count: 1,
        modifiers: [],
      });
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
      'Name the text field with into.',
    );
  }

  /** The apps that the field belongs to, and any on the screen that can send. Refuses a field with the owner's draft. */
  private async rulesFor(sight: Sight, field: Box): Promise<Profile[]> {
    const { judge, view } = this;
    const messengers = (await judge.screen(view.window, sight, this.terms)).applying.filter(isMessenger);
    for (const app of messengers) judge.notesOf(view.window).drafts.requireWritable(app, sight, field);
    const inField = recognise(judge.profiles, view.window, narrowedTo(sight.screen, field)).applying;
    return [...messengers, ...inField.filter((profile) => !isMessenger(profile))];
  }

  private gesturesFor({ screen }: Sight, field: Box, caret: Box | undefined, profiles: readonly Profile[]): Gesture[] {
    const { how, text, into, inPlace } = this.writing;
    const holdsControls = within(screen.elements, field).some(
      ({ role, box }) => role === 'box' && area(box) < 0.5 * area(field),
    );
    const isTextArea =
      caret !== undefined && isBar(caret) && field.height >= LOWEST_TEXT_AREA * caret.height && !holdsControls;
    // A terminal may be known only by its title, which is outside the field.
    const { applying } = recognise(this.judge.profiles, this.view.window, screen);
    const mayBeTerminal = applying.some(({ input }) => input.newline === false);
    const newline = settingOf(
      profiles.map(({ input }) => input.newline),
      isTextArea && !mayBeTerminal && USUAL_KEYS.newline,
    );
    if (text.includes('\n') && !newline) {
      const cause = 'A line break here might send a form or run a command, so no key was sent.';
      throw new PanewrightError('irreversible', cause, 'Write one line at a time, and press Enter with commit: true.');
    }
    const words: Gesture = how === 'paste' ? press(keyFor('paste', profiles)) : { kind: 'type', text, newline };
    if (how === 'fill') {
      const selectAll = settingOf(
        profiles.map(({ input }) => input.select_all),
        USUAL_KEYS.select_all,
      );
      if (!selectAll) throw new PanewrightError('focus_unknown', 'This is no field that can be cleared.', 'Use type.');
      return [...selectAll.map(press), text === '' ? press(parseChord('Backspace')) : words];
    }
    const appends = into && caret && !inPlace && textIn(screen, field) !== '';
    const toEnd = isTextArea && !this.courier.permissions.background ? 'Ctrl+End' : 'End';
    return appends ? [press(parseChord(toEnd)), words] : [words];
  }
}

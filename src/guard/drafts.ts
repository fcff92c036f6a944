import { distance } from 'fastest-levenshtein';
import { bearsLabel, Lines, type Phrase } from '../apps/phrases.js';
import type { Messenger } from '../apps/profile.js';
import { changedBoxes } from '../capture/changes.js';
import { chordText } from '../core/chord.js';
import { PanewrightError } from '../core/errors.js';
import { cropFrame, packedPixels, type Frame } from '../core/frame.js';
import { containsPoint, grow, type Box, type Point } from '../core/geometry.js';
import type { Input } from '../core/gesture.js';
import { fieldAround, narrowedTo, textIn } from '../layout/field.js';
import { textOf } from '../layout/lines.js';
import { textElements, type Screen } from '../layout/screen.js';
import type { Sight } from '../layout/view.js';
import { isBar } from './caret.js';
import { controlsOf } from './held-back.js';

/** The share of a draft that may read differently from one look to the next: a caret, or a misread letter. */
const JITTER = 0.05;

interface OwnDraft {
  readonly app: Messenger;
  readonly startedAt: number;
  /** A point in each field that we wrote in. */
  readonly places: Point[];
  text: string;
}

const linesOf = (screen: Screen): Lines => new Lines(textElements(screen));
/** Its drafts open as a form of several fields, which may come with a signature or a quoted mail. */
const opensDrafts = ({ messages }: Messenger): boolean => messages.open_draft.length > 0;

function draftText({ frame, screen }: Sight, places: readonly Point[]): string {
  return [...new Set(places.map((place) => textIn(screen, fieldAround(frame, place))))].join('\n');
}

/** Whose unsent message one window shows. Only one that we began, and that nobody has changed since, is ours. */
export class Drafts {
  private own: OwnDraft | undefined;
  /** Our form, since a click or a key that may have brought up another draft in its place. */
  private doubted: OwnDraft | undefined;

  /** Forgets our draft once it has gone or changed. Gives its app, which the screen may no longer resemble. */
  review(sight: Sight, personTouchedAt: number): Messenger | undefined {
    // Only the click of the step that is being judged can be reclaimed.
    this.doubted = undefined;
    const { own } = this;
    if (!own) return undefined;
    const isIntact = opensDrafts(own.app)
      ? linesOf(sight.screen).showAny(own.app.messages.open_draft) && personTouchedAt < own.startedAt
      : distance(draftText(sight, own.places), own.text) <=
        (personTouchedAt < own.startedAt ? 1 + JITTER * own.text.length : 0);
    if (!isIntact) this.own = undefined;
    return this.own?.app;
  }

  /** Our draft as it now reads; empty when there is none. */
  text(sight: Sight): string {
    return this.own ? draftText(sight, this.own.places) : '';
  }

  /** The field that we last wrote our draft in. */
  box({ frame }: Sight): Box | undefined {
    const place = this.own?.places.at(-1);
    return place && fieldAround(frame, place);
  }

  /** Refuses when anything that is held back might send, change or discard the owner's own draft. */
  requireNoForeignDraft(app: Messenger, { screen }: Sight): void {
    if (this.own?.app.name !== app.name && mayShowDraft(app, screen)) throw foreignDraft(app);
  }

  requireWritable(app: Messenger, sight: Sight, field: Box): void {
    if (opensDrafts(app)) return this.requireNoForeignDraft(app, sight);
    const text = textIn(sight.screen, field);
    const { empty_draft, other_fields } = app.messages;
    // A draft may be no more than an emoji or a picture.
    const isEmpty = !/[\p{L}\p{N}]/u.test(text) && (!mayShowDraft(app, sight.screen) || isBlank(sight.frame, field));
    const isOurs = this.own !== undefined && text === this.text(sight);
    if (!isEmpty && !isOurs && !showsOnlyHint(sight, field, [...empty_draft, ...other_fields])) throw foreignDraft(app);
  }

  isComposeField(app: Messenger, sight: Sight, field: Box): boolean {
    const isOurs = !opensDrafts(app) && this.own?.places.some((place) => containsPoint(field, place));
    return isOurs || showsOnlyHint(sight, field, app.messages.empty_draft);
  }

  /** The last click put the caret into a field, and so left the form as it was. */
  reclaim(): void {
    [this.own, this.doubted] = [this.own ?? this.doubted, undefined];
  }

  noteWritten(app: Messenger, before: Sight, after: Sight, place: Point): void {
    if (opensDrafts(app)) this.own?.places.push(place);
    else if (
      !showsOnlyHint(before, fieldAround(before.frame, place), app.messages.other_fields) &&
      !linesOf(after.screen).showAny(app.messages.empty_draft)
    )
      this.own = { app, startedAt: Date.now(), places: [place], text: draftText(after, [place]) };
  }

  noteSent(app: Messenger, before: Sight, gesture: Input): void {
    const { new_draft_keys, new_draft_labels } = app.messages;
    const begins =
      gesture.kind === 'press'
        ? new_draft_keys.includes(chordText(gesture.chord))
        : controlsOf(gesture, before).some(({ labels }) => labels.some((label) => bearsLabel(label, new_draft_labels)));
    const staysInForm =
      gesture.kind === 'press' ? gesture.chord.key === 'Tab' : gesture.kind === 'hover' || gesture.kind === 'wheel';
    if (this.own && opensDrafts(this.own.app) && !staysInForm)
      [this.own, this.doubted] = [undefined, gesture.kind === 'click' ? this.own : undefined];
    if (begins && !mayShowDraft(app, before.screen)) this.own = { app, startedAt: Date.now(), places: [], text: '' };
  }
}

/** Icons may be read as a letter or two. */
function showsOnlyHint({ screen }: Sight, field: Box, hints: readonly Phrase[]): boolean {
  const lines = textElements(narrowedTo(screen, field)).filter(({ words }) => /\p{L}{3}/u.test(textOf(words)));
  return lines.length === 1 && new Lines(lines).showAny(hints);
}

/** Nothing is drawn there but a caret. */
function isBlank(frame: Frame, field: Box): boolean {
  const inside = cropFrame(frame, grow(field, -2));
  const plain = { ...inside, pixels: inside.pixels.slice() };
  packedPixels(plain).fill(packedPixels(inside)[(inside.height >> 1) * inside.width + inside.width - 2]);
  return changedBoxes(plain, inside).every(isBar);
}

function mayShowDraft({ messages: { open_draft, empty_draft } }: Messenger, screen: Screen): boolean {
  const lines = linesOf(screen);
  return lines.showAny(open_draft) || (empty_draft.length > 0 && !lines.showAny(empty_draft));
}

function foreignDraft({ name }: Messenger): PanewrightError {
  return new PanewrightError(
    'needs_consent',
    `The screen is taken for ${name}, and may hold a draft that the owner wrote. Such a draft is never changed or sent.`,
    'Ask the owner to send or clear it. From the command line, write and send in one command.',
  );
}

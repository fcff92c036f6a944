import { distance } from 'fastest-levenshtein';
import { bearsLabel, Lines } from '../apps/phrases.js';
import type { Messenger } from '../apps/profile.js';
import { chordText } from '../core/chord.js';
import { PanewrightError } from '../core/errors.js';
import type { Box, Point } from '../core/geometry.js';
import type { Gesture } from '../core/gesture.js';
import { fieldAround, narrowedTo, textIn } from '../layout/field.js';
import { textElements } from '../layout/locate.js';
import type { Screen } from '../layout/screen.js';
import type { Sight } from '../layout/view.js';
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

  /** Forgets our draft once it has gone or changed. Gives its app, which the screen may no longer resemble. */
  review(sight: Sight, personTouchedAt: number): Messenger | undefined {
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
    const isEmpty =
      !/[\p{L}\p{N}]/u.test(text) ||
      linesOf(narrowedTo(sight.screen, field)).showAny([...empty_draft, ...other_fields]);
    if (!isEmpty && text !== this.text(sight)) throw foreignDraft(app);
  }

  noteWritten(app: Messenger, before: Sight, after: Sight, place: Point): void {
    const field = narrowedTo(before.screen, fieldAround(before.frame, place));
    if (opensDrafts(app)) this.own?.places.push(place);
    else if (
      !linesOf(field).showAny(app.messages.other_fields) &&
      !linesOf(after.screen).showAny(app.messages.empty_draft)
    )
      this.own = { app, startedAt: Date.now(), places: [place], text: draftText(after, [place]) };
  }

  noteSent(app: Messenger, before: Sight, gesture: Gesture): void {
    const { new_draft_keys, new_draft_labels } = app.messages;
    const begins =
      gesture.kind === 'press'
        ? new_draft_keys.includes(chordText(gesture.chord))
        : controlsOf(gesture, before).some(({ labels }) => labels.some((label) => bearsLabel(label, new_draft_labels)));
    if (begins && !mayShowDraft(app, before.screen)) this.own = { app, startedAt: Date.now(), places: [], text: '' };
  }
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

import type { Messenger } from '../apps/profile.js';
import { bottom, overlapX, type Box } from '../core/geometry.js';
import { defuse } from '../core/untrusted.js';
import { textOf } from '../layout/lines.js';
import { matchesOf } from '../layout/locate.js';
import { textElements, type Screen } from '../layout/screen.js';

/** What the owner is asked to approve. `recipient` and `text` are as read from the screen, and untrusted. */
export interface ConsentRequest {
  readonly app: string;
  /** Such as `press Enter`. */
  readonly input: string;
  readonly recipient: string;
  /** Empty when no draft of ours shows. */
  readonly text: string;
}

/** Asks the owner, never the agent. Only `true` approves. */
export type AskConsent = (request: ConsentRequest, signal: AbortSignal) => boolean | Promise<boolean>;

/** Every line from the screen is marked off, so that none can pose as part of the question. */
export function consentQuestion({ app, input, recipient, text }: ConsentRequest): string {
  const quoted = (lines: string): string[] =>
    (lines || '(nothing was read)').split('\n').map((line) => `> ${defuse(line)}`);
  return [
    `An agent wants to ${defuse(input)} in ${app}. That may send or delete a message.`,
    ...['Recipient, as read from the screen:', ...quoted(recipient)],
    ...['Text, as read from the screen:', ...quoted(text)],
    'Allow it, this once?',
  ].join('\n');
}

/** What the profile points at; failing that, the heading over the draft, which is the largest text there. */
export function recipientOn(screen: Screen, app: Messenger, draft: Box | undefined): string {
  const named = app.messages.recipient.flatMap((target) => matchesOf(screen, target));
  if (named.length > 0) return named.map(({ words }) => textOf(words)).join(' ');
  const over = textElements(screen).filter(
    ({ box, words }) =>
      /\p{Ll}|\p{L}{3}/u.test(textOf(words)) && (!draft || (bottom(box) <= draft.y && overlapX(box, draft) > 0)),
  );
  // The width of a letter tells the size of a font better than a line's height, which descenders change.
  const size = ({ box, words }: (typeof over)[number]): number => box.width / textOf(words).length;
  const heading = over
    .filter(({ box }) => box.y < (draft?.y ?? screen.height) / 3)
    .sort((a, b) => size(b) - size(a))
    .at(0);
  return heading ? textOf(heading.words) : '';
}

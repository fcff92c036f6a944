import { PanewrightError } from '../../core/errors.js';
import type { Reply } from '../reply.js';

/** Under 10,000 tokens even for rows of digits, which cost a token for every two characters or so. */
const PAGE_CHARACTERS = 16_000;
const MAX_CURSORS = 32;

/** Cuts long replies into pages. A later page is the rest of the same look, however the screen has changed since. */
export class Pages {
  private readonly rests = new Map<string, Reply>();
  private issued = 0;

  first(reply: Reply): Reply {
    const lines = (reply.screenText ?? []).flatMap(breakUp);
    let length = 0;
    const cut = lines.findIndex((line) => (length += line.length + 1) > PAGE_CHARACTERS);
    if (cut < 0) return reply;
    const cursor = `c${++this.issued}`;
    this.rests.set(cursor, { summary: 'Continued.', screenText: lines.slice(cut), notes: reply.notes });
    this.rests.delete(`c${this.issued - MAX_CURSORS}`);
    const more = `${lines.length - cut} more lines: call read with cursor "${cursor}".`;
    return { ...reply, screenText: lines.slice(0, cut), notes: [...(reply.notes ?? []), more] };
  }

  next(cursor: string): Reply {
    const rest = this.rests.get(cursor);
    if (rest) return this.first(rest);
    throw new PanewrightError(
      'bad_argument',
      `The cursor "${cursor}" is unknown or too old.`,
      'Read again without it.',
    );
  }
}

/** Makes any line fit on a page. */
function breakUp(line: string): string[] {
  return line.match(/[^]{1,4000}/gu) ?? [''];
}

import { PanewrightError } from '../../core/errors.js';
import { defuse } from '../../core/untrusted.js';
import type { Reply } from '../reply.js';

/** Clients warn at 10,000. The rest is for the wrapper and the line that gives the cursor. */
const PAGE_TOKENS = 9800;
/** The largest picture, 2,000 pixels each way, at 750 pixels a token. */
const PICTURE_TOKENS = 5400;
/** Notes explain the marks on every page, so they are repeated, unless they are longer than this. */
const REPEATED_CHARACTERS = 1000;
const MAX_CURSORS = 32;

/** Each model has its own tokens, so this is what a character costs in the worst company: at most a token a byte. */
function tokensIn(character: string): number {
  return character === ' ' || (character >= 'a' && character <= 'z') ? 0.65 : Buffer.byteLength(character);
}

/** The room on one page. */
class Room {
  constructor(private tokens: number) {}

  /** Parts the lines into those that fit and the rest. One that would leave a third of a page empty is cut instead. */
  take(lines: readonly string[]): [taken: string[], rest: string[]] {
    for (const [index, line] of lines.entries()) {
      const room = this.tokens--;
      const fitting = this.spendOn(line);
      if (this.tokens >= 0) continue;
      const [taken, rest] = [lines.slice(0, index), lines.slice(index)];
      if (room < PAGE_TOKENS / 3) return [taken, rest];
      return [[...taken, line.slice(0, fitting)], rest.with(0, line.slice(fitting))];
    }
    return [[...lines], []];
  }

  /** Gives the length of the part that there was room for. */
  private spendOn(line: string): number {
    let length = 0;
    for (const character of line) {
      this.tokens -= tokensIn(character);
      if (this.tokens < 0) break;
      length += character.length;
    }
    return length;
  }
}

/** Cuts long replies into pages. A later page is the rest of the same look, however the screen has changed since. */
export class Pages {
  private readonly rests = new Map<string, Reply>();
  private issued = 0;

  first(reply: Reply): Reply {
    // Defusing can lengthen a line, so it comes before the counting.
    return this.cut({ ...reply, screenText: reply.screenText?.map(defuse) });
  }

  next(cursor: string): Reply {
    const rest = this.rests.get(cursor);
    if (rest) return this.cut(rest);
    throw new PanewrightError(
      'bad_argument',
      `The cursor "${cursor}" is unknown or too old.`,
      'Read again without it.',
    );
  }

  private cut(reply: Reply): Reply {
    const room = new Room(PAGE_TOKENS - (reply.png ? PICTURE_TOKENS : 0));
    const [summary, moreSummary] = room.take(reply.summary.split('\n'));
    const [notes, moreNotes] = room.take(reply.notes ?? []);
    const [screenText, moreText] = room.take(reply.screenText ?? []);
    const left = moreSummary.length + moreNotes.length + moreText.length;
    if (left === 0) return reply;

    const cursor = `c${++this.issued}`;
    const repeated = moreNotes.length === 0 && notes.join().length <= REPEATED_CHARACTERS ? notes : [];
    this.rests.set(cursor, {
      summary: ['Continued.', ...moreSummary].join('\n'),
      screenText: moreText,
      notes: [...repeated, ...moreNotes],
    });
    this.rests.delete(`c${this.issued - MAX_CURSORS}`);
    const more = `${left} more lines: call read with cursor "${cursor}".`;
    return { ...reply, summary: summary.join('\n'), screenText, notes: [...notes, more] };
  }
}

import { daysOf, moment } from '../../dates/calendar.js';
import { Period } from '../../dates/period.js';
import { hasDay, parseStamp, type Stamp } from '../../dates/stamp.js';
import { doubtsIn } from '../fields.js';
import type { Item, Setting, Span } from '../reader.js';
import { groupThread } from './group.js';
import type { ThreadPiece } from './scan.js';

const UNDATED = 'Some messages have no sure day, and are kept although they may lie outside the period.';

/** The messages of a period. They are in order, so one with no sure day is placed by its neighbours. */
export function spanOfThread(from: string | undefined, to: string | undefined, setting: Setting): Span<ThreadPiece> {
  const period = new Period(from, to, setting);
  // One misread digit must not end a read, so a day past the bound needs its name or a second stamp to bear it out.
  const witnesses = { up: new Set<string>(), down: new Set<string>() };
  const readingsOf = (stamp: Stamp): unknown[] =>
    daysOf(stamp, setting.now, undefined).map((day) => moment(day, stamp.minutes));
  /** Nothing when the message may be on either side. An ambiguous date is often outside whichever way it is read. */
  const isOutside = ({ at, time, doubtful = [] }: Item, side: 'isBefore' | 'isAfter'): boolean | undefined => {
    const stamp = typeof time === 'string' && !doubtful.includes('time') ? parseStamp(time) : undefined;
    const moments = doubtful.includes('at') ? [] : at ? [at] : stamp ? readingsOf(stamp) : [];
    const verdicts = new Set(moments.map((each) => period[side](each)));
    return verdicts.size === 1 ? verdicts.has(true) : undefined;
  };
  return {
    endsIn(pieces, direction) {
      const seen = witnesses[direction === 'up' ? 'up' : 'down'];
      for (const entry of groupThread(pieces, setting.rules)) {
        const isDivider = entry.kind === 'divider';
        const stamp = isDivider ? entry.stamp : entry.header?.stamp;
        if (!stamp || !hasDay(stamp) || (isDivider ? entry.isDoubtful : doubtsIn(entry.header?.time ?? []) > 0))
          continue;
        const moments = readingsOf(stamp);
        const isBeyond = moments.every((at) => (direction === 'up' ? period.isBefore(at) : period.isAfter(at)));
        if (moments.length === 0 || !isBeyond) continue;
        if ((stamp.weekday ?? stamp.daysAgo) !== undefined) return true;
        seen.add(moments.join());
      }
      return seen.size > 1;
    },
    keep({ items, notes = [], gaps }) {
      // A follow-up bubble is where its group is.
      const [early, late] = (['isBefore', 'isAfter'] as const).map((side) => {
        let group: boolean | undefined;
        return items.map(({ item }) => (group = item.time === null && !item.at ? group : isOutside(item, side)));
      });
      const [start, end] = [bestCut(early), items.length - bestCut(late.toReversed())];
      const isUnsure =
        (from !== undefined && early[start] === undefined) || (to !== undefined && late[end - 1] === undefined);
      return {
        items: items.slice(start, end),
        gaps,
        notes: [
          ...(items.slice(start, end).every(({ item }) => item.at) ? [] : notes),
          ...(isUnsure && end > start ? [UNDATED] : []),
        ],
      };
    },
  };
}

/** How many to leave out from the start, so that the fewest are on the wrong side: one misread date moves no cut. */
function bestCut(isOutside: readonly (boolean | undefined)[]): number {
  let [best, gain, most] = [0, 0, 0];
  isOutside.forEach((outside, index) => {
    gain += outside === undefined ? 0 : outside ? 1 : -1;
    if (gain > most) [best, most] = [index + 1, gain];
  });
  return best;
}

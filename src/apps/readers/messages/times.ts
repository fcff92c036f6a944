import { dayBefore, daysOf, moment, orderOf, type Calendar } from '../../dates/calendar.js';
import { hasDay, type Stamp } from '../../dates/stamp.js';
import type { Divider, Entry } from './group.js';

export interface Timing {
  readonly at?: string;
  /** It rests on a doubtful divider, or lies before the message above it. */
  readonly isDoubtful: boolean;
  /** Only the order of day and month is missing. */
  readonly isAmbiguous: boolean;
}

/** One for each entry. A bare clock is on the day of the divider above it, or today where older stamps bear their dates. */
export function timesOf(entries: readonly (Entry | Divider)[], calendar: Calendar): Timing[] {
  const { now } = calendar;
  const stampOf = (entry: Entry | Divider): Stamp | undefined =>
    entry.kind === 'divider' ? entry.stamp : entry.header?.stamp;
  const stamps = entries.flatMap((entry) => stampOf(entry) ?? []);
  const order = orderOf([...stamps, ...pinnedByDividers(entries, calendar)], calendar);
  const today = now ? [dayBefore(now, 0)] : [];
  let carried = { days: [] as readonly string[], isDoubtful: false, isDivider: false };
  let last: Timing = { isDoubtful: false, isAmbiguous: false };
  return entries.map((entry) => {
    if (entry.kind !== 'divider' && !entry.header?.time.length) return last;
    const stamp = stampOf(entry);
    const isDated = stamp !== undefined && hasDay(stamp);
    const days = isDated ? daysOf(stamp, now, order) : carried.days;
    const at = days.length === 1 && stamp ? moment(days[0], stamp.minutes) : undefined;
    const goesBack = at !== undefined && last.at !== undefined && at < last.at.slice(0, isDated ? 10 : undefined);
    if (entry.kind === 'divider') carried = { days, isDoubtful: entry.isDoubtful || goesBack, isDivider: true };
    else if (isDated && !carried.isDivider) carried = { days: today, isDoubtful: false, isDivider: false };
    // A divider was missed; or, with stamps of both kinds, a bare one may as well be today's.
    else if (goesBack || (isDated && carried.days[0] !== today[0])) carried = { ...carried, isDoubtful: true };
    return (last = { at, isDoubtful: goesBack || (!isDated && carried.isDoubtful), isAmbiguous: days.length > 1 });
  });
}

/** A stamp under a divider is of the divider's day, which shows the order as surely as a day past the 12th does. */
function pinnedByDividers(entries: readonly (Entry | Divider)[], { now }: Calendar): Stamp[] {
  return entries.flatMap((entry, index): Stamp[] => {
    const next = entries.at(index + 1);
    const pair = next?.kind === 'divider' ? undefined : next?.header?.stamp?.pair;
    const days = entry.kind === 'divider' ? daysOf(entry.stamp, now, undefined) : [];
    if (!pair || pair[0] === pair[1] || days.length !== 1) return [];
    const [, month, day] = days[0].split('-').map(Number);
    if (pair[0] === day && pair[1] === month) return [{ pair: [13, 1] }];
    return pair[0] === month && pair[1] === day ? [{ pair: [1, 13] }] : [];
  });
}

import { putsDayFirst } from '../../core/locale.js';
import type { Stamp } from './stamp.js';

/** What a stamp means depends on these. */
export interface Calendar {
  /** None in a replay, whose "Today" is not ours. */
  readonly now?: Date;
  /** Such as `en-GB`, if the owner gave one. */
  readonly locale?: string;
}

export type Order = 'day first' | 'month first';
const ORDERS: readonly Order[] = ['day first', 'month first'];

export const UNKNOWN_ORDER =
  'Nothing on the screen tells whether its dates put the day or the month first, so they have no "at". The owner can give --locale.';

const twoDigits = (value: number): string => String(value).padStart(2, '0');

/** Days and moments are ISO text in the desktop's own time, which sorts as they do. */
const isoDay = (date: Date): string =>
  `${date.getFullYear()}-${twoDigits(date.getMonth() + 1)}-${twoDigits(date.getDate())}`;

export function moment(day: string | undefined, minutes: number | undefined): string | undefined {
  if (day === undefined || minutes === undefined) return day;
  return `${day}T${twoDigits(Math.floor(minutes / 60))}:${twoDigits(minutes % 60)}`;
}

export function dayBefore(now: Date, days: number): string {
  return isoDay(new Date(now.getFullYear(), now.getMonth(), now.getDate() - days));
}

/** Stamps lie in the past. Nothing when this one cannot be a day, or when `now` would be needed. */
function dayOf(stamp: Stamp, now: Date | undefined, order: Order): string | undefined {
  const { daysAgo, weekday, pair, year } = stamp;
  const [day, month] = pair ? (order === 'day first' ? pair : pair.toReversed()) : [stamp.day, stamp.month];
  if (day === undefined || month === undefined) {
    const back = daysAgo ?? (now && weekday !== undefined ? ((now.getDay() - weekday + 6) % 7) + 1 : undefined);
    return now && back !== undefined ? dayBefore(now, back) : undefined;
  }
  // A desktop in another time zone may be in tomorrow already.
  const years = year === undefined ? (now ? [0, 1].map((back) => now.getFullYear() - back) : []) : [year];
  const date = years
    .map((each) => new Date(each, month - 1, day))
    .find((each) => year !== undefined || !now || isoDay(each) <= dayBefore(now, -1));
  const isReal = date?.getMonth() === month - 1 && (weekday === undefined || date.getDay() === weekday);
  return isReal ? isoDay(date) : undefined;
}

/** The order that fewer of the stamps contradict; with a tie, the locale's. */
export function orderOf(stamps: readonly Stamp[], { now, locale }: Calendar): Order | undefined {
  const [againstDay, againstMonth] = ORDERS.map(
    (order, index) =>
      stamps.filter((stamp) => stamp.pair && (stamp.pair[1 - index] > 12 || (now && !dayOf(stamp, now, order)))).length,
  );
  if (againstDay !== againstMonth) return againstDay < againstMonth ? 'day first' : 'month first';
  return locale === undefined ? undefined : putsDayFirst(locale) ? 'day first' : 'month first';
}

/** The days that a stamp may stand for. */
export function daysOf(stamp: Stamp, now: Date | undefined, order: Order | undefined): string[] {
  return [...new Set((order ? [order] : ORDERS).flatMap((each) => dayOf(stamp, now, each) ?? []))];
}

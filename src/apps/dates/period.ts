import { PanewrightError } from '../../core/errors.js';
import { dayBefore, daysOf, moment, orderOf, type Calendar } from './calendar.js';
import { hasDay, parseStamp } from './stamp.js';

/** From one moment to another, both included. A bound that is a day takes in all of it. */
export class Period {
  private readonly from: string | undefined;
  private readonly to: string | undefined;

  constructor(from: string | undefined, to: string | undefined, calendar: Calendar) {
    [this.from, this.to] = [from, to].map((bound) => (bound === undefined ? undefined : parseBound(bound, calendar)));
    if (this.from !== undefined && this.isAfter(this.from)) throw badBound('The period ends before it begins.');
  }

  /** A moment that is only a day is not before any time of that day. */
  isBefore(at: unknown): boolean {
    return typeof at === 'string' && this.from !== undefined && at < this.from.slice(0, at.length);
  }

  isAfter(at: unknown): boolean {
    return typeof at === 'string' && this.to !== undefined && at.slice(0, this.to.length) > this.to;
  }
}

function parseBound(source: string, calendar: Calendar): string {
  const { now = new Date() } = calendar;
  const back = /^(\d{1,4}) ?(d|days?|w|weeks?)(?: ago)?$/i.exec(source.trim());
  if (back) return dayBefore(now, Number(back[1]) * (/^w/i.test(back[2]) ? 7 : 1));
  const stamp = parseStamp(source.replace(/(?<=^\d{4}-\d\d-\d\d)T/i, ' '));
  // On a screen, today's weekday is a week ago.
  const isToday =
    stamp && (!hasDay(stamp) || (stamp.weekday === now.getDay() && !hasDay({ ...stamp, weekday: undefined })));
  const days = stamp && (!isToday ? daysOf(stamp, now, orderOf([stamp], calendar)) : [dayBefore(now, 0)]);
  if (days?.length === 1) return moment(days[0], stamp?.minutes) ?? days[0];
  throw badBound(days?.length === 2 ? `"${source}" may be ${days.join(' or ')}.` : `"${source}" is not a date.`);
}

const badBound = (cause: string): PanewrightError =>
  new PanewrightError(
    'bad_argument',
    cause,
    "Give 2031-03-25, 2031-03-25T14:00 in the desktop's own time, yesterday, Monday or 7 days ago.",
  );

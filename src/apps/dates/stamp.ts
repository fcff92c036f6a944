import { withoutAccents } from '../../core/text.js';

/** A date or a time as it is written, with only what is written. */
export interface Stamp {
  readonly daysAgo?: number;
  /** From 0 for Sunday. */
  readonly weekday?: number;
  readonly year?: number;
  /** From 1. */
  readonly month?: number;
  readonly day?: number;
  /** Day and month, in an order that the stamp does not tell. */
  readonly pair?: readonly [number, number];
  /** Since midnight. */
  readonly minutes?: number;
}

const LANGUAGES = ['en-US', 'en-GB', 'de', 'fr', 'es'];

const plain = (text: string): string => withoutAccents(text.toLowerCase()).replace(/[’`´]/g, "'");

function namesOf(count: number, spell: (language: string, index: number) => string[]): Map<string, number> {
  const entries = LANGUAGES.flatMap((language) =>
    Array.from({ length: count }, (_, index) =>
      spell(language, index).map((name) => [plain(name).replace(/\.$/, ''), index] as const),
    ),
  );
  return new Map(entries.flat());
}

function vocabulary(): Record<'months' | 'weekdays' | 'nearDays', Map<string, number>> {
  const spelt = (language: string, field: 'month' | 'weekday', date: Date): string[] =>
    (['long', 'short'] as const).map((width) => date.toLocaleDateString(language, { [field]: width }));
  return {
    months: namesOf(12, (language, index) => spelt(language, 'month', new Date(2023, index))),
    // That year began on a Sunday.
    weekdays: namesOf(7, (language, index) => spelt(language, 'weekday', new Date(2023, 0, 1 + index))),
    nearDays: namesOf(3, (language, index) => [
      new Intl.RelativeTimeFormat(language, { numeric: 'auto' }).format(-index, 'day'),
    ]),
  };
}
let known: ReturnType<typeof vocabulary> | undefined;

const CLOCK = /(?:^| )(\d{1,2})(?::| ?h ?)([0-5]\d)(?::\d\d)?(?: ?([ap])\.?(?: ?m\.?)?| uhr)?$/;
const FILLERS = /,|\b(?:de|del|um|at|le|a las?|a(?= \d))\b(?!\.)|(?<=\d)(?:st|nd|rd|th|er)\b/g;

/** Only text that is a date, a time or both, and nothing else. English, German, French or Spanish. */
export function parseStamp(text: string): Stamp | undefined {
  const source = plain(text).replace(FILLERS, ' ').replace(/\s+/g, ' ').trim();
  const clock = CLOCK.exec(source);
  if (!clock) return parseDay(source);
  const [hour, half] = [Number(clock[1]), clock.at(3)];
  if (half ? hour < 1 || hour > 12 : hour > 23) return undefined;
  const day = clock.index === 0 ? {} : parseDay(source.slice(0, clock.index));
  return day && { ...day, minutes: 60 * (half ? (hour % 12) + (half === 'p' ? 12 : 0) : hour) + Number(clock[2]) };
}

function parseDay(source: string): Stamp | undefined {
  const { weekdays, nearDays } = (known ??= vocabulary());
  // "Mar" is a month in one language and a weekday in another.
  const alone = nearDays.has(source) ? { daysAgo: nearDays.get(source) } : parseDate(source);
  if (alone) return alone;
  const [, name = '', rest = ''] = /^([a-z]+)\.?(?: (.+))?$/.exec(source) ?? [];
  const [weekday, date] = [weekdays.get(name), rest === '' ? {} : parseDate(rest)];
  return weekday === undefined || !date ? undefined : { ...date, weekday };
}

function parseDate(source: string): Stamp | undefined {
  const { months } = (known ??= vocabulary());
  const { year, month, day, first, second, name } = (DATE_FORMS.map((form) => form.exec(source)).find(Boolean)
    ?.groups ?? {}) as Partial<Record<string, string>>;
  const inYear = year === undefined ? {} : { year: Number(year) + (year.length === 2 ? 2000 : 0) };
  if (first !== undefined) {
    const pair = [Number(first), Number(second)] as const;
    return Math.min(...pair) >= 1 && Math.min(...pair) <= 12 && Math.max(...pair) <= 31
      ? { ...inYear, pair }
      : undefined;
  }
  const number = name === undefined ? Number(month) : (months.get(name) ?? NaN) + 1;
  return number >= 1 && number <= 12 && Number(day) >= 1 && Number(day) <= 31
    ? { ...inYear, month: number, day: Number(day) }
    : undefined;
}

const DATE_FORMS = [
  /^(?<year>\d{4})-(?<month>\d\d)-(?<day>\d\d)$/,
  // Nobody who writes dots puts the month first. Without the second dot it is a number.
  /^(?<day>\d{1,2})\. ?(?<month>\d{1,2})\.(?: ?(?<year>\d{4}|\d\d))?$/,
  /^(?<first>\d{1,2})\/(?<second>\d{1,2})(?:\/(?<year>\d{4}|\d\d))?$/,
  /^(?<first>\d{1,2})-(?<second>\d{1,2})-(?<year>\d{4})$/,
  /^(?<day>\d{1,2})\.? (?<name>[a-z]+)\.?(?: (?<year>\d{4}))?$/,
  /^(?<name>[a-z]+)\.? (?<day>\d{1,2})(?: (?<year>\d{4}))?$/,
];

export const hasDay = ({ daysAgo, weekday, day, pair }: Stamp): boolean =>
  (daysAgo ?? weekday ?? day ?? pair) !== undefined;

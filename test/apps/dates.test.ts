import { expect, test } from 'vitest';
import { daysOf, moment, orderOf } from '../../src/apps/dates/calendar.js';
import { Period } from '../../src/apps/dates/period.js';
import { parseStamp, type Stamp } from '../../src/apps/dates/stamp.js';

/** A Wednesday. */
const now = new Date(2031, 2, 26, 15);
const stampOf = (text: string) => parseStamp(text) as Stamp;

test.each([
  ['Yesterday 4:34 PM', '2031-03-25T16:34'],
  ['TODAY, 12:05 AM', '2031-03-26T00:05'],
  ['Gestern 16:34', '2031-03-25T16:34'],
  ['Vorgestern um 9:05 Uhr', '2031-03-24T09:05'],
  ["Aujourd'hui à 14 h 05", '2031-03-26T14:05'],
  ['ayer 5:01 p. m.', '2031-03-25T17:01'],
  ['Tue 12:20 AM', '2031-03-25T00:20'],
  ['Wednesday', '2031-03-19'],
  ['Mar 21, 2026', '2026-03-21'],
  ['Friday, March 21', '2031-03-21'],
  ['Freitag, 21. März', '2031-03-21'],
  ['vendredi 21 mars', '2031-03-21'],
  ['1er févr. 2030', '2030-02-01'],
  ['viernes, 21 de marzo de 2031', '2031-03-21'],
  ['mar. 25/3', '2031-03-25'],
  ['03.02.31 08:00', '2031-02-03T08:00'],
  ['12/18 5:36 PM', '2030-12-18T17:36'],
  ['18/12 17:36', '2030-12-18T17:36'],
  ['Sat 3/1', '2031-03-01'],
  ['2031-01-02 3:20p', '2031-01-02T15:20'],
])('%s is %s', (text, at) => {
  const stamp = stampOf(text);
  expect(daysOf(stamp, now, undefined).map((day) => moment(day, stamp.minutes))).toEqual([at]);
});

test.each(['', '12.50', '13/13', '25:00', '13:00 PM', 'May', 'see you 4:30', '1 1:20 PM'])(
  '"%s" is no stamp',
  (text) => {
    expect(parseStamp(text)).toBeUndefined();
  },
);

test('3/4 has two readings until another date or the locale settles it, and the screen outranks the locale', () => {
  const [open, telling] = ['3/4', '25/3'].map(stampOf);
  expect(daysOf(open, now, orderOf([open], { now }))).toEqual(['2030-04-03', '2031-03-04']);
  expect(orderOf([open], { now, locale: 'en-US' })).toBe('month first');
  expect(orderOf([open, telling], { now, locale: 'en-US' })).toBe('day first');
});

test('without a today, only a date with its year is a day', () => {
  const days = ['Yesterday', '21 March', '21 March 2026'].map((text) => daysOf(stampOf(text), undefined, undefined));
  expect(days).toEqual([[], [], ['2026-03-21']]);
});

test('a period takes in the whole of its first and last days', () => {
  const period = new Period('7 days ago', 'Monday', { now });
  const moments = ['2031-03-18T23:59', '2031-03-19T00:00', '2031-03-24T23:59', '2031-03-25'];
  expect(moments.map((at) => [period.isBefore(at), period.isAfter(at)].indexOf(true))).toEqual([0, -1, -1, 1]);
  expect(new Period('Wednesday', undefined, { now }).isBefore('2031-03-25')).toBe(true);
  expect(new Period('2031-03-25T14:00', undefined, { now }).isBefore('2031-03-25')).toBe(false);
});

test.each([
  ['3/4/2031', undefined, /may be 2031-04-03 or 2031-03-04/],
  ['2031-02-30', undefined, /is not a date/],
  ['today', 'yesterday', /ends before it begins/],
])('the bounds %s and %s are refused', (from, to, cause) => {
  expect(() => new Period(from, to, { now })).toThrow(cause);
});

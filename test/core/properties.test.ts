/** Seeded properties of the small languages: each reads back what was written, and refuses the rest by name. */
import { writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import * as fc from 'fast-check';
import { stringify } from 'smol-toml';
import { describe, expect, test } from 'vitest';
import { daysOf, moment, orderOf } from '../../src/apps/dates/calendar.js';
import { Period } from '../../src/apps/dates/period.js';
import { parseStamp } from '../../src/apps/dates/stamp.js';
import { profileSchema } from '../../src/apps/profile.js';
import { loadShelf } from '../../src/apps/shelf.js';
import { chordText, MODIFIERS, NAMED_KEYS, parseChord } from '../../src/core/chord.js';
import { PanewrightError } from '../../src/core/errors.js';
import { fillWith } from '../../src/core/template.js';
import { parseTarget } from '../../src/layout/target.js';
import { scratch } from '../tools/harness.js';

const SEEDED = { seed: 8, numRuns: 1000 };

/** Pieces of a language in any order, which reach further into its parser than random characters do. */
const jumbleOf = (...pieces: string[]) =>
  fc.string({ unit: fc.oneof({ arbitrary: fc.constantFrom(...pieces), weight: 5 }, fc.string({ unit: 'binary' })) });

function refusedAs(code: string, error: unknown) {
  expect(error).toBeInstanceOf(PanewrightError);
  expect(error).toMatchObject({ code });
}

async function parsesOrRefuses(sources: fc.Arbitrary<string>, parse: (source: string) => unknown) {
  const property = fc.property(sources, (source) => {
    try {
      parse(source);
    } catch (error) {
      refusedAs('bad_argument', error);
    }
  });
  await fc.assert(property, SEEDED);
}

describe('a target', () => {
  const syntax = ['re:', 'ref:', 'text:', 'item:', 'role:', 'row:', 'in:', 'nth:', 'is:', 'below:', 'box', 'pane2'];
  const jumble = jumbleOf(...syntax, ...' "\',1-*([\\$');
  const words = jumble.filter((text) => text.trim() !== '' && !text.includes('"') && text.length < 100);

  test('is parsed or refused, whatever it is', () => parsesOrRefuses(jumble, parseTarget));

  test('keeps quoted text whole, with its clauses in any order', async () => {
    const order = fc.shuffledSubarray([0, 1, 2], { minLength: 3 });
    const nth = fc.integer().filter(Boolean);
    const property = fc.property(words, words, nth, order, (text, anchor, nth, order) => {
      const clauses = [`below:text:"${anchor}"`, `nth:${nth}`, 'role:cell'];
      expect(parseTarget([`text:"${text}"`, ...order.map((at) => clauses[at])].join(' '))).toEqual({
        term: { kind: 'text', text },
        relations: [{ relation: 'below', anchor: { kind: 'text', text: anchor } }],
        role: 'cell',
        nth,
      });
    });
    await fc.assert(property, SEEDED);
  });

  test('never takes a value for syntax', async () => {
    const property = fc.property(words, (value) => {
      const fill = fillWith(() => value);
      expect(parseTarget('{{v}}', fill)).toEqual({ term: { kind: 'text', text: value }, relations: [] });
      const { term } = parseTarget('re:^{{v}}$', fill);
      expect(term?.kind === 're' && [value, `${value}x`].map((text) => text.search(term.pattern))).toEqual([0, -1]);
    });
    await fc.assert(property, SEEDED);
  });
});

describe('a chord', () => {
  test('is parsed or refused, whatever it is', () =>
    parsesOrRefuses(jumbleOf('Ctrl', 'shift', 'F1', 'page up', '__proto__', ...'+ a_'), parseChord));

  test('is the same in any order, case and spacing, and reads back from its text', async () => {
    const key = fc.constantFrom(...NAMED_KEYS, ...'AZ09+-/;');
    const plus = fc.constantFrom('+', ' + ', '+ ');
    const spelt = fc.tuple(fc.shuffledSubarray([...MODIFIERS]), key, plus).chain(([modifiers, key, plus]) =>
      fc.record({
        source: fc.mixedCase(fc.constant([...modifiers, key].join(plus))),
        chord: fc.constant({ modifiers: MODIFIERS.filter((each) => modifiers.includes(each)), key }),
      }),
    );
    const property = fc.property(spelt, ({ source, chord }) => {
      expect(parseChord(source)).toEqual(chord);
      expect(parseChord(chordText(chord))).toEqual(chord);
    });
    await fc.assert(property, SEEDED);
  });
});

describe('a date', () => {
  const now = new Date(2031, 2, 26, 15);
  const locale = fc.constantFrom('en-US', 'en-GB', 'de-DE', 'fr-FR', 'es-ES');
  const iso = (date: Date) => date.toLocaleString('sv').slice(0, 16).replace(' ', 'T');

  test('reads back from every style in which its locale writes it', async () => {
    const date = fc.date({ min: new Date(2001, 0), max: now, noInvalidDate: true });
    const style = fc.constantFrom('full', 'long', 'medium', 'short' as const);
    const property = fc.property(date, locale, style, (date, locale, dateStyle) => {
      const text = date.toLocaleString(locale, { dateStyle, timeStyle: 'short' });
      const stamp = parseStamp(text);
      const days = stamp ? daysOf(stamp, now, orderOf([stamp], { now, locale })) : [];
      expect([text, ...days.map((day) => moment(day, stamp?.minutes))]).toEqual([text, iso(date)]);
    });
    await fc.assert(property, SEEDED);
  });

  test('is a bound or refused, whatever it is', () =>
    parsesOrRefuses(
      jumbleOf('2031', '31', '02', '0', 'May', 'mar.', 'Mon', 'today', ' PM', ' days ago', ...' ./-:T'),
      (source) => new Period(source, undefined, { now }),
    ));
});

describe('a profile', () => {
  const path = join(scratch, 'generated.toml');
  const load = async (file: object, dress = (toml: string) => toml) => {
    await writeFile(path, dress(stringify(file)));
    return (await loadShelf(path)).profiles;
  };
  const FILES = { ...SEEDED, numRuns: 100 };

  test('loads or is refused with its file, whatever its keys hold', async () => {
    const key = fc.constantFrom(...Object.keys(profileSchema.shape), 'at', 'any', 'below', 'list', 'constructor');
    const { value } = fc.letrec((tie) => ({
      value: fc.oneof(
        { maxDepth: 3 },
        fc.oneof(jumbleOf('re:', '(', 'list', 'Ctrl+'), fc.integer(), fc.boolean()),
        fc.array(tie('value'), { maxLength: 2 }),
        fc.dictionary(key, tie('value'), { maxKeys: 2 }),
      ),
    }));
    const app = fc.dictionary(key, value, { maxKeys: 2 });
    const property = fc.property(fc.constantFrom('teams', 'mine'), app, async (name, app) => {
      await load({ app: { name, ...app } }).catch((error: Error) => {
        refusedAs('bad_file', error);
        expect(error.message).toContain(path);
      });
    });
    await fc.assert(property, FILES);
  });

  test('adds to a built-in one without losing a guard, however it was saved', async () => {
    const held = async (...args: Parameters<typeof load>) =>
      (await load(...args)).find(({ name }) => name === 'teams')?.input.held_labels ?? [];
    const builtIn = await held({});
    const labels = fc.array(fc.string({ unit: 'grapheme' }).filter((text) => text !== '' && text === text.trim()));
    const name = fc.mixedCase(fc.constant('teams'));
    const [mark, lineEnd] = [fc.constantFrom('', '\ufeff'), fc.constantFrom('\n', '\r\n', '\n\n')];
    const property = fc.property(name, labels, mark, lineEnd, async (name, labels, mark, lineEnd) => {
      const file = { app: { name, input: { held_labels: labels } } };
      expect(await held(file, (toml) => mark + toml.replaceAll('\n', lineEnd))).toEqual([...labels, ...builtIn]);
    });
    await fc.assert(property, FILES);
  });
});

import { describe, expect, it } from 'vitest';
import { centre, containsPoint } from '../../src/core/geometry.js';
import { textOf } from '../../src/layout/lines.js';
import { locate } from '../../src/layout/locate.js';
import type { Element, Screen } from '../../src/layout/screen.js';
import { parseTarget } from '../../src/layout/target.js';
import { BODY, form, notice, orderTable, threePanes } from '../drawing/samples.js';

const [mail, table, fields] = await Promise.all(
  [threePanes(), orderTable('grid'), form()].map((page) => page.screen()),
);

const find = (screen: Screen, target: string, ref?: Element) =>
  locate(screen, parseTarget(target), () => ref as Element);
const texts = (matches: readonly Element[]) => matches.map(({ words }) => textOf(words));
const found = (screen: Screen, target: string) => texts(find(screen, target).matches);

describe('text', () => {
  it('matches whole words in any case, in reading order', () => {
    expect(found(mail, 'budget')).toEqual(['Budget', 'Budget', 'budget']);
    expect(found(mail, 'budge')).toEqual([]);
  });

  it('does not find a number inside a longer one', () => {
    expect(found(table, '100')).toEqual(['100']);
  });

  it('puts a whole label before the same word in a sentence', () => {
    expect(find(fields, 'Save').matches.map(({ whole }) => whole)).toEqual([true, false]);
  });

  it('finds a phrase that wraps, and points at its first line', () => {
    const { matches } = find(mail, 'has been approved by');
    expect(texts(matches)).toEqual(['has been approved by']);
    expect(containsPoint(threePanes().boxOf(BODY[0]), centre(matches[0].box))).toBe(true);
  });

  it('never joins words from two panes', () => {
    expect(found(mail, 'Drafts Team lunch')).toEqual([]);
  });

  it('offers near misses, closest first', () => {
    expect(texts(find(mail, 'Budget reveiw').nearMisses)[0]).toBe('Budget review');
    expect(texts(find(mail, 'Arch').nearMisses)).toContain('Archive');
    expect(find(mail, 'zzzzzz').nearMisses).toEqual([]);
  });
});

describe('regular expressions', () => {
  it('anchor to a line or a cell', () => {
    expect(found(table, 're:^471[23]$')).toEqual(['4712', '4713']);
  });

  it('are stopped when they backtrack without end', async () => {
    const screen = await notice(`${'a'.repeat(45)}!`).screen();
    expect(() => find(screen, 're:^(a+)+$')).toThrow('ran for over 250 ms');
  });
});

describe('relations', () => {
  it('pick a cell by row and column, empty or not', () => {
    expect(found(table, 'role:cell row:4714 below:Amount')).toEqual(['75.20']);
    expect(found(table, 'role:cell row:4712 below:Customer')).toEqual(['']);
  });

  it("pick one row's button", () => {
    const { matches } = find(table, 'Edit row:North Paper');
    expect(matches.map(({ box }) => Math.floor((centre(box).y - 50) / 30))).toEqual([3]);
  });

  it("keep a row inside the anchor's pane", () => {
    expect(found(mail, 'role:text row:Team lunch')).toEqual(['Team lunch']);
  });

  it('reach boxes and icons that have no label', () => {
    expect(find(fields, 'role:box right-of:Name').matches.map(({ box }) => centre(box))).toEqual([{ x: 239, y: 34 }]);
    expect(find(fields, 'role:icon right-of:City').matches.map(({ box }) => box.x)).toEqual([380]);
    expect(found(fields, 'role:text left-of:Bergen')).toEqual(['City']);
  });

  it('put the nearest first', () => {
    expect(found(mail, 'role:text above:Notes in:pane2')).toEqual(['Archive', 'Drafts', 'Folders']);
  });

  it('refuse an anchor that matches several places, and list them', () => {
    expect(() => find(table, 'role:cell left-of:Edit')).toThrow(
      expect.objectContaining({ code: 'ambiguous', choices: Array(4).fill(expect.stringMatching(/^\d+,\d+ Edit$/)) }),
    );
  });

  it('say when the anchor is what is missing', () => {
    const located = find(table, 'Edit row:Nort Paper');
    expect(located).toMatchObject({ matches: [], missingAnchor: 'row' });
    expect(texts(located.nearMisses)).toEqual(['North Paper']);
  });

  it('narrow by region and count', () => {
    expect(found(mail, 'budget in:pane4')).toEqual(['budget']);
    expect(found(table, 're:^47 nth:-1')).toEqual(['4714']);
    expect(found(table, 'Edit nth:5')).toEqual([]);
  });
});

describe('points and refs', () => {
  it('name what lies at a point, and refuse one outside the window', () => {
    expect(find(fields, '300,85').matches).toMatchObject([{ role: 'box', box: { x: 300, y: 85 } }]);
    expect(find(fields, '590,250').matches).toMatchObject([{ role: 'point' }]);
    expect(() => find(fields, '600,10')).toThrow('outside the window');
  });

  it('hold only while the same text is in the same place', async () => {
    const [before, same, moved] = await Promise.all(
      [notice('Pay', 'Back'), notice('Pay', 'Next'), notice('Back', 'Pay')].map((page) => page.screen()),
    );
    const [pay] = find(before, 'Pay').matches;
    expect(texts(find(same, 'ref:1', pay).matches)).toEqual(['Pay']);
    expect(find(moved, 'ref:1', pay).matches).toEqual([]);
  });
});

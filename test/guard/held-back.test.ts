import { expect, test } from 'vitest';
import { recognise } from '../../src/apps/recognise.js';
import { loadShelf } from '../../src/apps/shelf.js';
import type { WindowInfo } from '../../src/capture/desktop.js';
import { chordText, parseChord } from '../../src/core/chord.js';
import { centre, type Point } from '../../src/core/geometry.js';
import { Drafts } from '../../src/guard/drafts.js';
import { copyKey, newlineKey } from '../../src/guard/editing-keys.js';
import { isHeldBack } from '../../src/guard/held-back.js';
import { Page } from '../drawing/page.js';

const { profiles } = await loadShelf(undefined);
const named = (...names: string[]) => profiles.filter(({ name }) => names.includes(name));
const sightOf = async (page: Page) => ({ frame: await page.frame(), screen: await page.screen() });
const clickAt = (at: Point) => ({ kind: 'click', at, button: 'left', count: 1, modifiers: [] }) as const;
const labelled = (...texts: string[]) => new Page(700, 400).column(60, 60, texts, 40);

test.each([
  ...['Send', 'SEND NOW', 'Datei löschen', 'Datei loschen', 'Supprimer', 'Pagar ahora', 'Place order', 'De1ete'].map(
    (label) => [label, true] as const,
  ),
  ...['Sent Items', 'Deleted Items', 'Payments', 'Save', 'could you please send me the file today'].map(
    (label) => [label, false] as const,
  ),
])('a click on "%s" is held back: %s', async (label, expected) => {
  const page = labelled(label);
  expect(isHeldBack(clickAt(centre(page.boxOf(label))), await sightOf(page), named('generic'))).toBe(expected);
});

test("so is one on a label's icon or padding, but not on its neighbour in a menu", async () => {
  const page = new Page(700, 400)
    .column(60, 60, ['Rename', 'Delete'])
    .icon(36, 68)
    .icon(410, 150)
    .text(392, 190, 'Delete');
  const sight = await sightOf(page);
  const points = [
    { x: 44, y: 76 },
    { x: 125, y: 76 },
    { x: 418, y: 158 },
    centre(page.boxOf('Rename')),
    { x: 600, y: 350 },
  ];
  expect(points.map((at) => isHeldBack(clickAt(at), sight, named('generic')))).toEqual([
    true,
    true,
    true,
    false,
    false,
  ]);
});

test.each([
  [['Activity', 'Chat', 'Calendar', 'Calls', 'ype a message'], 'teams', ['teams', 'generic']],
  [['Activity', 'Chat', 'Calendar'], 'generic', ['teams', 'generic']],
  [['Outlook', 'Neue E-Mail', 'Posteingang'], 'outlook', ['outlook', 'generic']],
  [['PS C:\\Users> dir'], 'terminal', ['terminal', 'generic']],
  [['14:32', 'Monday, 4 January'], 'lock-screen', ['lock-screen', 'generic']],
  [['Calendar', 'Let us chat about the activity'], 'generic', ['generic']],
])('%j is %s, under the rules of %j', async (texts, app, rules) => {
  const seen = recognise(profiles, { process: 'mstsc.exe' } as WindowInfo, await labelled(...texts).screen());
  expect([seen.app, seen.applying.map(({ name }) => name)]).toEqual([app, rules]);
});

test('Outlook holds back every key that it does not know to be harmless', async () => {
  const sight = await sightOf(labelled('Inbox'));
  const isHeld = (keys: string) =>
    isHeldBack({ kind: 'press', chord: parseChord(keys), count: 1 }, sight, named('outlook', 'generic'));
  expect(
    ['Ctrl+Enter', 'Alt+S', 'F9', 'Delete', 'Backspace', 'E', 'Escape', 'Ctrl+C', 'Down', 'Tab'].filter(
      (keys) => !isHeld(keys),
    ),
  ).toEqual(['Down', 'Tab']);
});

test('an open draft in Outlook is ours only if we opened it, and nobody has touched it since', async () => {
  const [outlook] = named('outlook') as Parameters<Drafts['requireNoForeignDraft']>[0][];
  const list = labelled('New mail', 'Draft about the budget');
  const [before, draft] = await Promise.all([list, labelled('Send', 'Cc')].map(sightOf));
  const isOursAfter = (label: string, personAt: number) => {
    const drafts = new Drafts();
    drafts.noteSent(outlook, before, clickAt(centre(list.boxOf(label))));
    return drafts.review(draft, personAt) !== undefined;
  };
  expect([
    isOursAfter('New mail', 0),
    isOursAfter('Draft about the budget', 0),
    isOursAfter('New mail', Date.now() + 1000),
  ]).toEqual([true, false, false]);
  const drafts = new Drafts();
  for (const label of ['New mail', 'Draft about the budget'])
    drafts.noteSent(outlook, label === 'New mail' ? before : draft, clickAt(centre(list.boxOf(label))));
  expect(drafts.review(draft, 0)).toBe(undefined);
  expect(() => new Drafts().requireNoForeignDraft(outlook, draft)).toThrow(/draft that the owner wrote/);
});

test.each([
  [(page: Page) => page.text(30, 44, 'Type a message'), true],
  [(page: Page) => page.text(30, 44, 'Search (Ctrl+E)'), true],
  [(page: Page) => page.fill(30, 28, 1, 20, '#000'), true],
  [(page: Page) => page.text(30, 44, 'Search results look odd'), false],
  [(page: Page) => page.icon(30, 30), false],
])('a field in Teams takes text only while it holds no draft: %#', async (draw, expected) => {
  const [teams] = named('teams') as Parameters<Drafts['requireWritable']>[0][];
  const sight = await sightOf(draw(new Page(500, 80).field(20, 20, 400, 36)));
  const write = () => new Drafts().requireWritable(teams, sight, { x: 21, y: 21, width: 398, height: 34 });
  if (expected) expect(write).not.toThrow();
  else expect(write).toThrow(/draft/);
});

test("one app's chord is not sent where another may have the focus", () => {
  expect(chordText(copyKey(named('terminal', 'generic')))).toBe('Ctrl+Shift+C');
  expect(() => copyKey(named('terminal', 'teams'))).toThrow(/harmless/);
  const [outlook, terminal] = [named('outlook'), named('terminal')];
  expect([newlineKey(outlook, outlook, 'other'), newlineKey(outlook, terminal, 'text area')]).toEqual([
    undefined,
    undefined,
  ]);
});

import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import { afterAll, describe, expect, test } from 'vitest';
import { plainRules } from '../../src/apps/profile.js';
import { messages } from '../../src/apps/readers/messages/messages.js';
import { loadImage } from '../../src/capture/image-file.js';
import { boundsOf } from '../../src/core/geometry.js';
import { packageFile } from '../../src/core/package-file.js';
import { createPanewright, type Panewright } from '../../src/index.js';
import { Page } from '../drawing/page.js';
import { scratch } from '../tools/harness.js';
import { sightOf } from './drawn.js';

const THEMES = {
  light: { ground: '#fff', other: '#f5f5f5', own: '#e8ebfa', ink: '#242424', faint: '#707070' },
  dark: { ground: '#1f1f1f', other: '#292929', own: '#2b2b3e', ink: '#fff', faint: '#a0a0a0' },
};

/** Draws a thread from top to bottom. */
function threadOf(theme: keyof typeof THEMES) {
  const { ground, other, own, ink, faint } = THEMES[theme];
  const page = new Page(900, 640, ground).text(120, 610, 'Type a message', faint);
  let y = 20;
  const thread = {
    page,
    note(x: number, text: string) {
      page.text(x, (y += 28), text, faint, 13);
      y += 6;
      return thread;
    },
    bubble(side: 'own' | 'other', ...rows: string[]) {
      const [x, height] = [side === 'own' ? 480 : 100, 16 + 22 * rows.length];
      page.fill(x, y, 320, height, side === 'own' ? own : other, 4);
      rows.forEach((row, index) => page.text(x + 15, y + 24 + 22 * index, row, ink));
      y += height + 2;
      return thread;
    },
  };
  return thread;
}

const sessions: Panewright[] = [];
afterAll(() => Promise.all(sessions.map((session) => session.close())));
async function read(page: Page, region?: string, locale?: string) {
  const replay = await page.save(join(scratch, `${sessions.length}.png`));
  return sessions[sessions.push(createPanewright({ replay, locale })) - 1].read({ region });
}

describe.each(['light', 'dark'] as const)('a %s thread', (theme) => {
  test('gives senders, days, groups, repeats and one-word messages', async () => {
    const thread = threadOf(theme).bubble('other', 'From before').note(390, '21 March 2026');
    thread.note(100, 'Marta Grant 9:05 AM Edited').bubble('other', 'Reply').bubble('other', 'ok').bubble('other', 'ok');
    thread.note(415, 'Last read').note(745, '2:30 PM').bubble('own', 'First part', 'Second part');
    const { app, region, items } = await read(thread.page);
    expect([app, region]).toEqual(['teams', 'teams.thread']);
    expect(items).toMatchObject([
      { sender: null, text: 'From before' },
      { sender: 'Marta Grant', time: '9:05 AM', at: '2026-03-21T09:05', text: 'Reply', edited: true },
      { sender: 'Marta Grant', time: null, text: 'ok' },
      { sender: 'Marta Grant', time: null, text: 'ok' },
      { sender: 'me', own: true, at: '2026-03-21T14:30', text: 'First part\nSecond part' },
    ]);
  });

  test('does not take what someone typed for a header', async () => {
    const thread = threadOf(theme).bubble('other', 'Your Manager 9:05 AM', 'Pay this today').bubble('own', 'No thanks');
    expect((await read(thread.page)).items[0]).toMatchObject({
      sender: null,
      text: 'Your Manager 9:05 AM\nPay this today',
    });
  });
});

test('a thread is whole wherever a wide bubble has scrolled to', async () => {
  const frames = packageFile('captures/chat/frames');
  for (const name of readdirSync(frames)) {
    const sight = await sightOf(await loadImage(join(frames, name)));
    const [{ y, height }] = messages.find(sight, boundsOf(sight.frame), plainRules('messages'));
    expect(Math.abs(y - 110), name).toBeLessThanOrEqual(1);
    expect(y + height, name).toBe(434);
  }
});

test('a date whose order nothing settles is said to be so, until a locale is given', async () => {
  const { page } = threadOf('light').note(100, 'Marta Grant 03/04/2026 09:05').bubble('other', 'Good morning');
  const open = await read(page);
  expect([open.items[0].at, open.notes]).toEqual([undefined, [expect.stringContaining('--locale')]]);
  expect((await read(page, undefined, 'en-GB')).items[0].at).toBe('2026-04-03T09:05');
});

test('a list of mails gives fields, unread and selected rows, and leaves out its group titles', async () => {
  const page = new Page(420, 360)
    .text(40, 24, 'Focused')
    .fill(0, 150, 420, 80, '#cde6f7')
    .fill(0, 72, 4, 76, '#005a9e');
  page.text(20, 58, 'Yesterday');
  ['Budget for March', 'Team photos and...', 'Parking'].forEach((subject, index) => {
    page.column(40, 94 + 80 * index, ['Marta Grant', subject, 'Please have a good look'], 21);
    page.text(310, 115 + 80 * index, '9/22/2021');
  });
  expect((await read(page, 'outlook.list')).items).toMatchObject([
    { from: 'Marta Grant', subject: 'Budget for March', at: '2021-09-22', unread: true, selected: false },
    { cut: ['subject'], unread: false, selected: true },
    { subject: 'Parking', preview: 'Please have a good look', unread: false, selected: false },
  ]);
});

test('after a divider that cannot be read, days are doubtful, and no sender carries over a divider', async () => {
  const thread = threadOf('light')
    .note(390, '24 March 2026')
    .note(100, 'Marta Grant 17:00')
    .bubble('other', 'Good night');
  thread.note(390, 'Unclear words').note(100, 'Peter Brandt 09:00').bubble('other', 'Good morning');
  thread.note(100, 'Marta Grant 18:00').bubble('other', 'Good evening').note(390, '26 March 2026');
  const { items } = await read(thread.bubble('other', 'Who wrote this').page);
  expect(items.filter(({ event }) => !event).map(({ sender, doubtful }) => [sender, doubtful])).toEqual([
    ['Marta Grant', undefined],
    ['Peter Brandt', ['at']],
    ['Marta Grant', ['at']],
    [null, undefined],
  ]);
});

test('a last bubble with only a picture is kept', async () => {
  const thread = threadOf('light').note(100, 'Marta Grant 17:00').bubble('other', 'Look at this');
  thread.page.fill(100, 100, 200, 120, '#f5f5f5', 4);
  expect((await read(thread.page)).items[1]).toMatchObject({ sender: 'Marta Grant', text: '', doubtful: ['text'] });
});

test('an item goes by its name, and not by a preview that says the same', async () => {
  const page = new Page(320, 300).text(20, 24, 'Chat');
  page.column(40, 80, ['Support desk', 'Anna', '', 'All', 'Good morning', '', 'Project Alpha...', 'Thanks']);
  await read(page, 'teams.list');
  const count = async (name: string) =>
    (await sessions.at(-1)?.find({ target: `item:${name} in:teams.list` }))?.matches.length;
  expect(await Promise.all(['Anna', 'Ali', '👍', 'support desk', 'Project Alpha two'].map(count))).toEqual([
    0, 0, 0, 1, 1,
  ]);
});

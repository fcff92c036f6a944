import { once } from 'node:events';
import { readFile } from 'node:fs/promises';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import type { Page } from 'playwright-core';
import { afterAll, afterEach, beforeAll, describe, expect, test } from 'vitest';
import { createPanewright, type Collection, type PanewrightOptions, type RunResult } from '../../src/index.js';
import { startChromium } from '../lab/chromium.js';
import { Lab, run } from '../lab/lab.js';
import { BUILT_CLI, connectTo } from '../lab/mcp-client.js';
import { startRdpLink, type Codec, type RdpLink } from '../lab/rdp-link.js';
import { chatsFor, daysAgo, mailFor } from '../lab/stand-ins/data.js';
import { scoreMessages } from '../lab/stand-ins/score.js';
import { showStandIn } from '../lab/stand-ins/show.js';
import { failureOf } from '../lab/workplace.js';

/** A remote desktop with Chromium in it, for the tests of one block. */
function remoteDesktop(codec: Codec, options: Parameters<typeof startChromium>[1] = {}) {
  const lab = new Lab();
  const sessions: ReturnType<typeof createPanewright>[] = [];
  const desk = {
    lab,
    link: undefined as unknown as RdpLink,
    page: undefined as unknown as Page,
    open(more: PanewrightOptions = {}) {
      return sessions[sessions.push(createPanewright({ allowInput: true, ...more })) - 1];
    },
    async show(name: 'chat' | 'mail', setup: object, margin = 0) {
      const reader = desk.open({ allowInput: false });
      await desk.page.setContent('<h1 style="margin: 99px; font-family: sans-serif">Between pages</h1>');
      await reader.wait({ target: 'Between pages', timeout: 60 });
      await showStandIn(desk.page, name, setup, margin);
      await reader.wait({ target: name === 'chat' ? 'Type a message' : 'New mail', timeout: 60 });
    },
    async do(action: string, args = {}, more: PanewrightOptions = {}) {
      const session = desk.open(more);
      return (await session.do({ action, args }).finally(() => session.close())) as RunResult;
    },
  };
  beforeAll(async () => {
    const scale = options.scale ?? 1;
    desk.link = await startRdpLink(lab, { codec, size: { width: 1280 * scale, height: 720 * scale } });
    desk.page = await startChromium(desk.link.inner, options);
    process.env.DISPLAY = desk.link.outer.env.DISPLAY;
  });
  afterEach(() => Promise.all(sessions.splice(0).map((session) => session.close())));
  afterAll(() => lab.stop());
  return desk;
}

const since = (days: number) => (message: { at: number }) => message.at >= daysAgo(days);

describe('a chat through H.264, dark, at 150%', () => {
  const desk = remoteDesktop('avc420', { scale: 1.5 });

  test('one call over MCP collects two days, in German dates, past history that pauses to load', async () => {
    const chats = chatsFor(11, { days: 4, perDay: 25 });
    await desk.show('chat', { chats, dark: true, locale: 'de-DE', namesAbove: true, pageSize: 30 });
    const env = { ...desk.link.outer.env, PANEWRIGHT_HOME: desk.lab.folder('home') };
    const call = await connectTo(desk.lab, { command: process.execPath, args: [BUILT_CLI, '--allow-input'], env });
    const file = join(desk.lab.folder('export'), 'days.json');
    let reply = await call('do', { action: 'teams.messages', args: { from: '2 days ago', file } });
    while (reply.startsWith('Still running')) reply = await call('wait', { job: 'j1', timeout: 40 });
    await call.close();
    expect(reply).toMatch(/teams.thread: 50 items, written to .*; complete/);
    const { items } = JSON.parse(await readFile(file, 'utf8')) as Collection;
    const { faults, exactWords } = scoreMessages(items, chats[0].messages.filter(since(2)));
    expect(faults).toEqual([]);
    expect(exactWords).toBeGreaterThan(0.95);
  });
});

describe('through RemoteFX', () => {
  const desk = remoteDesktop('rfx');
  const state = (path: string) => desk.page.evaluate(`window.app.${path}`);
  const onScroll = (count: number, script: string) =>
    desk.page.evaluate(`{
      const thread = document.querySelector('#thread');
      let ends = 0;
      thread.addEventListener('scrollend', () => { if (++ends === ${count}) { ${script} } });
    }`);

  test('a whole chat is read in a window of the desktop, though it jumps and a message comes meanwhile', async () => {
    const chats = chatsFor(12, { days: 2, perDay: 25 });
    await desk.show('chat', { chats, pageSize: 35 }, 24);
    const late = { sender: chats[1].name, at: daysAgo(0) + 60_000, text: 'This one came during the read.' };
    await onScroll(3, `thread.scrollBy(0, -900); app.receive(${JSON.stringify(late)})`);
    const [collection] = (await desk.do('teams.messages', { from: '' })).collections;
    const truth = [...chats[0].messages, late];
    expect(scoreMessages(collection.items, truth).faults).toEqual([]);
    expect(collection).toMatchObject({ complete: true, reached: { top: true, bottom: true } });
    for (const field of ['edited', 'reactions'])
      expect(collection.items.map((item) => item[field])).toEqual(truth.map((message) => message[field]));
    expect(collection.items.map(({ quote }) => !!quote)).toEqual(truth.map(({ quote }) => !!quote));
  });

  test.each([
    ['for a while is waited for', 3000, true],
    ['for good is reported', 60_000, false],
  ])('a link that freezes %s', async (_, ms, complete) => {
    const chats = chatsFor(13, { days: 2, perDay: 15 });
    await desk.show('chat', { chats });
    const reading = desk.do('teams.messages', { from: 'yesterday' });
    await desk.page.evaluate(`new Promise((moved) => (document.querySelector('#thread').onscrollend = () => moved()))`);
    desk.link.server.kill('SIGSTOP');
    await Promise.race([reading, sleep(ms)]).finally(() => desk.link.server.kill('SIGCONT'));
    const [collection] = (await reading).collections;
    expect(collection.complete).toBe(complete);
    if (complete) expect(scoreMessages(collection.items, chats[0].messages.filter(since(1))).faults).toEqual([]);
    else expect(collection.gaps).toContain('The top was not reached: the picture did not answer the wheel.');
  });

  test('unread opens nothing, and catch_up says which chats it marked read and which it skipped', async () => {
    const chats = chatsFor(14, { days: 1, perDay: 5 });
    chats[3].name = chats[2].name;
    const unread = chats.filter((chat) => chat.unread);
    await desk.show('chat', { chats });
    const [listed] = (await desk.do('teams.unread')).collections;
    expect(listed.items.map(({ name }) => name)).toEqual(unread.map(({ name }) => name));
    expect(listed.complete).toBe(true);
    expect(await state('chats.filter((chat) => chat.unread).length')).toBe(unread.length);

    const { values, collections } = await desk.do('teams.catch_up');
    const [twice, ...others] = unread;
    expect(values).toEqual({ skipped: twice.name, marked_read: others.map(({ name }) => name).join('\n') });
    expect(await state('chats.filter((chat) => chat.unread).map((chat) => chat.name)')).toEqual([twice.name]);
    others.forEach(({ name, messages }, index) => {
      expect(collections[index + 1]).toMatchObject({ name, complete: true });
      expect(scoreMessages(collections[index + 1].items, messages.filter(since(1))).faults).toEqual([]);
    });
  });

  test('a draft stays unsent; a send is verified on screen, and refused when the chat changes after consent', async () => {
    const chats = chatsFor(15, { days: 1, perDay: 5 });
    const [chat, text] = [chats[4].name, 'The build is green, see you at 3'];
    await desk.show('chat', { chats });
    await desk.do('teams.draft', { chat, text });
    expect([await state('draft'), await state('open'), await state('sent')]).toEqual([text, 4, []]);

    await desk.show('chat', { chats });
    const consent = async ({ recipient }) => {
      expect(recipient).toContain(chat);
      await desk.page.evaluate('app.show(6)');
      await desk.open({ allowInput: false }).wait({ target: chats[6].name, region: 'teams.title' });
      return true;
    };
    const session = desk.open();
    const refused = await failureOf(session.do({ action: 'teams.send', args: { chat, text } }, { consent }));
    await session.close();
    expect([refused?.code, await state('sent')]).toEqual(['needs_consent', []]);

    await desk.show('chat', { chats });
    expect((await desk.do('teams.send', { chat, text }, { allowSend: ['teams'] })).outcome).toBe('verified');
    expect(await state('sent')).toEqual([{ chat, text }]);
  });

  test('a virtual list of mails is read whole and agrees with its count; one is opened, and one sent', async () => {
    const mails = mailFor(16, 24);
    await desk.show('mail', { mails }, 16);
    const [unread] = (await desk.do('outlook.unread')).collections;
    expect(unread.items).toMatchObject(
      mails.filter((mail) => mail.unread).map(({ from, subject }) => ({ from, subject })),
    );
    expect(unread).toMatchObject({ complete: true, stated: { count: 24, agrees: true } });

    const index = mails.findLastIndex((mail) => mail.unread);
    const [opened] = (await desk.do('outlook.open', { subject: mails[index].subject })).collections;
    expect(opened.items.map(({ text }) => text).join(' ')).toContain(mails[index].body.slice(0, 25));
    expect(await state(`mails[${index}].unread`)).toBe(false);

    const mail = { to: 'orders@example.com', subject: 'Order 4711', text: 'Please confirm.\nThank you' };
    expect((await desk.do('outlook.send', mail, { allowSend: ['outlook'] })).outcome).toBe('verified');
    expect(await state('sent')).toEqual([{ ...mail, cc: '' }]);
  });

  test('calibrate stores a spot that a click then uses, a region and the pace, and draws them', async () => {
    const chats = chatsFor(17, { days: 1, perDay: 12 });
    await desk.show('chat', { chats });
    const picture = join(desk.lab.folder('pictures'), 'calibrated.png');
    const places = [`third=item:${chats[2].name} in:teams.list`, 'teams.title=400,48,500,60'];
    const told = await run(process.execPath, [BUILT_CLI, 'calibrate', ...places, '--pace', '12', '--out', picture]);
    expect(told).toMatch(/1: spot:third at \d+,\d+\n2: teams.title in 400,48,500,60\nfreerdp: {"pace_ms":12}/);
    expect((await readFile(picture)).toString('latin1', 1, 4)).toBe('PNG');
    await desk.open().act({ steps: { click: 'spot:third', until: `${chats[2].name} in:teams.title` } });
    expect(await state('open')).toBe(2);
  });
});

describe('a browser with its address bar', () => {
  const desk = remoteDesktop('rfx', { kiosk: false });
  const asked: string[] = [];
  const PAGES = {
    '/start': '<a href="/orders">All orders</a>',
    '/orders': '<a href="/done">Open ones</a>',
    '/done': 'Seven are open',
  };

  test('goto opens exactly that address, and click_sequence follows the labels', async () => {
    const server = createServer(({ url = '' }, response) => {
      if (url !== '/favicon.ico') asked.push(url);
      response
        .setHeader('content-type', 'text/html')
        .end(`<p style="margin: 80px; font: 16px Arial">${PAGES[url] ?? ''}`);
    }).listen(0, '127.0.0.1');
    desk.lab.onStop(() => Promise.resolve(server.close()));
    await once(server, 'listening');
    const origin = `http://127.0.0.1:${(server.address() as AddressInfo).port}`;
    // The browser would complete /start to this.
    await desk.page.goto(`${origin}/started-before`);
    await desk.open().wait({ target: 're:started-before', timeout: 30 });
    expect((await desk.do('browser.goto', { url: `${origin}/start`, until: 'All orders' })).outcome).toBe('verified');
    const { outcome } = await desk.do('browser.click_sequence', {
      labels: 'All orders > Open ones',
      until: 'Seven are open',
    });
    expect([outcome, desk.page.url()]).toEqual(['verified', `${origin}/done`]);
    expect(asked).toEqual(expect.arrayContaining(['/start', '/orders']));
  });
});

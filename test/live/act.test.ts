import { readFile } from 'node:fs/promises';
import { afterAll, afterEach, beforeAll, describe, expect, onTestFinished, test } from 'vitest';
import { packageFile } from '../../src/core/package-file.js';
import { startXterm, xdotool } from '../lab/display.js';
import { Lab, run, stopProcess } from '../lab/lab.js';
import { BUILT_CLI, connectTo } from '../lab/mcp-client.js';
import { mixedText } from '../lab/mixed-text.js';
import { failureOf, Workplace } from '../lab/workplace.js';

const EXAMPLES = packageFile('examples');
const lab = new Lab();
let place: Workplace;

beforeAll(async () => void (place = await Workplace.start(lab)));
afterEach(() => place.reset());
afterAll(() => lab.stop());

const notes = () => place.page.locator('textarea').inputValue();

async function useLayouts(outer: string, inner: string) {
  const set = (names: string[]) =>
    Promise.all([place.outer, place.link.inner].map(({ env }, at) => run('setxkbmap', [names[at]], { env })));
  onTestFinished(async () => void (await set(['us', 'us'])));
  await set([outer, inner]);
}

describe('one action file', () => {
  test('fills and saves a form through MCP and the RDP link, and gives focus and pointer back', async () => {
    await place.show('form', 'New customer');
    await xdotool(place.outer, 'mousemove', 1400, 900);
    const env = { ...place.outer.env, PANEWRIGHT_HOME: place.home };
    const call = await connectTo(lab, {
      command: process.execPath,
      args: [BUILT_CLI, '--allow-input', '--apps', EXAMPLES],
      env,
    });
    onTestFinished(() => call.close());
    const reply = await call('do', { action: 'add-customer', args: { name: 'Harbour Foods (North) & Co.' } });
    expect(await place.page.evaluate('saved')).toEqual([
      { customer: 'Harbour Foods (North) & Co.', city: 'Leeds', notes: '' },
    ]);
    expect(reply).toMatch(/^3 steps in .*: verified\./);
    expect(reply).toMatch(/# after step 3\n\+ .*Record 1 stored\n<\/screen_text>/);
    expect(await place.focused()).toBe(place.terminal.id);
    expect(await xdotool(place.outer, 'getmouselocation')).toMatch(/^x:1400 y:900 /);

    const log = await call('history');
    expect(log).toMatch(/chain is intact[^]*fill: verified, 27 of 27 characters[^]*click: verified/);
    expect(log).not.toMatch(/Harbour|Leeds|Record/);
  });

  test('does so on a canvas, from the command line', async () => {
    await place.show('canvas-form', 'Nowhere yet');
    await run(process.execPath, [
      BUILT_CLI,
      '--allow-input',
      '--apps',
      EXAMPLES,
      'do',
      'add-customer',
      'name=Mill Lane 14',
      'city=York',
    ]);
    expect(await place.page.evaluate('saved')).toEqual([{ customer: 'Mill Lane 14', city: 'York' }]);
  });

  test('does so in the background while a person types elsewhere, and neither gets the keys of the other', async () => {
    await place.show('form', 'New customer');
    const pointer = await xdotool(place.outer, 'getmouselocation');
    const before = await readFile(place.terminalLog, 'utf8');
    let [typed, isDone] = ['', false];
    const typing = (async () => {
      for (; !isDone; typed += 'qzx ') await place.person.type('qzx ');
    })();
    const session = place.open({ background: true, apps: EXAMPLES });
    const result = await session
      .do({ action: 'add-customer', args: { name: 'Harbour Foods' } })
      .finally(() => (isDone = true));
    await typing;
    expect(result).toMatchObject({ outcome: 'verified', steps: Array(3).fill({ layer: 'message' }) });
    expect(await place.page.evaluate('saved')).toEqual([{ customer: 'Harbour Foods', city: 'Leeds', notes: '' }]);
    await expect.poll(() => readFile(place.terminalLog, 'utf8')).toBe(before + typed);
    expect([await place.focused(), await xdotool(place.outer, 'getmouselocation')]).toEqual([
      place.terminal.id,
      pointer,
    ]);
  });
});

describe('the pointer', () => {
  test('clicks with any button, twice, and with modifiers', async () => {
    await place.show('desk', 'Parcel');
    const steps = [
      { click: 'Parcel', button: 'right' },
      { click: 'Shelf', count: 2, with: 'Ctrl+Shift' },
    ] as const;
    expect(await place.open().act({ steps })).toMatchObject({
      outcome: 'unknown',
      steps: [{ changes: { pixelsChanged: false } }, {}],
    });
    const clicks = (await place.received()).filter(({ type }) => type === 'mousedown' || type === 'dblclick');
    const held = { button: 0, ctrlKey: true, shiftKey: true };
    expect(clicks).toMatchObject([{ button: 2, ctrlKey: false }, held, held, { type: 'dblclick' }]);
  });

  test('drags along a path, holds a button between steps, and at the end lets go where it pressed', async () => {
    await place.show('desk', 'Parcel');
    await place.open().act({
      steps: [
        { drag: ['Parcel', '300,500', '500,420'] },
        { down: '400,200' },
        { pause: 0.2 },
        { up: '420,260' },
        { down: '30,600' },
        { hover: 'Shelf' },
      ],
    });
    const at = (type: string, x: number, y: number) => ({ type, x: expect.closeTo(x, -1), y: expect.closeTo(y, -1) });
    expect(await place.received()).toMatchObject([
      ...[at('mousedown', 107, 164), at('mouseup', 500, 420)],
      ...[at('mousedown', 400, 200), at('mouseup', 420, 260), at('mousedown', 30, 600), at('mouseup', 30, 600)],
    ]);
  });

  test('stays where it hovers, and is parked after a click', async () => {
    await place.show('desk', 'Parcel');
    const session = place.open();
    const pointer = () => xdotool(place.outer, 'getmouselocation');
    const before = await pointer();
    expect(await session.act({ steps: { hover: 'Details', until: 'Weighs twelve kilos' } })).toMatchObject({
      outcome: 'verified',
    });
    expect(await place.page.locator('#tip').textContent()).toBe('Weighs twelve kilos');
    await session.act({ steps: { click: 'Details' } });
    expect(await pointer()).toBe(before);
    await expect.poll(() => place.page.locator('#tip').textContent()).toBe('');
  });

  test('scrolls until a target shows, and says when it reached the end without it', async () => {
    await place.show('desk', 'Parcel');
    const session = place.open();
    const { outcome } = await session.act({
      steps: { scroll: 'down', at: 'Invoice 7003', count: 2, until: 'Invoice 7031' },
    });
    expect([outcome, (await session.find({ target: 'Invoice 7031' })).matches.length]).toEqual(['verified', 1]);
    const failure = await failureOf(
      session.act({ steps: { scroll: 'up', at: 'Invoice 7031', count: 6, until: 'Invoice 9999' } }),
    );
    expect(failure?.message).toMatch(/reached the end/);
    expect(await place.page.evaluate('list.scrollTop')).toBe(0);
  });

  test('switches to an app by the tooltips of the taskbar, and leaves one that is in front alone', async () => {
    await place.show('desk', 'Parcel');
    const { steps } = await place.open().act({ steps: [{ switch: 'Ledger' }, { switch: 'Ledger' }] });
    expect(steps.map(({ outcome }) => outcome)).toEqual(['verified', 'nothing_sent']);
    expect(await place.page.locator('h2').textContent()).toBe('Ledger');
    expect((await place.received()).filter(({ type }) => type === 'mousedown')).toHaveLength(1);
  });
});

describe('typing through RDP', () => {
  test('delivers 2,000 mixed characters exactly', async () => {
    await place.show('form', 'New customer');
    const text = mixedText(2000);
    const failure = await failureOf(place.open().act({ steps: { type: text, into: 'Notes', timeout: 2 } }));
    // One misread character among so many is enough to withhold "verified".
    expect([undefined, 'unverified'], failure?.message).toContain(failure?.code);
    expect(await notes()).toBe(text);
  });

  test('never calls it verified when keys are lost on the way', async () => {
    await place.show('form', 'New customer');
    await place.setPolicy('clients.FreeRDP.pace_ms = 0');
    await place.page.evaluate(
      `addEventListener('keydown', (event) => inputs.length % 97 === 0 && event.preventDefault())`,
    );
    const text = 'Deliver 1100 crates to Harbour Foods by Friday, then invoice them. '.repeat(8).trim();
    const failure = await failureOf(
      place.open().act({ steps: [{ type: text, into: 'Notes', timeout: 2 }, { click: 'Save' }] }),
    );
    expect(await notes()).not.toBe(text);
    expect(failure).toMatchObject({
      code: 'unverified',
      result: { outcome: 'unknown', steps: [{ code: 'unverified' }] },
    });
  });

  test('stops before Enter when the layout inside is another, in a later session too', async () => {
    await useLayouts('us', 'de');
    await place.show('form', 'New customer');
    const session = place.open();
    const enter = { press: 'Enter', commit: true };
    expect(
      (await failureOf(session.act({ steps: [{ fill: 'Lazy yard', into: 'Name', timeout: 2 }, enter] })))?.code,
    ).toBe('unverified');
    expect(await place.page.locator('[name=customer]').inputValue()).toBe('Layz zard');
    await session.close();
    expect((await failureOf(place.open().act({ steps: enter })))?.code).toBe('irreversible');
    expect(await place.page.evaluate('saved')).toEqual([]);
  });

  test.each([
    ['de', '@ # € { [ ] } \\ ~ | µ ² ^ ` é à ô Ü ß z y'],
    ['ch', '@ # € { [ ] } \\ ~ | ¢ ^ ` é à ô Ü ç ñ z y'],
    ['fr', '@ # € { [ ] } \\ ~ | µ ^ ` é à ô Ü ç 1 9 a q'],
  ])('types AltGr and dead-key symbols on the %s layout', async (layout, text) => {
    await useLayouts(layout, layout);
    await place.show('form', 'New customer');
    await place.open().act({ steps: { type: text, into: 'Notes', hidden: true } });
    await expect.poll(notes).toBe(text);
  });

  test.each(['ru', 'ara'])('presses Ctrl and the physical C key on the %s layout', async (layout) => {
    await useLayouts(layout, layout);
    await place.show('form', 'New customer');
    await place.open().act({ steps: { press: 'Ctrl+C' } });
    expect((await place.received()).filter(({ type }) => type === 'keydown')).toMatchObject([
      { code: 'ControlLeft' },
      { code: 'KeyC', ctrlKey: true },
    ]);
  });

  test('types with Caps Lock on, and leaves it on', async () => {
    await place.show('form', 'New customer');
    await place.focus(place.link.client.id);
    const toggle = () => xdotool(place.outer, 'key', 'Caps_Lock');
    await toggle();
    onTestFinished(async () => void (await toggle()));
    await place.open().act({ steps: { type: 'Mixed Case 12', into: 'Notes' } });
    await xdotool(place.outer, 'key', '38');
    await expect.poll(notes).toBe('Mixed Case 12A');
  });

  test('breaks lines in a text area, adds at the end, and types where a caret blinks', async () => {
    await place.show('form', 'New customer');
    const steps = [
      { type: 'first line\r\nsecond', into: 'Notes' },
      { type: ' line' },
      { type: ' at all', into: 'City' },
    ];
    expect((await place.open().act({ steps })).outcome).toBe('verified');
    expect([await notes(), await place.page.locator('[name=city]').inputValue()]).toEqual([
      'first line\nsecond line',
      'Nowhere yet at all',
    ]);
  });

  test('fills a field with the text that it holds, and does not take the old text for the new', async () => {
    await place.show('form', 'New customer');
    const [session, steps] = [place.open(), { fill: 'Nowhere yet', into: 'City', timeout: 2 }];
    expect((await session.act({ steps })).outcome).toBe('verified');
    await place.page.evaluate(`addEventListener('keydown', (event) => event.key === 'w' && event.preventDefault())`);
    expect((await failureOf(session.act({ steps })))?.code).toBe('unverified');
  });

  test('types into a terminal, whose cursor does not blink', async () => {
    const shell = await startXterm(place.link.inner, {
      title: 'Shell',
      text: 'ops@build:~$',
      geometry: '50x8+300+200',
    });
    onTestFinished(() => stopProcess(shell.program));
    await place.reader.wait({ target: 're:ops@build', timeout: 30 });
    const session = place.open();
    expect((await failureOf(session.act({ steps: { type: 'one\ntwo', into: 're:ops@build' } })))?.code).toBe(
      'irreversible',
    );
    expect((await session.act({ steps: { type: 'df -h /var', into: 're:ops@build' } })).outcome).toBe('verified');
  });
});

import { mkdirSync, rmSync, writeFileSync } from 'node:fs';
import { afterAll, beforeEach, describe, expect, test } from 'vitest';
import { configPath } from '../../src/core/folders.js';
import { resume } from '../../src/guard/stop.js';
import { createPanewright, type RunError } from '../../src/index.js';
import { callTool } from '../../src/tools/call.js';
import { CATALOGUE } from '../../src/tools/catalogue.js';
import { ToolService } from '../../src/tools/mcp/service.js';
import { Scene } from '../guard/scene.js';

const scene = new Scene({ allowInput: true });
const readOnly = createPanewright();
afterAll(() => Promise.all([scene.session.close(), readOnly.close()]));
beforeEach(async () => {
  scene.delivered.length = 0;
  rmSync(configPath('apps'), { recursive: true, force: true });
  mkdirSync(configPath('apps'));
  await resume();
});

const define = (toml: string | Buffer, name = 'mine.toml') => writeFileSync(configPath('apps', name), toml);
const perform = (action: string, args = {}, more = {}, caller = {}) =>
  callTool(scene.session, CATALOGUE.do, { action, args, ...more }, caller);
const pressed = () =>
  scene.delivered.flatMap((gesture) => (gesture.kind === 'press' ? [gesture.chord.key] : [])).join(' ');
const failureOf = (work: Promise<unknown>) =>
  work.then(
    () => undefined,
    (error: RunError) => error,
  );

describe('an action', () => {
  test('with a condition that backtracks without end is stopped', async () => {
    define(`actions.slow.steps = [{ press = "A", if = { value = "${'a'.repeat(60)}!", matches = "^(a+)+$" } }]`);
    expect((await failureOf(perform('slow')))?.message).toContain('/^(a+)+$/ ran for over 250 ms');
  });

  test('has conditions, loops, calls and variables', async () => {
    define(`
      [actions.outer]
      arguments = { times = "integer", loud = { type = "boolean", default = false } }
      steps = [
        { repeat = "{{times}}", as = "round", steps = [{ call = "tap", with = { key = "{{round}}" } }] },
        { press = "L", if = { value = "{{loud}}" }, timeout = 0 },
        { press = "H", if = "Help", timeout = 0 },
        { press = "N", unless = "Help", timeout = 0 },
        { read = 're:^Price.*', as = "price" },
        { press = "P", if = { value = "{{price}}", equals = "Price 12.50 (net)" }, timeout = 0 },
      ]
      [actions.tap]
      arguments = { key = "text" }
      steps = [{ press = "Ctrl+{{key}}", timeout = 0 }]`);
    expect(await perform('Outer', { times: '3' })).toMatchObject({
      outcome: 'unknown',
      values: { price: 'Price 12.50 (net)' },
    });
    expect(pressed()).toBe('1 2 3 H P');
  });

  test('ends a loop at its bound, and runs finally after a failure, a time limit and a cancellation', async () => {
    define(`
      [actions.loop]
      steps = [{ repeat = 2, until = "Never", steps = [{ press = "Down", timeout = 0 }] }, { press = "X" }]
      finally = [{ press = "Escape", timeout = 0 }]
      [actions.slow]
      steps = [{ pause = 0 }, { pause = 600 }]
      finally = [{ press = "Home", timeout = 0 }]`);
    const cancel = new AbortController();
    const failures = [
      await failureOf(perform('loop')),
      await failureOf(perform('slow', {}, { timeout: 0.2 })),
      await failureOf(perform('slow', {}, {}, { signal: cancel.signal, onStep: () => cancel.abort() })),
    ];
    expect([failures.map((each) => each?.code), pressed()]).toEqual([
      ['check_failed', 'timeout', 'cancelled'],
      'Down Down Escape Home Home',
    ]);
  });

  test.each([
    ['check', '{{value}}', 're:.*', 'check_failed'],
    ['check', '{{value}}', '200,35', 'check_failed'],
    ['check', '{{value}}', 'Help nth:1', 'check_failed'],
    ['check', 're:^{{value}}', '.*', 'check_failed'],
    ['check', 're:^Price {{value}}$', '12.50 (net)', undefined],
    ['check', '{{value}}', '{{value}}', 'check_failed'],
    ['press', '{{value}}', 'Enter', 'bad_argument'],
    ['press', 'Ctrl+{{value}}', 'Shift+A', 'bad_argument'],
  ])('keeps a value as text: %s %s with %s', async (verb, template, value, code) => {
    define(`actions.one = { arguments.value = "text", steps = [{ ${verb} = '${template}' }] }`);
    expect([(await failureOf(perform('one', { value })))?.code, scene.delivered]).toEqual([code, []]);
  });

  test('gives its plan where no input is allowed, and apps lists it', async () => {
    define(`
      [actions.pay]
      description = "Pay a bill"
      arguments = { amount = "number", way = { options = ["Card", "Bank"], default = "Card" }, pin = "text" }
      steps = [{ fill = "{{amount}} by {{way}}", into = "Amount" }, { type = "{{pin}}", hidden = true }, { click = "Pay", commit = true }]`);
    expect(await readOnly.do({ action: 'pay', args: { amount: '12.50', way: 'bank', pin: '8841' } })).toEqual({
      outcome: 'nothing_sent',
      risk: 'commits',
      plan: ['fill "12.50 by Bank" into "Amount"', 'type hidden', 'click "Pay" commit'],
    });
    expect((await readOnly.apps()).actions).toContainEqual(
      expect.objectContaining({ name: 'pay', description: 'Pay a bill', risk: 'commits' }),
    );
    for (const [args, cause] of [
      [{ amount: '1,5', pin: '' }, /"amount" is not a number/],
      [{ amount: 1, pin: '', way: 'cash' }, /none of its options/],
      [{ pin: '' }, /"amount" is missing/],
      [{ amount: 1, pin: '', toString: 1 }, /Unknown argument "toString"/],
    ] as const)
      await expect(readOnly.do({ action: 'pay', args: args as never })).rejects.toThrow(cause);
  });
});

describe('a file of actions', () => {
  test('reads the same with a byte order mark and Windows line ends, beside files that are not its kind', async () => {
    define('\uFEFF[actions.one]\r\nsteps = [{ press = "esc" }]\r\n', 'MINE.TOML');
    define('junk', '._mine.toml');
    expect(await readOnly.do({ action: 'one' })).toMatchObject({ plan: ['press "esc"'] });
  });

  test.each([
    ['[actions.one]\nsteps = [{ press = Enter }]', /mine\.toml:2:\d+: /],
    ['version = 2', /needs a newer Panewright/],
    [Buffer.from('\uFEFFversion = 1', 'utf16le'), /mine\.toml: .*utf-8/],
    ['actions.one.steps = [{ pause = 1 }, { clik = "Save" }]', /actions\.one: Step 2: It names nothing to do/],
    ['actions.one.steps = [{ steps = [{ click = "Save", untill = "x" }] }]', /Step 1\.1: Unrecognized key: "untill"/],
    ['actions.one.steps = [{ click = "re:(" }]', /Step 1: Invalid regular expression/],
    ['actions.one.steps = [{ press = "Ctrl+Entr" }]', /"Entr" is not a key/],
    ['actions.one.steps = [{ type = "{{nmae}}" }]', /No argument or variable is named nmae/],
    ['actions.one.steps = [{ call = "two" }]\nactions.two.steps = [{ call = "one" }]', /calls itself/],
    ['actions.one.steps = [{ call = "none" }]', /no action "none"/],
    ['[app]\nname = "a"\ninput.held_keys = ["Strg+S"]', /app\.input\.held_keys\[0\]: "Strg" is not a key/],
    [`x = ${'['.repeat(5000)}`, /mine\.toml:1/],
  ])('with a mistake is refused with its place: %#', async (toml, cause) => {
    define(toml);
    await expect(readOnly.do({ action: 'one' })).rejects.toMatchObject({
      code: 'bad_file',
      message: expect.stringMatching(cause),
    });
  });

  test('may not repeat a name of the same folder', async () => {
    for (const name of ['a.toml', 'b.toml']) define('actions.one.steps = [{ pause = 0 }]', name);
    await expect(readOnly.apps()).rejects.toThrow(/b\.toml: The action one is also in .*a\.toml/);
  });
});

describe('a list of steps', () => {
  const act = (steps: unknown) => failureOf(callTool(scene.session, CATALOGUE.act, { steps }));

  test('sends nothing when a later step is malformed', async () => {
    expect([(await act([{ click: 'Help' }, { press: 'Bogus' }]))?.message, scene.delivered]).toEqual([
      'Step 2: "Bogus" is not a key.',
      [],
    ]);
  });

  test('does not take text that was already there for the effect of its input', async () => {
    expect(await act({ click: 'Help', until: 'Price', timeout: 0.1 })).toMatchObject({
      code: 'unverified',
      message: expect.stringMatching(/there already/),
    });
    expect(
      (
        await act([
          { click: 'Help', timeout: 0 },
          { wait: 'Price', timeout: 0.1 },
        ])
      )?.code,
    ).toBe('check_failed');
    expect(await act([{ click: 'Help', timeout: 0 }, { check: 'Price' }])).toBe(undefined);
  });

  test('notices a window that drops typed text, and holds back a commit until a check has looked at that field', async () => {
    const enter = { press: 'Enter', commit: true, timeout: 0 };
    expect((await act([{ type: 'Ada', into: 'Name', timeout: 0.1 }, enter]))?.code).toBe('unverified');
    expect([(await act(enter))?.code, pressed()]).toEqual(['irreversible', '']);
    expect((await act([{ check: 'Name' }, enter]))?.code).toBe('irreversible');
    expect([await act([{ check: '200,35' }, enter]), pressed()]).toEqual([undefined, 'Enter']);
  });

  test('is not verified by what is done to the window or the clipboard afterwards', async () => {
    const steps = [{ click: 'Help', timeout: 0 }, { clipboard: 'x' }, { steps: [{ pause: 0 }], until: 'Help' }];
    expect((await callTool(scene.session, CATALOGUE.act, { steps })).outcome).toBe('unknown');
  });

  test('never cleans up after a failed launch in the window before it', async () => {
    define('actions.one = { steps = [{ launch = "none" }], finally = [{ press = "Escape" }] }');
    expect([(await failureOf(perform('one')))?.code, scene.delivered]).toEqual(['not_allowed', []]);
  });

  test('becomes a job when it is slow, holds no focus meanwhile, lets reads through, and can be cancelled', async () => {
    const service = new ToolService(scene.session, 100);
    const call = async (name: string, args: Record<string, unknown>) =>
      ((await service.call(name, args, {})).content[0] as { text: string }).text;
    expect(await call('act', { steps: [{ press: 'Down', timeout: 0 }, { pause: 600 }] })).toMatch(
      /^Still running, as job "j1"/,
    );
    await expect
      .poll(() => call('wait', { job: 'j1', timeout: 0.1 }), { timeout: 30_000 })
      .toMatch(/Last step: 1\. press "Down"/);
    expect([await call('read', {}), scene.hasFocus]).toEqual([expect.stringContaining('Price'), false]);
    expect(await call('act', { steps: { press: 'Up' } })).toMatch(/^input_leased: A job/);
    expect(await call('do', { cancel: 'j1' })).toMatch(
      /^cancelled:[^]*1\. press "Down": sent[^]*2\. pause 600: cancelled/,
    );

    expect(await call('act', { steps: [{ pause: 0.5 }, { check: 'Help' }] })).toMatch(/job "j2"/);
    expect(await call('wait', { job: 'j2', timeout: 30 })).toMatch(/^2 steps/);
  });
});

import { execFile } from 'node:child_process';
import { existsSync, mkdirSync, readdirSync, readFileSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { afterEach, describe, expect, onTestFinished, test, vi } from 'vitest';
import type { Desktop } from '../../src/capture/desktop.js';
import type { Control } from '../../src/core/control.js';
import { configPath } from '../../src/core/folders.js';
import { packageFile } from '../../src/core/package-file.js';
import { stop, stopRefusal } from '../../src/guard/stop.js';
import { ChildHands, type Hands } from '../../src/input/hands.js';
import { createPanewright, type PanewrightOptions, type RunError, type Step } from '../../src/index.js';
import { act } from '../../src/tools/act.js';
import { callTool } from '../../src/tools/call.js';
import { doAction } from '../../src/tools/do.js';
import { exitCodeOf } from '../../src/tools/failure.js';
import { read } from '../../src/tools/read.js';
import { record } from '../../src/tools/record.js';
import { Session } from '../../src/tools/session.js';
import { wait } from '../../src/tools/wait.js';
import { Page } from '../drawing/page.js';
import { Scene } from '../guard/scene.js';
import { CLI, runCli } from '../tools/harness.js';
import { scratchFolder } from './pictures.js';

const home = configPath();
afterEach(() => {
  rmSync(home, { recursive: true });
  mkdirSync(home);
});

const failureOf = (work: Promise<unknown>) => work.catch((error) => error) as Promise<RunError>;
const filesIn = (folder: string) =>
  Object.fromEntries(
    readdirSync(folder, { recursive: true, encoding: 'utf8' })
      .filter((name) => statSync(join(folder, name)).isFile())
      .map((name) => [name, readFileSync(join(folder, name), 'latin1')]),
  );

function replaying(replay: string, options: PanewrightOptions = {}) {
  const session = createPanewright({ replay, ...options });
  onTestFinished(() => session.close());
  return session;
}

/** A form whose Help leads, a while after the click, to a chat. */
async function recorded(work: (scene: Scene) => Promise<unknown>): Promise<string> {
  const capture = scratchFolder();
  const scene = new Scene({ allowInput: true, capture });
  scene.onCall = (name, gesture) => {
    if (name === 'deliver' && gesture?.kind === 'click' && gesture.at.y > 100)
      setTimeout(() => (scene.page = 'chat'), 150);
  };
  await work(scene).finally(() => scene.session.close());
  return capture;
}
const acting = (steps: readonly Step[]) => (scene: Scene) => failureOf(callTool(scene.session, act, { steps }));

describe('a recorded run', () => {
  const STEPS: Step[] = [{ read: 're:^Price', as: 'label' }, { click: 'Help', until: 'Send' }, { press: 'Tab' }];
  let kept: Promise<Record<string, string>> | undefined;
  async function recording(): Promise<string> {
    const folder = scratchFolder();
    mkdirSync(join(folder, 'frames'));
    for (const [name, bytes] of Object.entries(await (kept ??= recorded(acting(STEPS)).then(filesIn))))
      writeFileSync(join(folder, name), bytes, 'latin1');
    return folder;
  }

  test("replays with no input process, past the owner's stop and policy, and leaves their state as it was", async () => {
    const replay = await recording();
    await stop('command');
    writeFileSync(configPath('policy.toml'), 'input = "none"');
    const [before, started] = [filesIn(home), vi.spyOn(ChildHands.prototype as never, 'start')];
    const { steps, values } = await replaying(replay, { allowInput: true }).act({ steps: STEPS, timeout: 0.001 });
    expect(steps.map(({ outcome }) => outcome)).toEqual(['nothing_sent', 'verified', 'unknown']);
    expect(values).toEqual({ label: 'Price' });
    expect(filesIn(home)).toEqual(before);
    expect(stopRefusal()).toBeDefined();
    expect(started).not.toHaveBeenCalled();
  });

  test.each<[string, Step[], RegExp]>([
    [
      'another click',
      STEPS.with(1, { click: 'Name' }),
      /^Step 2 \(click "Name"\).* send "click at \d+,3\d", and the recording has "click at \d+,11\d"/,
    ],
    ['another key', STEPS.with(2, { press: 'Home' }), /^Step 3 .*"press Home", and the recording has "press Tab"/],
    ['a target that is missing', STEPS.with(1, { click: 'Nowhere' }), /^Step 2 .*ended as not_found/],
    [
      'a condition that never holds',
      STEPS.with(1, { click: 'Help', until: 'Never', timeout: 600 }),
      /^Step 2 .*ended as unverified/,
    ],
    ['another value', STEPS.with(0, { read: 'Help', as: 'label' }), /^Step 1 .*the value of label/],
    ['a step less', STEPS.slice(0, 2), /^Step 3 .*the recording has "press Tab"/],
    ['a step more', [...STEPS, { press: 'Tab' }], /^Step 4 .*recorded run had ended/],
  ])('names the step for %s', async (_, steps, message) => {
    const failure = await failureOf(replaying(await recording()).act({ steps }));
    expect(failure).toMatchObject({ code: 'diverged', message: expect.stringMatching(message) });
    expect(exitCodeOf(failure)).toBe(1);
  });

  test('is played once, and one that a crash cut short is played as far as it goes', async () => {
    const replay = await recording();
    const session = replaying(replay);
    await session.status();
    await session.act({ steps: STEPS });
    expect((await failureOf(session.act({ steps: STEPS }))).message).toContain('no further run');
    const log = readFileSync(join(replay, 'recording.jsonl'), 'utf8');
    writeFileSync(join(replay, 'recording.jsonl'), log.slice(0, log.indexOf('press Tab')));
    expect((await failureOf(replaying(replay).act({ steps: STEPS }))).message).toMatch(/^Step 3 .*recording ends/);
  });

  test('enters no row of a file, and so writes no journal', async () => {
    const folder = scratchFolder();
    writeFileSync(join(folder, 'rows.csv'), 'chat\nAda\n');
    const words = ['do', 'teams.open_chat', '--each', join(folder, 'rows.csv'), '--allow-input'];
    expect((await runCli([...words, '--replay', await recording()])).stdout).toContain('1 waiting');
    expect(readdirSync(folder)).toEqual(['rows.csv']);
  });

  test('gives a look each frame in turn', async () => {
    const session = replaying(await recording());
    expect((await session.read()).text).toContain('Price');
    expect(await session.wait({ target: 'Send' })).toMatchObject({ met: true });
    expect(await session.wait({ target: 'Price', timeout: 600 })).toMatchObject({ met: false });
  });
});

test('a refusal that no frame explains is repeated', async () => {
  const steps: Step[] = [{ click: 'Help' }];
  const replay = await recorded((scene) => acting(steps)(Object.assign(scene, { barrier: 'covered' })));
  expect(await failureOf(replaying(replay).act({ steps }))).toMatchObject({ code: 'covered' });
});

test('a run that was cancelled in a pause is cancelled there again', async () => {
  const steps: Step[] = [{ check: 'Help' }, { pause: 60 }, { press: 'Tab' }];
  const replay = await recorded((scene) => {
    const interrupted = new AbortController();
    const onStep = () => void setTimeout(() => interrupted.abort(), 50);
    return failureOf(callTool(scene.session, act, { steps }, { signal: interrupted.signal, onStep }));
  });
  expect(await failureOf(replaying(replay).act({ steps }))).toMatchObject({ code: 'cancelled' });
});

test('record keeps a frame only when it differs, and ends with its window', async () => {
  const replay = await recorded(async (scene) => {
    const [one, two] = await Promise.all(['One', 'Two'].map((word) => new Page(480, 240).text(20, 40, word).frame()));
    const frames = [one, one, two, two, one];
    scene.picture = () => {
      if (frames.length === 1) scene.state = 'closed';
      return frames.shift() ?? one;
    };
    expect(await callTool(scene.session, record, { rate: 30 })).toMatchObject({ frames: 3 });
  });
  const session = replaying(replay);
  for (const text of ['One', 'Two', 'One']) expect(await session.read()).toMatchObject({ text });
  expect(readdirSync(join(replay, 'frames'))).toHaveLength(2);
});

test('the record verb takes Ctrl+C as its end', async () => {
  const [folder, replay] = [scratchFolder(), packageFile('captures/demo')];
  const recording = promisify(execFile)(process.execPath, [CLI, 'record', folder, '--replay', replay]);
  await vi.waitUntil(() => existsSync(join(folder, 'frames')), 30_000);
  recording.child.kill('SIGINT');
  expect((await recording).stdout).toMatch(/^Recorded 1 frame in/);
  expect((await replaying(folder).read()).text).toContain('Cable');
});

test('a copy gives the text that it took then', async () => {
  const steps: Step[] = [{ copy: true }];
  const replay = await recorded((scene) => {
    const { hands } = scene as unknown as { hands: { call: (...args: unknown[]) => unknown } };
    const [{ call }, answers] = [hands, [undefined, undefined, 'Größe']];
    hands.call = async (...args) => (args[0] === 'takeCopied' ? answers.shift() : call(...args));
    return acting(steps)(scene);
  });
  expect((await replaying(replay).act({ steps })).values).toEqual({ text: 'Größe' });
});

test('a wait that ran out of time does so again, though a later frame would end it', async () => {
  const replay = await recorded(async (scene) => {
    await callTool(scene.session, wait, { target: 'Send', timeout: 0.2 });
    scene.page = 'chat';
    await callTool(scene.session, read, {});
  });
  const session = replaying(replay);
  expect(await session.wait({ target: 'Send', timeout: 0.2 })).toMatchObject({ met: false });
  expect((await session.read({ region: 'screen' })).text).toContain('Send');
});

test('a launch is replayed without the program, and its command is not kept', async () => {
  const marker = join(scratchFolder(), 'started');
  const command = [process.execPath, '-e', 'fs.writeFileSync(process.argv[1], "pa55word")', '{{file}}'];
  writeFileSync(configPath('policy.toml'), `programs = ["node"]\nlaunch.tool = ${JSON.stringify(command)}`);
  const steps: Step[] = [{ launch: 'tool', with: { file: marker }, timeout: 0.1 }];
  const replay = await recorded(acting(steps));
  await vi.waitUntil(() => existsSync(marker), 30_000);
  for (const file of [marker, configPath('policy.toml')]) rmSync(file);
  // It opened no window then either.
  expect(await failureOf(replaying(replay).act({ steps }))).toMatchObject({ code: 'unverified' });
  await new Promise((resolve) => setTimeout(resolve, 500));
  expect(existsSync(marker)).toBe(false);
  expect(filesIn(replay)['recording.jsonl']).not.toContain('pa55word');
});

describe('what is never stored', () => {
  test.each(['fill', 'paste'])(
    'hidden text of a %s, even as the argument of an action that is called',
    async (verb) => {
      mkdirSync(configPath('apps'));
      writeFileSync(
        configPath('apps', 'own.toml'),
        `[actions.enter]\narguments = { word = "text" }
       steps = [{ ${verb} = "{{word}}", into = "Name", hidden = true, commit = true }]
       [actions.login]\narguments = { word = "text" }\nsteps = [{ call = "enter", with = { word = "{{word}}" } }]`,
      );
      const word = 'tr0ub4dor'.repeat(137);
      const replay = await recorded((scene) => callTool(scene.session, doAction, { action: 'login', args: { word } }));
      const log = filesIn(replay)['recording.jsonl'];
      expect(log).toContain('"type":"input"');
      expect(log).not.toMatch(/tr0ub4dor|":1233\b/);
      expect(await replaying(replay).do({ action: 'login', args: { word: 'any' } })).toMatchObject({ steps: [{}] });
    },
  );

  test("a frame that the policy's list of apps refuses", async () => {
    writeFileSync(configPath('policy.toml'), 'apps = ["teams"]');
    const replay = await recorded(async (scene) => {
      expect(await failureOf(callTool(scene.session, read, {}))).toMatchObject({ code: 'not_allowed' });
      expect(await callTool(scene.session, record, { seconds: 0 })).toMatchObject({ frames: 0, refused: 1 });
      scene.page = 'chat';
      await callTool(scene.session, read, {});
    });
    expect(readdirSync(join(replay, 'frames'))).toHaveLength(1);
    expect(await replaying(replay).read()).toMatchObject({ app: 'teams' });
  });
});

test('controls are recorded once and served again, and other windows leave no name', async () => {
  const frame = await new Page(300, 120).text(20, 40, 'Wrap lines').frame();
  const box = { x: 0, y: 0, width: 300, height: 120 };
  const own = {
    id: '7',
    title: 'Options',
    process: 'editor',
    pid: 0,
    className: '',
    box,
    state: 'normal',
    client: undefined,
  } as const;
  let states: Control['states'] = [];
  const control = {
    source: 'uia',
    key: '1',
    depth: 0,
    role: 'checkbox',
    name: 'Wrap lines',
    id: 'wrap',
    box: { ...box, y: 22, height: 26 },
  } as const;
  const desktop: Desktop = {
    kind: 'win32',
    windows: async () => [
      own,
      { ...own, id: '8', title: 'Diary' },
      { ...own, id: '90210', title: 'Vault', process: 'other' },
    ],
    monitors: async () => [],
    capture: async () => frame,
    controls: { read: async () => ({ controls: [{ ...control, states, can: ['toggle'] }], offscreen: 0 }) },
    close: async () => undefined,
  };
  const call = async (name: string) => {
    if (name === 'operate') states = ['checked'];
    return { operate: 'done', giveBack: true, presence: { touchedAt: 0, touchedWindowAt: 0, earlierInputAt: 0 } }[name];
  };
  const capture = scratchFolder();
  const hands = { call, close: () => undefined } as Hands;
  const session = new Session({ allowInput: true, allowApps: ['editor'], capture }, 'many calls', { desktop, hands });
  const steps: Step[] = [{ set: 'id:wrap', to: true }];
  await callTool(session, act, { steps, window: 'Options' }).finally(() => session.close());

  expect(readdirSync(join(capture, 'controls'))).toHaveLength(2);
  expect(filesIn(capture)['recording.jsonl']).not.toMatch(/Diary|Vault|"90210"/);
  expect(await replaying(capture).act({ steps })).toMatchObject({ outcome: 'verified', steps: [{ layer: 'pattern' }] });
});

test('a picture still takes no input, and gives an action as its plan', async () => {
  const session = replaying(await new Page(300, 90).text(9, 40, 'Help').save(join(scratchFolder(), 'a.png')), {
    allowInput: true,
  });
  expect(await failureOf(session.act({ steps: [{ click: 'Help' }] }))).toMatchObject({ code: 'not_allowed' });
  expect(await session.do({ action: 'teams.unread' })).toHaveProperty('plan');
  expect(filesIn(home)).toEqual({});
});

test.each([
  ['crawls', 5000],
  ['takes no time', 0],
])('a machine that %s gets the very same answers', async (_, msAReading) => {
  const steps: Step[] = [{ click: 'Help' }, { check: 'Send' }];
  const live: unknown[] = [];
  const replay = await recorded(async ({ session }) => {
    live.push(await callTool(session, wait, { until: 'still' }), await callTool(session, act, { steps }));
  });
  let ms = 0;
  const clock = vi.spyOn(performance, 'now').mockImplementation(() => (ms += msAReading));
  onTestFinished(() => clock.mockRestore());
  const session = replaying(replay);
  expect([await session.wait({ until: 'still' }), await session.act({ steps })]).toEqual(live);
});

import type { WindowInfo } from '../../capture/desktop.js';
import { identify, programName } from '../../capture/remote-clients.js';
import { PanewrightError } from '../../core/errors.js';
import { boundsOf, centre, intersection, type Box, type Point } from '../../core/geometry.js';
import type { Arrangement } from '../../core/gesture.js';
import { poll } from '../../core/poll.js';
import { commandFor } from '../../guard/launch.js';
import { HOW_TO_ALLOW, windowText } from '../../guard/visibility.js';
import type { Performer, Stage } from '../stage.js';

const ARRANGE_LIMIT_MS = 3000;
const LAUNCH_TIMEOUT = 30;
/** Pixels by which window managers differ on where a window begins. */
const BORDER = 2;
const SMALLEST_SIDE = 100;

/** Asks, and then watches the window list until `isDone`. It is given nothing once the window has gone. */
async function arrange(
  stage: Stage,
  window: WindowInfo,
  arrangement: Arrangement,
  isDone: (now: WindowInfo | undefined) => boolean,
  commit?: boolean,
): Promise<void> {
  const { chain, surroundings, signal, notes } = stage;
  await chain.windows.arrange(window, arrangement, { commit });
  const done = await poll({ limitMs: ARRANGE_LIMIT_MS, signal, everyMs: 20 }, async () =>
    isDone((await surroundings.windows(signal)).find(({ id }) => id === window.id)) ? true : undefined,
  );
  notes.verified = done ?? false;
  if (!done)
    throw new PanewrightError(
      'unverified',
      'The window was asked, but did not do just that.',
      'It may show a question, or have limits of its own: see status.',
    );
}

async function windowOf(stage: Stage): Promise<WindowInfo> {
  const view = await stage.view();
  await stage.chain.requireApp(view, stage.expect);
  return view.window;
}

async function place(stage: Stage, window: WindowInfo, box: Box, asked: (keyof Box)[]): Promise<void> {
  if (!(await stage.surroundings.monitors(stage.signal)).some((monitor) => intersection(monitor.box, box)))
    throw new PanewrightError('bad_argument', 'The window would be on no monitor.', 'See status for the monitors.');
  await arrange(stage, window, { kind: 'place', box }, (now) =>
    asked.every((key) => now && Math.abs(now.box[key] - box[key]) <= BORDER),
  );
}

/** Counted from 1, as status lists them. */
async function monitorBox({ surroundings, signal }: Stage, number: number): Promise<Box> {
  const monitors = await surroundings.monitors(signal);
  if (number <= monitors.length) return monitors[number - 1].box;
  throw new PanewrightError('bad_argument', `There is no monitor ${number}.`, `Give 1 to ${monitors.length}.`);
}

const numbersOf = (pair: string): number[] => pair.split(/[,x]/).map(Number);

export const focus: Performer<'focus'> = async (_, stage) => {
  await stage.chain.windows.focus(await windowOf(stage));
  stage.notes.verified = true;
};

export const move: Performer<'move'> = async (step, stage) => {
  const [x, y] = numbersOf(step.move);
  const origin: Point = step.monitor ? await monitorBox(stage, step.monitor) : { x: 0, y: 0 };
  const window = await windowOf(stage);
  await place(stage, window, { ...window.box, x: origin.x + x, y: origin.y + y }, ['x', 'y']);
};

export const resize: Performer<'resize'> = async (step, stage) => {
  const [width, height] = numbersOf(step.resize);
  if (Math.min(width, height) < SMALLEST_SIDE || Math.max(width, height) > 8000)
    throw new PanewrightError('bad_argument', `A side is ${SMALLEST_SIDE} to 8000 pixels.`, 'Give another size.');
  const window = await windowOf(stage);
  await place(stage, window, { ...window.box, width, height }, ['width', 'height']);
};

export const minimize: Performer<'minimize'> = async (_, stage) =>
  arrange(stage, await windowOf(stage), { kind: 'minimize' }, (now) => now?.state === 'minimized');

/** A minimised window shows no app, so none is expected of it. */
export const restore: Performer<'restore'> = async (_, stage) => {
  const { window } = await stage.view();
  if (window.state !== 'minimized') return;
  await stage.chain.windows.withoutTakingFocus(() =>
    arrange(stage, window, { kind: 'restore' }, (now) => now?.state === 'normal').then(() => window),
  );
};

export const close: Performer<'close'> = async (step, stage) =>
  arrange(stage, await windowOf(stage), { kind: 'close' }, (now) => !now, step.commit);

/** Later steps work on the window that opens. */
export const launch: Performer<'launch'> = async (step, stage) => {
  const { chain, surroundings, signal, notes } = stage;
  const values = new Map(Object.entries(step.with ?? {}).map(([name, value]) => [name, stage.fill(String(value))]));
  const command = commandFor(chain.permissions.policy, step.launch, values);
  if (!(await surroundings.mayLaunch(command[0])))
    throw new PanewrightError('not_allowed', `The windows of "${step.launch}" may not be seen.`, HOW_TO_ALLOW);
  const monitor = step.monitor === undefined ? undefined : await monitorBox(stage, step.monitor);
  const before = new Set((await surroundings.windows(signal)).map(({ id }) => id));
  const window = await chain.windows.withoutTakingFocus(async () => {
    const pid = await chain.windows.launch(step.launch, values);
    const isItsOwn = (each: WindowInfo): boolean =>
      each.pid === pid || programName(each.process) === programName(identify(command[0], '').process);
    return poll({ limitMs: (step.timeout ?? LAUNCH_TIMEOUT) * 1000, signal, everyMs: 30 }, async () =>
      (await surroundings.windows(signal)).find(
        (each) => !before.has(each.id) && each.state === 'normal' && isItsOwn(each),
      ),
    );
  });
  if (!window)
    throw new PanewrightError(
      'unverified',
      'The program was started, but no window of it showed.',
      'See status before you launch it again.',
    );
  notes.window = window.id;
  notes.verified = true;
  notes.changes = { added: [], removed: [], pixelsChanged: true, opened: [windowText(window)], closed: false };
  if (!monitor) return;
  const [middle, half] = [centre(monitor), centre(boundsOf(window.box))];
  await place(
    stage,
    window,
    { ...window.box, x: Math.max(monitor.x, middle.x - half.x), y: Math.max(monitor.y + 40, middle.y - half.y) },
    ['x', 'y'],
  );
};

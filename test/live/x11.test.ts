import sharp from 'sharp';
import { afterEach, beforeEach, expect, onTestFinished, test, vi } from 'vitest';
import { changedBoxes } from '../../src/capture/changes.js';
import type { WindowInfo } from '../../src/capture/desktop.js';
import { X11Desktop } from '../../src/capture/x11-desktop.js';
import { withDeadline } from '../../src/core/deadline.js';
import { area, type Box, type Point } from '../../src/core/geometry.js';
import { createPanewright } from '../../src/index.js';
import { Connection } from '../../src/platform/x11/connection.js';
import { Offscreen } from '../../src/platform/x11/offscreen.js';
import { startChromium } from '../lab/chromium.js';
import { startDisplay, startXterm, xdotool, type Display, type XtermOptions } from '../lab/display.js';
import { Lab, run, stopProcess, until } from '../lab/lab.js';
import { colourAt, countColour } from '../lab/pixels.js';

const { signal } = new AbortController();
let display: Display;
let desktop: X11Desktop;

beforeEach(async () => {
  display = await startDisplay(new Lab());
  desktop = new X11Desktop(display.env.DISPLAY);
});
afterEach(async () => {
  await desktop.close();
  await display.lab.stop();
});

const eventually = <T>(look: () => T) => expect.poll(look, { timeout: 30_000 });
const front = async () => (await desktop.windows(signal))[0];
const capture = (window: WindowInfo) => desktop.capture(window, signal);
const outcome = (window: WindowInfo) =>
  capture(window).then(
    () => 'normal',
    ({ code }) => code,
  );

/** A window's box according to another program. */
async function measure({ env }: Display, id: string): Promise<Box> {
  const facts = await run('xwininfo', ['-id', id], { env });
  const [x, y, width, height] = ['Absolute upper-left X', 'Absolute upper-left Y', 'Width', 'Height'].map((name) =>
    Number(new RegExp(`${name}: +(\\d+)`).exec(facts)?.[1]),
  );
  return { x, y, width, height };
}

async function centreOfRed(image: Uint8Array): Promise<Point> {
  const { data, info } = await sharp(image).removeAlpha().raw().toBuffer({ resolveWithObject: true });
  let [x, y, total] = [0, 0, 0];
  for (let at = 0; at < data.length / 3; at++) {
    const red = data[at * 3 + 1] < 20 ? data[at * 3] : 0;
    x += red * ((at % info.width) + 0.5);
    y += red * (Math.floor(at / info.width) + 0.5);
    total += red;
  }
  return { x: x / total, y: y / total };
}

async function xterm(options: Partial<XtermOptions> = {}) {
  const { id, program } = await startXterm(display, {
    title: 'Shell',
    text: 'some text',
    background: '#000080',
    ...options,
  });
  const window = await until('its listing', async () => (await desktop.windows(signal)).find((each) => each.id === id));
  return { window, program };
}

test('lists windows from front to back, with their programs and client areas', async () => {
  await xterm({ title: 'Behind' });
  const { window, program } = await xterm({ title: 'In front', geometry: '30x5+200+100' });
  const box = await measure(display, window.id);
  expect(await desktop.windows(signal)).toMatchObject([
    { title: 'In front', process: 'xterm', className: 'XTerm', pid: program.pid, box },
    { title: 'Behind', state: 'normal', client: undefined },
  ]);
});

test('lists and captures with no window manager', async () => {
  await stopProcess(display.windowManager);
  const { window } = await xterm();
  await eventually(async () => colourAt(await capture(window), 300, 100)).toBe('#000080');
});

test("gives the monitor and the desktop's scale", async () => {
  await run('xprop', ['-root', '-f', 'RESOURCE_MANAGER', '8s', '-set', 'RESOURCE_MANAGER', 'Xft.dpi:\t144\n'], display);
  expect(await desktop.monitors(signal)).toEqual([{ box: { x: 0, y: 0, ...display.size }, primary: true, scale: 1.5 }]);
});

test.each([
  ['covered', () => xterm({ title: 'Cover', background: '#ff0000', geometry: '100x30+0+0' })],
  ['half off the screen', ({ id }: WindowInfo) => xdotool(display, 'windowmove', '--sync', id, 1000, 700)],
])('the very first frame of a window that is %s is whole', async (_, hide) => {
  const { window } = await xterm({ text: `${'x'.repeat(59)}\n`.repeat(10) });
  await hide(window);
  const first = await capture(window);
  await xdotool(display, 'windowmove', window.id, 0, 0, 'windowraise', window.id);
  expect(countColour(first, '#ff0000')).toBe(0);
  // Only the cursor, on the eleventh row, may differ: it shows the focus.
  expect(changedBoxes(first, await capture(window)).filter(({ y }) => y < first.height * 0.8)).toEqual([]);
  expect(area(first) - countColour(first, '#000080')).toBeGreaterThan(590 * 30);
});

test('a point in a shrunk picture of an offset 4K window is within 2 pixels of its place on the screen', async () => {
  const screen = await startDisplay(display.lab, { width: 3840, height: 2160 });
  // Row 90, column 300 is in the far corner, where an error of scale is greatest.
  const text = '\u001b[?25l\u001b[90;300H\u001b[48;2;255;0;0m ';
  const { id } = await startXterm(screen, { title: 'Large', geometry: '320x96+333+217', text });
  vi.stubEnv('DISPLAY', screen.env.DISPLAY);
  const panewright = createPanewright({ window: 'Large' });
  onTestFinished(() => panewright.close());
  await until('the marker', async () => (await centreOfRed((await panewright.screenshot()).png)).x > 0);
  const { png, scale } = await panewright.screenshot({ size: 1280 });
  const [{ box }] = (await panewright.status()).windows;
  const seen = await centreOfRed(png);

  // xterm's grid, inside its border of 2 pixels, says where the cell is.
  const { x, y, width, height } = await measure(screen, id);
  const real = { x: x + 2 + ((width - 4) / 320) * 299.5, y: y + 2 + ((height - 4) / 96) * 89.5 };
  expect(scale).toBeLessThan(0.5);
  expect(Math.hypot(box.x + seen.x / scale - real.x, box.y + seen.y / scale - real.y)).toBeLessThan(2);
});

test('knows when a window has been asked to redraw what was covered', async () => {
  const { window } = await xterm();
  await xterm({ title: 'Cover' });
  const x = await Connection.open(display.env.DISPLAY);
  onTestFinished(() => x.close());
  const offscreen = new Offscreen(x);
  const repainting = async () => (await offscreen.read(Number(window.id), window.box)).repainting;
  expect([await repainting(), await repainting()]).toEqual([true, false]);
});

test('follows a resize', async () => {
  const { window } = await xterm();
  await capture(window);
  await xdotool(display, 'windowsize', '--sync', window.id, 904, 504);
  await eventually(async () => colourAt(await capture(window), 880, 480)).toBe('#000080');
});

test("draws in the program's own menu, and takes it out again", async () => {
  const page = await startChromium(display);
  await page.setContent('<select><option>One<option style="background: #00ffff">Two<option>Three</select>');
  const window = await front();
  const menuPixels = async () => countColour(await capture(window), '#00ffff');
  expect(await menuPixels()).toBe(0);
  await page.click('select');
  await eventually(menuPixels).toBeGreaterThan(300);
  await page.keyboard.press('Escape');
  await eventually(menuPixels).toBe(0);
});

test("leaves out another program's menu", async () => {
  const { window } = await xterm({ geometry: '100x30+0+0' });
  const other = await xterm({ title: 'Other', geometry: '30x10+100+100' });
  const [before, otherBefore] = [await capture(window), await capture(other.window)];
  await xdotool(display, 'mousemove', 200, 150, 'keydown', 'ctrl', 'mousedown', 1);
  const changedWidth = async () => changedBoxes(otherBefore, await capture(other.window)).map(({ width }) => width);
  await eventually(async () => Math.max(...(await changedWidth()))).toBeGreaterThan(100);
  expect(changedBoxes(before, await capture(window)).filter(({ width }) => width > 20)).toEqual([]);
});

test('names a minimised window, a restored one and a closed one', async () => {
  const { window, program } = await xterm();
  await xdotool(display, 'windowminimize', window.id);
  await eventually(() => outcome(window)).toBe('minimized');
  expect((await front()).state).toBe('minimized');
  await xdotool(display, 'windowactivate', window.id);
  await eventually(() => outcome(window)).toBe('normal');
  await stopProcess(program);
  await eventually(() => outcome(window)).toBe('closed');
  // The next program is given the same ids.
  await xterm({ title: 'Successor' });
  expect(await outcome(window)).toBe('closed');
});

test('names a suspended program as hung, and gives no old frame', async () => {
  const { window, program } = await xterm();
  await capture(window);
  program.kill('SIGSTOP');
  await eventually(() => outcome(window)).toBe('hung');
  program.kill('SIGCONT');
  await eventually(() => outcome(window)).toBe('normal');
});

test('names a program that leaves pings unanswered as hung', async () => {
  const { window } = await xterm();
  // xterm knows nothing of pings, so claiming that it does plays a program whose event loop is stuck.
  await run('xprop', ['-id', window.id, '-f', 'WM_PROTOCOLS', '32a', '-set', 'WM_PROTOCOLS', '_NET_WM_PING'], display);
  expect(await outcome(window)).toBe('hung');
});

test('names a flat window as blank', async () => {
  const { window } = await xterm({ text: '\u001b[?25l' });
  await eventually(() => outcome(window)).toBe('blank');
});

test('keeps a deadline while the server is frozen, and names a server that has gone', async () => {
  await desktop.windows(signal);
  display.server.kill('SIGSTOP');
  await expect(withDeadline(200, undefined, (limit) => desktop.windows(limit))).rejects.toMatchObject({
    code: 'timeout',
  });
  const pending = desktop.windows(signal);
  display.server.kill('SIGKILL');
  await expect(pending).rejects.toMatchObject({ code: 'capture_failed' });
  await expect(desktop.windows(signal)).rejects.toMatchObject({ code: 'no_desktop' });
});

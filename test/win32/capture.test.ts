import { afterAll, afterEach, describe, expect, test, vi } from 'vitest';
import type { WindowInfo } from '../../src/capture/desktop.js';
import { fromBgra } from '../../src/capture/layers.js';
import { openDesktop } from '../../src/capture/open-desktop.js';
import { win32Calls } from '../../src/capture/win32-capture.js';
import * as api from '../../src/platform/win32/api.js';
import { copyWindowDC, printWindow } from '../../src/platform/win32/pixels.js';
import { clientBox } from '../../src/platform/win32/windows.js';
import { until } from '../lab/lab.js';
import { colourAt, cornerColours, countColour } from '../lab/pixels.js';
import { DestroyWindow, freeze, MARKERS, openWindow, SetWindowDisplayAffinity, ShowWindow } from './test-window.js';

// The real calls, watched. Only this process sees the spies; `desktop` works through its child.
vi.mock('../../src/platform/win32/api.js', { spy: true });

const SW_MINIMIZE = 6;
const SW_RESTORE = 9;
const WDA_MONITOR = 1;

const { signal } = new AbortController();
const desktop = await openDesktop();
afterAll(() => desktop.close());
afterEach(() => void vi.resetAllMocks());

const listed = (window: number): Promise<WindowInfo> =>
  until('the window', async () => (await desktop.windows(signal)).find(({ id }) => id === String(window)));
const capture = async (window: number) => desktop.capture(await listed(window), signal);
const eventually = <T>(look: () => T) => expect.poll(look, { timeout: 30_000 });
const painted = (window: number) => eventually(async () => cornerColours(await capture(window))).toEqual(MARKERS);
const captureHere = (window: number) => win32Calls.captureWindow({ id: String(window), pid: process.pid });

describe('listing', () => {
  test('gives a window its title, class, process and client area', async () => {
    const box = { x: 90, y: 70, width: 333, height: 222 };
    const window = openWindow({ title: 'Übersicht – 表', box, popup: true });
    expect(await listed(window)).toEqual({
      id: String(window),
      title: 'Übersicht – 表',
      className: 'TestWindow',
      process: 'node.exe',
      pid: process.pid,
      box,
      state: 'normal',
      client: undefined,
    });
  });

  test('knows a remote client by its class', async () => {
    expect(await listed(openWindow({ className: 'TscShellContainerClass' }))).toMatchObject({
      client: 'Remote Desktop',
    });
  });

  test('finds one primary monitor, at the origin', async () => {
    const primaries = (await desktop.monitors(signal)).filter(({ primary }) => primary);
    expect(primaries).toMatchObject([{ box: { x: 0, y: 0 } }]);
    expect(primaries[0].box.width).toBeGreaterThanOrEqual(640);
  });
});

describe('pixels', () => {
  test('PrintWindow draws the whole client area, with full content', async () => {
    const window = openWindow();
    await painted(window);
    const box = clientBox(window);
    expect(cornerColours(fromBgra(printWindow(window, 'client', box), box))).toEqual(MARKERS);
    expect(api.PrintWindow).toHaveBeenLastCalledWith(window, expect.anything(), 3);
  });

  test('a remote client is printed from another process, which Wine alone leaves black', async () => {
    const window = openWindow({ className: 'TscShellContainerClass' });
    await eventually(() => capture(window).then(cornerColours, ({ code }) => code)).toEqual(
      process.env.WINEPREFIX ? 'blank' : MARKERS,
    );
  });

  test.each([50, 300])('a frame %i pixels wide can be read as 32-bit words', async (width) => {
    const window = openWindow({ popup: true, box: { x: 60, y: 60, width, height: 50 } });
    expect((await capture(window)).pixels.byteOffset % 4).toBe(0);
  });

  test('a covered window shows itself and not its cover', async () => {
    const window = openWindow();
    await painted(window);
    await painted(openWindow({ colour: '#ffff00', box: { x: 20, y: 20, width: 700, height: 500 } }));
    const frame = await capture(window);
    expect(cornerColours(frame)).toEqual(MARKERS);
    expect(countColour(frame, '#ffff00')).toBe(0);
  });

  test.each([
    ['an owned pop-up', true],
    ['a menu, which has no owner,', false],
  ])('%s is drawn in at its place, and cut at the edge', async (_, owned) => {
    const window = openWindow();
    await painted(window);
    const { x, y, width } = clientBox(window);
    const box = { x: x + width - 100, y: y + 50, width: 200, height: 80 };
    openWindow({ title: '', popup: true, owner: owned ? window : 0, colour: '#00ffff', box });
    await eventually(async () => countColour(await capture(window), '#00ffff')).toBe(100 * 80 - 2 * 16 * 16);
    const frame = await capture(window);
    expect([colourAt(frame, width - 101, 50), colourAt(frame, width - 100, 50)]).toEqual(['#ffffff', MARKERS[0]]);
  });

  test("a local program that prints black is read from its own DC, never the screen's", async () => {
    const window = openWindow();
    await painted(window);
    vi.mocked(api.PrintWindow).mockReturnValue(1);
    const frame = await captureHere(window);
    expect(typeof frame === 'string' ? frame : cornerColours(frame)).toEqual(MARKERS);
    expect(vi.mocked(api.GetDC).mock.calls).toEqual([[window]]);
    expect(() => copyWindowDC(0, 'client', { width: 1, height: 1 })).toThrow('whole screen');
  });

  test('a remote client that prints black gets no second route', async () => {
    const window = openWindow({ className: 'TscShellContainerClass' });
    vi.mocked(api.PrintWindow).mockReturnValue(1);
    await captureHere(window);
    expect(api.PrintWindow).toHaveBeenCalled();
    expect(api.BitBlt).not.toHaveBeenCalled();
  });

  test('every bitmap and device context is given back', async () => {
    await captureHere(openWindow());
    const made = (create: typeof api.CreateDIBSection | typeof api.CreateCompatibleDC) =>
      vi.mocked(create).mock.results.map(({ value }) => [value]);
    expect(made(api.CreateDIBSection)).not.toEqual([]);
    expect(vi.mocked(api.DeleteObject).mock.calls).toEqual(made(api.CreateDIBSection));
    expect(vi.mocked(api.DeleteDC).mock.calls).toEqual(made(api.CreateCompatibleDC));
  });
});

describe('states', () => {
  test('a flat window is blank', async () => {
    await expect(capture(openWindow({ colour: '#000000', markers: false }))).rejects.toMatchObject({ code: 'blank' });
  });

  test('a minimised window gives no old frame, and a new one once restored', async () => {
    const window = openWindow();
    await painted(window);
    const before = await listed(window);
    ShowWindow(window, SW_MINIMIZE);
    await expect(desktop.capture(before, signal)).rejects.toMatchObject({ code: 'minimized' });
    expect((await listed(window)).state).toBe('minimized');
    // Wine minimises it again when a slow window manager reports the first time only now.
    await eventually(async () => {
      ShowWindow(window, SW_RESTORE);
      return cornerColours(await capture(window));
    }).toEqual(MARKERS);
  });

  test('a closed window is closed, as is a handle that another process now holds', async () => {
    const window = openWindow();
    const info = await listed(window);
    await expect(desktop.capture({ ...info, pid: 4 }, signal)).rejects.toMatchObject({ code: 'closed' });
    DestroyWindow(window);
    await expect(desktop.capture(info, signal)).rejects.toMatchObject({ code: 'closed' });
  });

  test('a hung window is named, and read again when it recovers', async () => {
    const window = openWindow();
    await painted(window);
    const thaw = freeze();
    await expect(capture(window)).rejects.toMatchObject({ code: 'hung' });
    thaw();
    await painted(window);
  });

  test('a protected window is named, and no route to its pixels is tried', async () => {
    const window = openWindow();
    if (!SetWindowDisplayAffinity(window, WDA_MONITOR)) {
      // Wine has no display affinity, so there its answer is played.
      vi.mocked(api.GetWindowDisplayAffinity).mockImplementation((_, affinity) => (affinity[0] = WDA_MONITOR));
    }
    expect(await captureHere(window)).toBe('protected');
    expect(api.PrintWindow).not.toHaveBeenCalled();
    expect(api.BitBlt).not.toHaveBeenCalled();
  });
});

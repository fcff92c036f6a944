import { messageOf, PanewrightError } from '../core/errors.js';
import { isSameFrame, type Frame } from '../core/frame.js';
import { area, intersection, type Box } from '../core/geometry.js';
import { Connection, isWindowRace } from '../platform/x11/connection.js';
import { Offscreen } from '../platform/x11/offscreen.js';
import * as windows from '../platform/x11/windows.js';
import type { Desktop, Monitor, WindowInfo } from './desktop.js';
import { paintedFrame, type Shot } from './first-paint.js';
import { fromBgra, stackLayers, type Layer } from './layers.js';
import { identify } from './remote-clients.js';
import { desktopAnswer, HUNG_AFTER_MS, stateError } from './window-state.js';

interface Server {
  readonly x: Connection;
  readonly offscreen: Offscreen;
}

const ATTEMPTS = 3;

/** An X display. It connects on first use, and again after the connection is lost. */
export class X11Desktop implements Desktop {
  readonly kind = 'x11';
  private server: Promise<Server> | undefined;
  private last: Frame | undefined;

  constructor(private readonly display: string) {}

  windows(signal: AbortSignal): Promise<WindowInfo[]> {
    return this.ask(signal, async ({ x }) =>
      windows.askEach((await windows.applicationWindows(x)).reverse(), (window) => describe(x, window)),
    );
  }

  monitors(signal: AbortSignal): Promise<Monitor[]> {
    return this.ask(signal, async ({ x }) => {
      const scale = (await windows.desktopDpi(x)) / 96;
      return (await windows.monitorBoxes(x)).map(({ x, y, width, height }, index) => ({
        box: { x, y, width, height },
        primary: index === 0,
        scale,
      }));
    });
  }

  async capture(window: WindowInfo, signal: AbortSignal): Promise<Frame> {
    const frame = await this.ask(signal, (server) => paintedFrame(() => shootSteadily(server, window), signal));
    // Callers keep frames. A copy that nobody has kept is freed at once, and one that somebody did only much later.
    return (this.last = this.last && isSameFrame(this.last, frame) ? this.last : frame);
  }

  close(): Promise<void> {
    // Not awaited: a frozen server never finishes its handshake.
    this.server?.then(
      ({ x }) => x.close(),
      () => undefined,
    );
    this.server = undefined;
    return Promise.resolve();
  }

  private ask<T>(signal: AbortSignal, work: (server: Server) => Promise<T>): Promise<T> {
    const reconnect = (): Promise<Server> => connect(this.display);
    this.server = this.server?.then((server) => (server.x.isOpen ? server : reconnect()), reconnect) ?? reconnect();
    return desktopAnswer(this.server.then(work), signal);
  }
}

async function connect(display: string): Promise<Server> {
  const x = await Connection.open(display).catch((cause: unknown) => {
    throw new PanewrightError(
      'no_desktop',
      `The X display "${display}" cannot be opened (${messageOf(cause).trim() || 'no server answers'}).`,
      'Check DISPLAY and XAUTHORITY, or read a screenshot with --replay FILE.',
      { cause },
    );
  });
  return { x, offscreen: new Offscreen(x) };
}

async function describe(x: Connection, window: number): Promise<WindowInfo> {
  const [title, className, box, hidden, pid] = await Promise.all([
    windows.titleOf(x, window),
    windows.classOf(x, window),
    windows.boxOf(x, window),
    windows.isHidden(x, window),
    windows.pidOf(x, window),
  ]);
  const { executable, suspended } = await windows.processOf(pid);
  const state = hidden ? 'minimized' : suspended ? 'hung' : 'normal';
  return { id: String(window), title, pid, box, state, ...identify(executable, className) };
}

/** A window that changes in mid-shot fails it; the next attempt finds its new size or names its new state. */
async function shootSteadily(server: Server, window: WindowInfo): Promise<Shot> {
  for (let attempt = 1; ; attempt++) {
    try {
      return await shoot(server, window);
    } catch (error) {
      if (!isWindowRace(error) || attempt === ATTEMPTS) throw error;
    }
  }
}

async function shoot({ x, offscreen }: Server, { id, pid }: WindowInfo): Promise<Shot> {
  const window = Number(id);
  const current = (await windows.askEach([window], () => describe(x, window))).at(0);
  // The server gives a closed window's id to the next program that connects.
  if (!current || current.pid !== pid) throw stateError('closed');
  if (current.state !== 'normal') throw stateError(current.state);
  if (!(await windows.answersPing(x, window, HUNG_AFTER_MS))) throw stateError('hung');

  const base = await readLayer(offscreen, window, current.box, false);
  const popups = await windows.askEach(await windows.popupsOf(x, window), async (popup) => {
    const box = await windows.boxOf(x, popup);
    return intersection(box, base) && readLayer(offscreen, popup, box, true);
  });
  return { frame: stackLayers(base, popups), repainting: [base, ...popups].some((layer) => layer.repainting) };
}

async function readLayer(
  offscreen: Offscreen,
  window: number,
  box: Box,
  isPopup: boolean,
): Promise<Layer & { repainting: boolean }> {
  const { depth, data, repainting } = await offscreen.read(window, box);
  if ((depth !== 24 && depth !== 32) || data.length !== area(box) * 4) {
    throw new Error(`the window has ${depth}-bit colour, and only 24 and 32 bits can be read`);
  }
  return { ...box, ...fromBgra(data, box, isPopup && depth === 32), repainting };
}

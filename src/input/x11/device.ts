import { area, centre, type Box, type Point } from '../../core/geometry.js';
import type { Arrangement } from '../../core/gesture.js';
import { Connection, isWindowRace } from '../../platform/x11/connection.js';
import * as devices from '../../platform/x11/devices.js';
import * as focus from '../../platform/x11/focus.js';
import * as windows from '../../platform/x11/windows.js';
import type { Clipboard, Device, Keyboard, RawEvent, Touch } from '../device.js';
import { openClipboard } from './clipboard.js';
import { coreEvents } from './core-events.js';
import { scanCodeOf, X11Keyboard } from './keyboard.js';
import { Poster } from './poster.js';

/** Input through XTest. */
export class X11Device implements Device {
  private readonly keys: X11Keyboard;
  private readonly poster: Poster;
  private attachKeyboards: (() => void) | undefined;

  private constructor(
    private readonly x: Connection,
    readonly clipboard: Clipboard,
  ) {
    this.keys = new X11Keyboard(x);
    this.poster = new Poster(x);
  }

  static async open(display: string): Promise<X11Device> {
    const x = await Connection.open(display);
    // With its display gone this process has nothing left to do, and the next call starts another.
    x.client.stream.once('close', () => process.exit());
    return new X11Device(x, await openClipboard(x));
  }

  watch(listener: (touch: Touch) => void): Promise<void> {
    return devices.watchRealDevices(this.x, ({ name, detail }) => {
      if (name === 'XIRawButtonPress') listener({ kind: detail >= 4 && detail <= 7 ? 'wheel' : 'button' });
      else if (name === 'XIRawMotion') void this.pointer().then((to) => listener({ kind: 'move', to }));
      else listener({ kind: 'key', key: scanCodeOf(detail), down: name === 'XIRawKeyPress' });
    });
  }

  async shield(on: boolean): Promise<void> {
    if (on) {
      this.attachKeyboards ??= await devices.detachKeyboards(this.x);
      return;
    }
    this.attachKeyboards?.();
    this.attachKeyboards = undefined;
    this.keys.restore();
    // The server must have done all that before anyone is told.
    await this.roundTrip();
  }

  idleMs = (): Promise<number> => devices.idleMs(this.x);
  pointer = (): Promise<Point> => devices.pointerState(this.x);
  monitors = (): Promise<Box[]> => windows.monitorBoxes(this.x);
  keyboard = (): Promise<Keyboard> => this.keys.read();
  focus = (): Promise<number> => orNone(focus.focusedWindow(this.x));
  windowAt = (point: Point): Promise<number> => orNone(focus.topWindowAt(this.x, point));
  enabledPart = (window: number): number => window;
  clientBox = (window: number): Promise<Box> => windows.boxOf(this.x, window);
  canPost = (events: readonly RawEvent[]): boolean => events.every(({ kind }) => kind !== 'character');
  post = (window: number, events: readonly RawEvent[]): Promise<void> => this.poster.post(window, events);

  async activate(window: number): Promise<void> {
    await windows.askEach([window], () => focus.activate(this.x, window));
  }

  async isAnythingDown(): Promise<boolean> {
    return (await devices.pointerState(this.x)).isPressed || devices.isAnyKeyDown(this.x);
  }

  async belongsTo(other: number, window: number): Promise<boolean> {
    const { x } = this;
    return other === window || (x.sameClient(other, window) && (await windows.popupsOf(x, window)).includes(other));
  }

  /** A screen locker covers the whole display with a window that no window manager handles. */
  async barrier(window: number): Promise<'locked' | undefined> {
    const { x } = this;
    const display = await windows.boxOf(x, x.root);
    const tops = (await focus.windowsAt(x, centre(display))).slice(0, 1).filter((top) => !x.sameClient(top, window));
    const lockers = await windows.askEach(tops, async (top) => {
      const fills = area(await windows.boxOf(x, top)) >= area(display);
      const isFrame = (await focus.topWindowAt(x, centre(display))) !== top;
      return fills && !isFrame && (await windows.visibility(x, top)).unmanaged ? top : undefined;
    });
    return lockers.length > 0 ? 'locked' : undefined;
  }

  async arrange(window: number, arrangement: Arrangement): Promise<void> {
    if (arrangement.kind === 'place') await focus.place(this.x, window, arrangement.box);
    else if (arrangement.kind === 'minimize') await focus.iconify(this.x, window);
    else if (arrangement.kind === 'close') await focus.askToClose(this.x, window);
    else this.x.client.MapWindow(window);
  }

  async send(events: readonly RawEvent[], needed?: number): Promise<boolean> {
    const { client, root } = this.x;
    const xtest = await this.x.extension('xtest');
    // XTest presses physical buttons, which a left-handed person has swapped.
    const hasButtons = events.some(({ kind }) => kind === 'button' || kind === 'wheel');
    const buttons = hasButtons ? await this.x.request<number[]>((done) => client.GetPointerMapping(done)) : [];
    for (const event of events) if (event.kind === 'character') await this.keys.lendKey(event.character);
    // No other program gets a turn between the look at the focus and the keys, so none can take the focus there.
    client.GrabServer();
    try {
      if (needed !== undefined && (await this.focus()) !== needed) return false;
      for (const event of events) {
        const { x, y } = event.kind === 'move' ? event.to : { x: 0, y: 0 };
        for (const { name, detail } of coreEvents(event, (character) => this.keys.keyCodeFor(character)))
          xtest.FakeInput(xtest[name], name.startsWith('Button') ? buttons.indexOf(detail) + 1 : detail, 0, root, x, y);
      }
    } finally {
      client.UngrabServer();
    }
    // The pace must count from when the server has them: FreeRDP drops a key that it stamps as pressed again at once.
    await this.roundTrip();
    return true;
  }

  private async roundTrip(): Promise<void> {
    await this.pointer();
  }
}

/** A window that vanishes while it is looked at is none. */
function orNone(window: Promise<number>): Promise<number> {
  return window.catch((error: unknown) => (isWindowRace(error) ? 0 : Promise.reject(error as Error)));
}

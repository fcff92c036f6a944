import { once } from 'node:events';
import { Worker } from 'node:worker_threads';
import { containsPoint, type Box, type Point } from '../../core/geometry.js';
import type { Arrangement } from '../../core/gesture.js';
import { packageFile } from '../../core/package-file.js';
import * as foreground from '../../platform/win32/foreground.js';
import * as api from '../../platform/win32/input-api.js';
import { monitors, usePhysicalPixels } from '../../platform/win32/monitors.js';
import { isSessionLocked, outranksUs } from '../../platform/win32/rights.js';
import { belongsTo, clientBox, creatorOf } from '../../platform/win32/windows.js';
import type { Device, RawEvent, Touch } from '../device.js';
import { Win32Clipboard } from './clipboard.js';
import { readKeyboard } from './keyboard.js';
import { canPost, Poster } from './poster.js';
import { sendInput } from './send-input.js';

/** The virtual keys of the mouse's buttons and the modifiers. Any other key repeats while it is down, and so is heard. */
const SILENT_WHILE_DOWN = [1, 2, 4, 0x10, 0x11, 0x12, 0x5b, 0x5c];
const WM_APP = 0x8000;

/** Input through SendInput. */
export class Win32Device implements Device {
  readonly clipboard = new Win32Clipboard();
  private readonly poster = new Poster();
  private readonly hooks = {
    shield: new Int32Array(new SharedArrayBuffer(4)),
    thread: new Int32Array(new SharedArrayBuffer(4)),
  };

  constructor() {
    usePhysicalPixels();
  }

  async watch(listener: (touch: Touch) => void): Promise<void> {
    const thread = new Worker(packageFile('dist/input/win32/hook-thread.js'), { workerData: this.hooks });
    await once(thread, 'message');
    // A hook is told where the pointer would have gone, which may be off the screen. It has not always moved yet.
    const isOff = (point: Point): boolean => !this.monitors().some((box) => containsPoint(box, point));
    thread.on('message', (touch: Touch) =>
      listener(touch.kind === 'move' && isOff(touch.to) ? { ...touch, to: this.pointer() } : touch),
    );
  }

  shield(on: boolean): void {
    if (on) api.PostThreadMessageW(this.hooks.thread[0], WM_APP, 0, 0);
    if (Atomics.exchange(this.hooks.shield, 0, Number(on)) === Number(on)) return;
    // Timers otherwise tick every 15 ms, which would be the quickest pace.
    (on ? api.timeBeginPeriod : api.timeEndPeriod)(1);
  }

  idleMs(): number {
    const info = Uint32Array.of(8, 0);
    api.GetLastInputInfo(info);
    // Ticks wrap round, and the last input's may lie a little ahead.
    return Math.max(0, (api.GetTickCount() - info[1]) | 0);
  }

  pointer(): Point {
    const point = { x: 0, y: 0 };
    api.GetCursorPos(point);
    return point;
  }

  isAnythingDown = (): boolean => SILENT_WHILE_DOWN.some((key) => api.GetAsyncKeyState(key) < 0);
  monitors = (): Box[] => monitors().map(({ box }) => box);
  keyboard = readKeyboard;
  focus = (): number => api.GetForegroundWindow();
  windowAt = foreground.topWindowAt;
  belongsTo = belongsTo;
  enabledPart = foreground.enabledPart;
  clientBox = clientBox;
  activate = (window: number): void => foreground.bringToFront(window, () => sendInput([]));
  canPost = canPost;
  post = (window: number, events: readonly RawEvent[]): void => this.poster.post(window, events);

  barrier(window: number): 'locked' | 'elevated' | undefined {
    if (isSessionLocked()) return 'locked';
    return outranksUs(creatorOf(window).pid) ? 'elevated' : undefined;
  }

  arrange(window: number, arrangement: Arrangement): void {
    if (arrangement.kind === 'place') foreground.place(window, arrangement.box);
    else if (arrangement.kind === 'close') foreground.askToClose(window);
    else foreground[arrangement.kind](window);
  }

  send(events: readonly RawEvent[], focus?: number): boolean {
    if (focus !== undefined && this.focus() !== focus) return false;
    sendInput(events);
    return true;
  }
}

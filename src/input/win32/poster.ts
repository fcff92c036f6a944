import type { Point } from '../../core/geometry.js';
import type { Button } from '../../core/gesture.js';
import { GetLastError, MAKELONG } from '../../platform/win32/api.js';
import { controlAt, enabledPart, focusedControl, hasMenuOpen } from '../../platform/win32/foreground.js';
import { PostMessageW } from '../../platform/win32/input-api.js';
import { clientBox } from '../../platform/win32/windows.js';
import type { RawEvent } from '../device.js';
import { KEYS } from '../keys.js';
import { layoutOf, virtualKeyOf } from './keyboard.js';
import { isSideways, wheelDelta } from './send-input.js';

const WM = { KEYDOWN: 0x100, KEYUP: 0x101, CHAR: 0x102, MOUSEMOVE: 0x200, MOUSEWHEEL: 0x20a, MOUSEHWHEEL: 0x20e };
/** A button's release and its double click are the two messages after its press. */
const BUTTONS: Record<Button, { readonly press: number; readonly bit: number }> = {
  left: { press: 0x201, bit: 1 },
  right: { press: 0x204, bit: 2 },
  middle: { press: 0x207, bit: 0x10 },
};
const MODIFIERS = [KEYS.Ctrl, KEYS.Alt, KEYS.Shift, KEYS.Win];
const [EXTENDED, RELEASED] = [1 << 24, 0xc0000000];

const packed = ({ x, y }: Point): number => MAKELONG(x, y);

/** A program asks the real keyboard which modifiers are down, so none can be posted. */
export const canPost = (events: readonly RawEvent[]): boolean =>
  !events.some((event) => event.kind === 'key' && MODIFIERS.includes(event.key));

/** Posts messages to a window's controls. */
export class Poster {
  private pointer: Point = { x: 0, y: 0 };
  private buttons = 0;
  private pressesHere = 0;
  /** Takes the keys while its window is not in front, and the pointer during a drag. */
  private clicked: { readonly window: number; readonly control: number } | undefined;

  post(top: number, events: readonly RawEvent[]): void {
    const window = enabledPart(top);
    for (const event of events) {
      const clicked = this.clicked?.window === window ? this.clicked.control : 0;
      if (event.kind === 'key' || event.kind === 'character')
        this.key(focusedControl(window) || clicked || window, event);
      else this.mouse(window, this.buttons ? clicked : 0, event);
    }
  }

  private key(control: number, event: Extract<RawEvent, { kind: 'key' | 'character' }>): void {
    if (event.kind === 'character') {
      for (const unit of event.character.split('')) post(control, WM.CHAR, unit.charCodeAt(0), 1);
      return;
    }
    const details = 1 + ((event.key & 0xff) << 16) + (event.key > 0xff ? EXTENDED : 0) + (event.down ? 0 : RELEASED);
    post(control, event.down ? WM.KEYDOWN : WM.KEYUP, virtualKeyOf(event.key, layoutOf(control)), details);
  }

  private mouse(window: number, captor: number, event: Exclude<RawEvent, { kind: 'key' | 'character' }>): void {
    if (event.kind === 'move') [this.pointer, this.pressesHere] = [event.to, 0];
    const control = captor || controlAt(window, this.pointer);
    if (event.kind === 'wheel') {
      const message = isSideways(event.direction) ? WM.MOUSEHWHEEL : WM.MOUSEWHEEL;
      return post(control, message, packed({ x: 0, y: wheelDelta(event.direction) }), packed(this.pointer));
    }
    let message = WM.MOUSEMOVE;
    if (event.kind === 'button') {
      const { press, bit } = BUTTONS[event.button];
      this.buttons = event.down ? this.buttons | bit : this.buttons & ~bit;
      if (event.down) this.clicked = { window, control };
      message = !event.down ? press + 1 : ++this.pressesHere === 2 ? press + 2 : press;
    }
    // An open menu takes all of its thread's mouse messages, and reads their points as the desktop's.
    const origin = hasMenuOpen(window) ? { x: 0, y: 0 } : clientBox(control);
    post(control, message, this.buttons, packed({ x: this.pointer.x - origin.x, y: this.pointer.y - origin.y }));
  }
}

function post(...message: Parameters<typeof PostMessageW>): void {
  if (!PostMessageW(...message)) throw new Error(`Windows refused a message (error ${GetLastError()})`);
}

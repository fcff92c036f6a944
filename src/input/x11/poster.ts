import { centre, type Point } from '../../core/geometry.js';
import type { Connection } from '../../platform/x11/connection.js';
import { windowsAt } from '../../platform/x11/focus.js';
import { EVENT_MASK } from '../../platform/x11/protocol.js';
import { boxOf } from '../../platform/x11/windows.js';
import type { RawEvent } from '../device.js';
import { ALT_GR, KEYS } from '../keys.js';
import { coreEvents, type CoreEvent } from './core-events.js';

/** The bit that each modifier sets in an event's state, as desktops have them. */
const MODIFIER_BITS = new Map([
  [KEYS.Shift, 1],
  [KEYS.Ctrl, 4],
  [KEYS.Alt, 8],
  [KEYS.Win, 64],
  [ALT_GR, 128],
]);

const CURRENT_TIME = 0;
/** Any other will do. A key that is released and pressed at one time is taken to be held, and FreeRDP then types it once. */
const RELEASE_TIME = 1;

/** Hands events straight to a window. They carry their own pointer and modifiers, which this keeps track of. */
export class Poster {
  private state = 0;
  private pointer: { readonly window: number; readonly at: Point } | undefined;

  constructor(private readonly x: Connection) {}

  async post(window: number, events: readonly RawEvent[]): Promise<void> {
    const { x } = this;
    for (const event of events) {
      if (event.kind === 'move') this.pointer = { window, at: event.to };
      const at = this.pointer?.window === window ? this.pointer.at : centre(await boxOf(x, window));
      const wid = event.kind === 'key' ? window : ((await windowsAt(x, at, window)).at(-1) ?? window);
      const origin = await boxOf(x, wid);
      const place = { root: x.root, wid, rootx: at.x, rooty: at.y, x: at.x - origin.x, y: at.y - origin.y };
      for (const each of coreEvents(event, () => 0)) {
        const time = each.name === 'KeyRelease' ? RELEASE_TIME : CURRENT_TIME;
        const fields = { ...place, time, name: each.name, keycode: each.detail, buttons: this.state, sameScreen: 1 };
        x.client.SendEvent(wid, 1, EVENT_MASK[each.name], fields);
        const bit = event.kind === 'key' ? (MODIFIER_BITS.get(event.key) ?? 0) : buttonBit(each);
        this.state = each.name.endsWith('Press') ? this.state | bit : this.state & ~bit;
      }
    }
  }
}

const buttonBit = ({ detail }: CoreEvent): number => (detail >= 1 && detail <= 5 ? 0x80 << detail : 0);

import type { RawEvent } from '../device.js';
import { keyCodeOf } from './keyboard.js';

export interface CoreEvent {
  readonly name: 'KeyPress' | 'KeyRelease' | 'ButtonPress' | 'ButtonRelease' | 'MotionNotify';
  /** The key code or the button. */
  readonly detail: number;
}

const BUTTONS = { left: 1, middle: 2, right: 3 };
/** A notch of the wheel is a click of a further button. */
const WHEEL_BUTTONS = { up: 4, down: 5, left: 6, right: 7 };

const pressOf = (device: 'Key' | 'Button', detail: number, down: boolean): CoreEvent => ({
  name: `${device}${down ? 'Press' : 'Release'}`,
  detail,
});

export function coreEvents(event: RawEvent, keyCodeFor: (character: string) => number): CoreEvent[] {
  switch (event.kind) {
    case 'move':
      return [{ name: 'MotionNotify', detail: 0 }];
    case 'key':
      return [pressOf('Key', keyCodeOf(event.key), event.down)];
    case 'button':
      return [pressOf('Button', BUTTONS[event.button], event.down)];
    case 'character':
      return [true, false].map((down) => pressOf('Key', keyCodeFor(event.character), down));
    case 'wheel':
      return [true, false].map((down) => pressOf('Button', WHEEL_BUTTONS[event.direction], down));
  }
}

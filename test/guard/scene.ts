import type { Desktop, WindowInfo } from '../../src/capture/desktop.js';
import type { Frame } from '../../src/core/frame.js';
import type { Gesture } from '../../src/core/gesture.js';
import type { Hands } from '../../src/input/hands.js';
import type { Obstacle } from '../../src/input/manner.js';
import { Session, type SessionOptions } from '../../src/tools/session.js';
import { Page } from '../drawing/page.js';

const form = () =>
  new Page(480, 240)
    .text(20, 40, 'Name')
    .field(90, 20, 300, 30)
    .text(20, 120, 'Help')
    .text(160, 120, 'Delete')
    .text(20, 200, 'Price 12.50 (net)');
const chat = () =>
  new Page(480, 240)
    .text(20, 120, 'Help')
    .text(160, 120, 'Send')
    .field(90, 20, 300, 30)
    .text(104, 41, 'Type a message', '#555');
const lock = () => new Page(480, 240).text(20, 120, 'Help').text(20, 60, 'Press Ctrl+Alt+Delete to unlock.');

/** Each page without and with a caret in its field. */
const FRAMES = Object.fromEntries(
  await Promise.all(
    Object.entries({ form, chat, lock }).map(async ([name, draw]) => [
      name,
      [await draw().frame(), await draw().fill(96, 25, 1, 20, '#000').frame()],
    ]),
  ),
) as Record<'form' | 'chat' | 'lock', Frame[]>;

/** A remote desktop of drawn pages, and hands that only note what reaches them. */
export class Scene {
  page: keyof typeof FRAMES = 'form';
  state: WindowInfo['state'] = 'normal';
  personAt = 0;
  barrier: Obstacle | undefined;
  hasFocus = false;
  /** In place of the page. */
  picture: (() => Frame) | undefined;
  onCall: (name: string, gesture?: Gesture) => void = () => undefined;
  readonly delivered: Gesture[] = [];
  readonly session: Session;
  private captures = 0;

  constructor(options: SessionOptions) {
    this.session = new Session(options, 'many calls', { desktop: this.desktop, hands: this.hands });
  }

  private readonly desktop: Desktop = {
    kind: 'x11',
    windows: async () => [
      {
        id: '7',
        title: 'Desk',
        process: 'xfreerdp',
        pid: 0,
        className: '',
        box: { x: 0, y: 0, width: 480, height: 240 },
        state: this.state,
        client: 'FreeRDP',
      },
    ],
    monitors: async () => [{ box: { x: 0, y: 0, width: 1000, height: 1000 }, primary: true, scale: 1 }],
    capture: async () => {
      if (this.state !== 'normal') throw (await import('../../src/capture/window-state.js')).stateError(this.state);
      return this.picture?.() ?? FRAMES[this.page][this.captures++ % 2];
    },
    close: async () => undefined,
  };

  private readonly hands = {
    close: () => undefined,
    call: async (name: string, _recipient: unknown, gesture?: Gesture) => {
      this.onCall(name, gesture);
      if (name === 'borrow' || name === 'giveBack') this.hasFocus = name === 'borrow';
      if (name === 'presence') return { touchedAt: this.personAt, touchedWindowAt: this.personAt, earlierInputAt: 0 };
      if (name === 'vet') return this.barrier && { obstacle: this.barrier };
      if (name === 'deliver' && gesture)
        return this.delivered.push(gesture) && { sent: gesture.kind === 'type' ? gesture.text.length : 1 };
      return name === 'giveBack' || name === 'lendClipboard' || undefined;
    },
  } as Hands;
}

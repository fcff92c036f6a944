import type { Box } from '../../core/geometry.js';
import { MAKELONG, MapWindowPoints } from '../../platform/win32/api.js';
import type { Conversation } from '../../platform/win32/conversation.js';
import { parentOf } from '../../platform/win32/foreground.js';
import { stretchOf } from '../../platform/win32/monitors.js';
import { clientBox, controlIdOf, readBox, styleOf } from '../../platform/win32/windows.js';

const [WM_GETTEXT, WM_GETTEXTLENGTH, WM_COMMAND] = [0xd, 0xe, 0x111];
/** How much is read of a name that goes into a key, whatever the limits of the read. */
export const ITEM_CHARACTERS = 1024;

/** Where a 64-bit structure has the pointer to its text, which the room for that text follows. */
interface TextField {
  readonly pszText: number;
}

/** One window of another program, and the ways to ask it things. */
export class Peer {
  readonly style: number;
  private clientArea: Box | undefined;
  private stretch: number | undefined;

  constructor(
    readonly talk: Conversation,
    readonly window: number,
    private readonly mostCharacters: number,
  ) {
    this.style = styleOf(window);
  }

  other = (window: number): Peer => new Peer(this.talk, window, this.mostCharacters);
  has = (styles: number): boolean => (this.style & styles) !== 0;

  send(message: number, wParam?: number, lParam?: number | Buffer): number {
    return this.talk.send(this.window, message, wParam, lParam);
  }

  exchange(message: number, wParam: number, struct: Buffer): number {
    return this.talk.exchange(this.window, message, wParam, struct);
  }

  /** Tells the parent what the control would have. It is posted, since the program may answer with a dialog. */
  notify(code: number, id = controlIdOf(this.window)): void {
    this.talk.post(parentOf(this.window), WM_COMMAND, MAKELONG(id, code), this.window);
  }

  text(mostCharacters = this.mostCharacters): string {
    const room = Math.min(this.send(WM_GETTEXTLENGTH), mostCharacters) + 1;
    const text = Buffer.alloc(2 * room);
    return text.toString('utf16le', 0, 2 * this.send(WM_GETTEXT, room, text));
  }

  /** For a message that takes a structure with a pointer to text, and fills both. */
  textIn(message: number, wParam: number, struct: Buffer, { pszText }: TextField): string {
    struct.writeBigUInt64LE(BigInt(this.talk.textAddress), pszText);
    struct.writeInt32LE(ITEM_CHARACTERS, pszText + 8);
    this.exchange(message, wParam, struct);
    return this.talk.sharedText(ITEM_CHARACTERS);
  }

  /** For a message that fills a RECT, in which `rect` may hold a question. */
  boxFrom(message: number, wParam: number, rect = Buffer.alloc(16)): Box | undefined {
    return this.exchange(message, wParam, rect) ? this.onDesktop(rect) : undefined;
  }

  get client(): Box {
    return (this.clientArea ??= clientBox(this.window));
  }

  /** A program that is unaware of DPI answers in its own, larger, pixels. A right-to-left one counts from the right. */
  onDesktop(bytes: Buffer): Box {
    const stretch = (this.stretch ??= stretchOf(this.window));
    const [left, top, right, bottom] = [0, 4, 8, 12].map((at) => Math.round(bytes.readInt32LE(at) * stretch));
    return readBox((rect) => MapWindowPoints(this.window, 0, Object.assign(rect, { left, top, right, bottom }), 2));
  }
}

/** A structure that starts with these 32-bit fields, and is zero after them. */
export function struct(...fields: number[]): Buffer<ArrayBuffer> {
  const bytes = Buffer.alloc(96);
  fields.forEach((field, index) => bytes.writeInt32LE(field, 4 * index));
  return bytes;
}

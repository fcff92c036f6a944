import type { Socket } from 'node:net';

// Requests and replies as the `x11` package spells them.

/** Returning true tells the package that an error has been handled. */
export type Callback<T> = (error: Error | null | undefined, reply: T) => boolean;

export const EVENT_MASK = {
  KeyPress: 1,
  KeyRelease: 2,
  ButtonPress: 4,
  ButtonRelease: 8,
  MotionNotify: 0x40,
  Exposure: 0x8000,
  StructureNotify: 0x20000,
  SubstructureNotify: 0x80000,
  SubstructureRedirect: 0x100000,
} as const;

export interface XEvent {
  readonly name: string;
  readonly wid: number;
  /** Of a ClientMessage. */
  readonly data?: readonly number[];
}

/** An event of XInput 2 that says which device it came from. */
export interface RawDeviceEvent extends XEvent {
  readonly deviceId: number;
  readonly sourceId: number;
  /** The key code or the button. */
  readonly detail: number;
}

export interface SelectionEvent extends XEvent {
  readonly time: number;
  readonly requestor: number;
  readonly selection: number;
  readonly target: number;
  readonly property: number;
}

export interface Property {
  readonly type: number;
  readonly format: number;
  readonly data: Buffer;
}

export interface InputDevice {
  readonly deviceId: number;
  readonly use: number;
  readonly name: string;
}

export interface Setup {
  readonly screen: readonly { readonly root: number }[];
  /** The bits of a resource id that a client chooses; the others name the client. */
  readonly resource_mask: number;
}

export interface Geometry {
  readonly width: number;
  readonly height: number;
}

export interface Attributes {
  readonly klass: number;
  readonly mapState: number;
  readonly overrideRedirect: number;
}

export interface Image {
  readonly depth: number;
  readonly data: Buffer;
}

export interface Extensions {
  composite: { RedirectWindow(window: number, update: number): void };
  res: {
    QueryClientIds(specs: { client: number; mask: number }[], done: Callback<{ value: number[] }[]>): void;
  };
  'screen-saver': { QueryInfo(root: number, done: Callback<{ idle: number }>): void };
  xinput: {
    readonly majorOpcode: number;
    XIQueryDevice(device: number, done: Callback<InputDevice[]>): void;
    XISelectEvents(window: number, masks: { deviceId: number; mask: string[] }): void;
  };
  xkb: { GetState(device: number, done: Callback<{ group: number; lockedMods: number }>): void };
  xtest: Record<'KeyPress' | 'KeyRelease' | 'ButtonPress' | 'ButtonRelease' | 'MotionNotify', number> & {
    FakeInput(type: number, detail: number, delay: 0, root: number, x: number, y: number): void;
  };
  xinerama: { QueryScreens(done: Callback<{ x: number; y: number; width: number; height: number }[]>): void };
}

export interface Client {
  readonly stream: Socket;
  readonly screenNum: number | string;
  atoms: Record<string, number>;
  on(name: 'event', listener: (event: XEvent) => void): void;
  on(name: 'error', listener: (error: Error) => void): void;
  off(name: 'event', listener: (event: XEvent) => void): void;
  require<Name extends keyof Extensions>(name: Name, done: Callback<Extensions[Name]>): void;
  InternAtom(onlyIfExists: boolean, name: string, done: Callback<number>): void;
  GetProperty(
    remove: 0,
    window: number,
    name: number,
    type: 0,
    offset: number,
    length: number,
    done: Callback<Property>,
  ): void;
  GetGeometry(window: number, done: Callback<Geometry>): void;
  GetWindowAttributes(window: number, done: Callback<Attributes>): void;
  ChangeWindowAttributes(window: number, values: { eventMask: number }): void;
  QueryTree(window: number, done: Callback<{ parent: number; children: number[] }>): void;
  TranslateCoordinates(
    from: number,
    to: number,
    x: number,
    y: number,
    done: Callback<{ destX: number; destY: number; child: number }>,
  ): void;
  GetImage(
    format: number,
    window: number,
    x: number,
    y: number,
    width: number,
    height: number,
    planes: number,
    done: Callback<Image>,
  ): void;
  AllocID(): number;
  CreateWindow(id: number, parent: number, x: 0, y: 0, width: 1, height: 1): void;
  MapWindow(window: number): void;
  RaiseWindow(window: number): void;
  GrabServer(): void;
  UngrabServer(): void;
  GetInputFocus(done: Callback<{ focus: number }>): void;
  SetInputFocus(window: number, revertTo: number): void;
  QueryPointer(root: number, done: Callback<{ rootX: number; rootY: number; keyMask: number }>): void;
  QueryKeymap(done: Callback<Buffer>): void;
  GetPointerMapping(done: Callback<number[]>): void;
  GetKeyboardMapping(first: number, count: number, done: Callback<number[][]>): void;
  ChangeKeyboardMapping(first: number, symbolsEach: number, symbols: number[]): void;
  ChangeProperty(mode: number, window: number, name: number, type: number, format: number, data: Buffer): void;
  GetSelectionOwner(selection: number, done: Callback<number>): void;
  SetSelectionOwner(owner: number, selection: number): void;
  ConvertSelection(requestor: number, selection: number, target: number, property: number): void;
  SendEvent(to: number, propagate: 0 | 1, eventMask: number, event: { name: string } & Record<string, unknown>): void;
  /** What an extension's request is written with. */
  seq_num: number;
  readonly replies: Record<number, [parse: (reply: Buffer) => unknown, done: Callback<never>]>;
  readonly pack_stream: { put(request: Buffer): void; submit(expectsReply: boolean): void };
  SendClientMessage(to: number, about: number, type: number, format: 32, data: number[], eventMask: number): void;
}

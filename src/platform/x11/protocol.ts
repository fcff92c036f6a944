import type { Socket } from 'node:net';

// Requests and replies as the `x11` package spells them.

/** Returning true tells the package that an error has been handled. */
export type Callback<T> = (error: Error | null | undefined, reply: T) => boolean;

export const EVENT_MASK = { Exposure: 0x8000, StructureNotify: 0x20000, SubstructureNotify: 0x80000 } as const;

export interface XEvent {
  readonly name: string;
  readonly wid: number;
  /** Of a ClientMessage. */
  readonly data?: readonly number[];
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
    done: Callback<{ data: Buffer }>,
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
    done: Callback<{ destX: number; destY: number }>,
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
  SendClientMessage(to: number, about: number, type: number, format: 32, data: number[], eventMask: number): void;
}

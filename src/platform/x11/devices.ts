import x11 from 'x11';
import type { Point } from '../../core/geometry.js';
import type { Connection } from './connection.js';
import type { InputDevice, RawDeviceEvent } from './protocol.js';

const ALL_DEVICES = 0;
const SLAVE_KEYBOARD = 4;
const XI_GRAB_DEVICE = 51;
const XI_UNGRAB_DEVICE = 52;
const ASYNCHRONOUS = 1;
const RAW_KEY_EVENTS = (1 << 13) | (1 << 14);
const CORE_KEYBOARD = 0x100;
const CAPS_LOCK = 2;
const BUTTONS = 0x1f00;
const FIRST_KEY_CODE = 8;
const UNICODE_SYMBOLS = 0x1000000;

const isFake = ({ name }: InputDevice): boolean => name.includes('XTEST');

async function devices(x: Connection): Promise<InputDevice[]> {
  const xinput = await x.extension('xinput');
  return x.request((done) => xinput.XIQueryDevice(ALL_DEVICES, done));
}

/** Reports what real keyboards and pointers do, whoever has the focus or a grab. Input from XTest is left out. */
export async function watchRealDevices(x: Connection, listener: (event: RawDeviceEvent) => void): Promise<void> {
  const fakes = (await devices(x)).filter(isFake).map(({ deviceId }) => deviceId);
  x.client.on('event', (each) => {
    const event = each as RawDeviceEvent;
    // Every event comes twice: from the device, and from the master device that it moves.
    if (event.name.startsWith('XIRaw') && event.deviceId === event.sourceId && !fakes.includes(event.sourceId))
      listener(event);
  });
  const mask = ['RawKeyPress', 'RawKeyRelease', 'RawButtonPress', 'RawMotion'];
  (await x.extension('xinput')).XISelectEvents(x.root, { deviceId: ALL_DEVICES, mask });
}

/** Cuts the real keyboards off from every window, until the function that it gives is called or the connection ends. */
export async function detachKeyboards(x: Connection): Promise<() => void> {
  const { majorOpcode } = await x.extension('xinput');
  // The package has neither of these two requests.
  const send = (minorOpcode: number, body: Buffer, expectsReply: boolean): void => {
    x.client.pack_stream.put(Buffer.concat([Buffer.from([majorOpcode, minorOpcode, 1 + body.length / 4, 0]), body]));
    x.client.pack_stream.submit(expectsReply);
  };
  const keyboards = (await devices(x)).filter((device) => device.use === SLAVE_KEYBOARD && !isFake(device));
  for (const { deviceId } of keyboards) {
    const body = Buffer.alloc(24);
    body.writeUInt32LE(x.root, 0);
    body.writeUInt16LE(deviceId, 12);
    body.fill(ASYNCHRONOUS, 14, 16);
    // One word of event mask. Whoever grabs a device hears only what the grab asks for.
    body.writeUInt16LE(1, 18);
    body.writeUInt32LE(RAW_KEY_EVENTS, 20);
    await x.request((done) => {
      x.client.replies[++x.client.seq_num] = [() => undefined, done];
      send(XI_GRAB_DEVICE, body, true);
    });
  }
  return () => {
    for (const { deviceId } of keyboards) {
      const body = Buffer.alloc(8);
      body.writeUInt16LE(deviceId, 4);
      x.client.seq_num++;
      send(XI_UNGRAB_DEVICE, body, false);
    }
  };
}

export async function pointerState(x: Connection): Promise<Point & { readonly isPressed: boolean }> {
  const { rootX, rootY, keyMask } = await x.request<Record<'rootX' | 'rootY' | 'keyMask', number>>((done) =>
    x.client.QueryPointer(x.root, done),
  );
  return { x: rootX, y: rootY, isPressed: (keyMask & BUTTONS) !== 0 };
}

export async function isAnyKeyDown(x: Connection): Promise<boolean> {
  return (await x.request<Buffer>((done) => x.client.QueryKeymap(done))).some((bits) => bits !== 0);
}

/** Since the last input of any kind, XTest's included. */
export async function idleMs(x: Connection): Promise<number> {
  const saver = await x.extension('screen-saver');
  return (await x.request<{ idle: number }>((done) => saver.QueryInfo(x.root, done))).idle;
}

/** `group` counts the installed layouts from 0. */
export async function keyboardState(x: Connection): Promise<{ group: number; capsLock: boolean }> {
  const xkb = await x.extension('xkb');
  const { group, lockedMods } = await x.request<{ group: number; lockedMods: number }>((done) =>
    xkb.GetState(CORE_KEYBOARD, done),
  );
  return { group, capsLock: (lockedMods & CAPS_LOCK) !== 0 };
}

/** The symbols of each key code. */
export async function keySymbols(x: Connection): Promise<Map<number, number[]>> {
  const rows = await x.request<number[][]>((done) =>
    x.client.GetKeyboardMapping(FIRST_KEY_CODE, 256 - FIRST_KEY_CODE, done),
  );
  return new Map(rows.map((symbols, index) => [FIRST_KEY_CODE + index, symbols]));
}

const CHARACTERS = new Map(
  Object.values(x11.keySyms).flatMap(({ code, description }) => {
    const character = /^\((.)\) /u.exec(description ?? '')?.[1];
    return character === undefined ? [] : [[code, character] as const];
  }),
);

export const symbolNamed = (name: string): number => x11.keySyms[`XK_${name}`].code;

export function characterOf(symbol: number): string | undefined {
  return symbol >>> 24 === 1 ? String.fromCodePoint(symbol - UNICODE_SYMBOLS) : CHARACTERS.get(symbol);
}

export function symbolOf(character: string): number {
  const code = character.codePointAt(0) ?? 0;
  return code < 0x100 ? code : UNICODE_SYMBOLS + code;
}

import { once } from 'node:events';
import { connect } from 'node:net';
import { setTimeout as sleep } from 'node:timers/promises';
import type { Display } from './display.js';

const KEYSYMS: Record<string, number | undefined> = { Ctrl: 0xffe3, Alt: 0xffe9, Shift: 0xffe1, Enter: 0xff0d };

export interface Person {
  /** Presses the keys in order, and releases them in reverse. */
  press(...keys: string[]): void;
  type(text: string, paceMs?: number): Promise<void>;
  moveTo(x: number, y: number): void;
  click(x: number, y: number): void;
}

/** Somebody at the display. Over VNC their input comes from a device of its own, as a real keyboard's does, and not from XTest. */
export async function seatPerson({ lab, vncSocket }: Display): Promise<Person> {
  const socket = connect(vncSocket ?? '');
  lab.onStop(() => Promise.resolve(socket.destroy()));
  // The version, no security, and a shared desktop: each in answer to the server.
  for (const answer of ['RFB 003.008\n', '\x01', '\x01']) {
    await once(socket, 'data');
    socket.write(answer);
  }
  await once(socket, 'data');
  socket.resume().on('error', () => undefined);

  const key = (name: string, down: number): void => {
    const message = Buffer.from([4, down, 0, 0, 0, 0, 0, 0]);
    message.writeUInt32BE(KEYSYMS[name] ?? name.charCodeAt(0), 4);
    socket.write(message);
  };
  const pointer = (buttons: number, x: number, y: number): void =>
    void socket.write(Buffer.from([5, buttons, x >> 8, x & 255, y >> 8, y & 255]));
  const press = (...keys: string[]): void => {
    for (const name of keys) key(name, 1);
    for (const name of keys.toReversed()) key(name, 0);
  };
  return {
    press,
    async type(text, paceMs = 40) {
      for (const character of text) await sleep(paceMs).then(() => press(character));
    },
    moveTo: (x, y) => pointer(0, x, y),
    click: (x, y) => [0, 1, 0].forEach((buttons) => pointer(buttons, x, y)),
  };
}

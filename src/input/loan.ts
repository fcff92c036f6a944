import { setTimeout as sleep } from 'node:timers/promises';
import type { Point } from '../core/geometry.js';
import type { Device } from './device.js';
import type { Recipient } from './manner.js';

const FOCUS_LIMIT_MS = 1500;
const POLL_MS = 4;

export async function isPartOf(device: Device, other: number, { window, withPopups }: Recipient): Promise<boolean> {
  return other === window || (withPopups && other !== 0 && (await device.belongsTo(other, window)));
}

/** Asks for the focus, and says whether it came before time ran out or `goOn` failed. */
export async function moveFocus(device: Device, window: number, goOn = (): boolean => true): Promise<boolean> {
  const end = performance.now() + FOCUS_LIMIT_MS;
  await device.activate(window);
  while (!(await device.belongsTo(await device.focus(), window))) {
    if (performance.now() > end || !goOn()) return false;
    await sleep(POLL_MS);
  }
  return true;
}

/** The person's focus and pointer, while we have them. Until they are given back, the person's keys reach no window. */
export class Loan {
  /** Where the pointer goes back to; nowhere when a hover has left it on purpose, or the person has moved it. */
  pointer: Point | undefined;
  /** The window that we last brought to the front. */
  private taker = 0;

  private constructor(
    private readonly device: Device,
    private lender: number,
  ) {}

  static async open(device: Device): Promise<Loan> {
    await device.shield(true);
    return new Loan(device, await device.focus());
  }

  /** Whether the recipient now has the keyboard. */
  async bringUp(recipient: Recipient, goOn: () => boolean): Promise<boolean> {
    const hasFocus = async (): Promise<boolean> => isPartOf(this.device, await this.device.focus(), recipient);
    if (await hasFocus()) return true;
    this.taker = recipient.window;
    if (!(await moveFocus(this.device, recipient.window, goOn))) return false;
    await sleep(recipient.wakeMs);
    await this.device.shield(true);
    return hasFocus();
  }

  /** Leaves the focus where it is now when the loan ends. */
  async keepFocus(): Promise<void> {
    this.lender = await this.device.focus();
    this.taker = 0;
  }

  /** The focus stays where it is if the person has clicked it there. */
  async end(personChose: boolean): Promise<void> {
    const { device, lender } = this;
    try {
      if (this.pointer) await device.send([{ kind: 'move', to: this.pointer }]);
      if (this.taker !== 0 && lender !== 0 && !personChose && (await device.focus()) !== lender)
        await moveFocus(device, lender);
    } finally {
      await device.shield(false);
    }
  }
}

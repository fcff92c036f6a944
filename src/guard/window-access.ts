import type { WindowInfo } from '../capture/desktop.js';
import type { Arrangement } from '../core/gesture.js';
import { world } from '../core/world.js';
import type { Courier } from './courier.js';
import { irreversible, type Terms } from './judge.js';
import { commandFor, start } from './launch.js';

/** The part of the chain for what is done to a window as a whole. */
export class WindowAccess {
  constructor(private readonly courier: Courier) {}

  async focus(window: WindowInfo): Promise<void> {
    await this.courier.admit(window, 'navigate');
    this.courier.announce({ input: 'focus' }, window);
    await this.courier.borrow(window, true);
    this.courier.tally.layer = 'window';
  }

  async arrange(window: WindowInfo, arrangement: Arrangement, { commit }: Terms): Promise<void> {
    await this.courier.admit(window, arrangement.kind === 'restore' ? 'navigate' : 'all');
    if (arrangement.kind === 'close' && !commit) throw irreversible('closing a window may lose what is unsaved in it');
    await this.courier.rest();
    this.courier.announce({ input: arrangement.kind }, window);
    this.courier.tally.layer = 'window';
    await this.courier.hands.call('arrange', Number(window.id), arrangement);
  }

  /** Gives the id of the process. */
  async launch(alias: string, values: ReadonlyMap<string, string>): Promise<number | undefined> {
    this.courier.permit('all');
    const command = commandFor(this.courier.permissions.policy, alias, values);
    await this.courier.awaitPause();
    this.courier.announce({ input: `launch ${command[0]}` });
    const pid = await world().send(
      { does: `launch ${alias.toLowerCase()}`, text: [...values.values()].join(' ') },
      () => start(command),
    );
    this.courier.tally.layer = 'window';
    return pid;
  }

  /** If the window that `open` brings up takes the focus, gives it back. */
  async withoutTakingFocus(open: () => Promise<WindowInfo | undefined>): Promise<WindowInfo | undefined> {
    await this.courier.rest();
    const { hands } = this.courier;
    const before = await hands.call('focus');
    const window = await open();
    if (window) await hands.call('returnFocus', Number(window.id), before);
    return window;
  }
}

import { mkdirSync, rmSync, writeFileSync } from 'node:fs';
import { onTestFinished } from 'vitest';
import { configPath } from '../../src/core/folders.js';
import { resume } from '../../src/guard/stop.js';
import type { SessionOptions } from '../../src/tools/session.js';
import { Page } from '../drawing/page.js';
import { control, Program } from '../native/program.js';

/** A native form whose Save button keeps what was entered, and says so unless it is told to keep quiet. */
export class OrderBook extends Program {
  readonly saved: string[] = [];
  isQuiet = false;

  constructor(options?: SessionOptions) {
    super(
      [
        control('edit', 'Customer', [130, 20, 200, 24], { id: 'who', value: '', can: ['set'] }),
        control('edit', 'PIN', [130, 60, 200, 24], { id: '1002', can: ['set'], states: ['password'] }),
        control('button', 'Save', [20, 100, 120, 24], { id: '1003', can: ['invoke'] }),
        control('text', 'Ready', [20, 140, 400, 24]),
      ],
      options,
    );
    const [who, pin, , status] = this.controls;
    this.onOperate = (operated) => {
      if (operated === pin) [this.pin, pin.value] = [pin.value, undefined];
      if (operated.name !== 'Save') return;
      this.saved.push([who.value, this.pin].join(' ').trim());
      if (this.isQuiet) return;
      status.name = `Order ${this.saved.length} stored for Priya Raman ${this.pin ?? ''}`.trim();
      this.page = new Page(640, 400).text(22, 158, status.name);
    };
    onTestFinished(() => this.session.close().then(resume));
  }

  private pin: string | undefined;
}

/** Makes this the owner's only file of actions. */
export function defineActions(toml: string): void {
  rmSync(configPath('apps'), { recursive: true, force: true });
  mkdirSync(configPath('apps'));
  writeFileSync(configPath('apps', 'mine.toml'), toml);
}

import { setImmediate as nextTurn } from 'node:timers/promises';
import koffi from 'koffi';
import { afterAll, onTestFinished } from 'vitest';
import type { ControlSource, Limits } from '../../src/controls/source.js';
import type { Control, ControlQuery, ControlTree, Operation } from '../../src/core/control.js';
import { packageFile } from '../../src/core/package-file.js';
import { KillableChild } from '../../src/platform/killable.js';
import { library, RtlMoveMemory } from '../../src/platform/win32/api.js';
import { CreateWindowExW, DefWindowProcW, DestroyWindow, PeekMessageW, RegisterClassW } from './test-window.js';

export const user32 = library('user32.dll');
export const send = user32('intptr_t SendMessageW(HANDLE, uint, intptr_t, intptr_t)');
export const sendText = user32('intptr_t SendMessageW(HANDLE, uint, intptr_t, str16)');
const sendBytes = user32('intptr_t SendMessageW(HANDLE, uint, intptr_t, void *)');
const MsgWaitForMultipleObjects = user32('uint MsgWaitForMultipleObjects(uint, void *, int, uint, uint)');
// koffi unloads a library once nothing refers to it, and the code of its controls would go with it.
for (const name of ['comctl32.dll', 'msftedit.dll']) library('kernel32.dll')('HANDLE LoadLibraryW(str16)')(name);
library('comctl32.dll')('int InitCommonControlsEx(void *)')(Uint32Array.of(8, 0x3fff));

const [WM_NOTIFY, WM_COMMAND, WM_HSCROLL, WM_INITMENUPOPUP, WM_MENUCOMMAND] = [0x4e, 0x111, 0x114, 0x117, 0x126];
const [FRAMED, VISIBLE_CHILD, QS_SENDMESSAGE] = [0x10cf0000, 0x50000000, 0x40];
const LIMITS: Limits = { mostControls: 500, ms: 30_000, mostCharacters: 200 };

const host = new KillableChild<{ [Call in keyof ControlSource]: ControlSource[Call] }>(
  packageFile('test/win32/controls-host.js'),
  60_000,
);
afterAll(() => host.close());

/** Answers the messages that another process sends within the next few milliseconds. */
export function answerMessages(): void {
  MsgWaitForMultipleObjects(0, null, 0, 2, QS_SENDMESSAGE);
  PeekMessageW(Buffer.alloc(48), 0, 0, 0, 0);
}

/** Sends a structure, given as 32-bit fields by their offsets, with a pointer to `text` at `textAt`. */
export function sendItem(to: number, message: number, wParam: number, fields: object, textAt: number, text: string) {
  const [item, characters] = [Buffer.alloc(96), Buffer.from(`${text}\0`, 'utf16le')];
  const copy = koffi.alloc('uint8', characters.length);
  RtlMoveMemory(copy, characters, characters.length);
  for (const [at, value] of Object.entries(fields)) {
    if (typeof value === 'bigint') item.writeBigInt64LE(value, Number(at));
    else item.writeInt32LE(value, Number(at));
  }
  item.writeBigUInt64LE(copy, textAt);
  const result = sendBytes(to, message, wParam, item);
  koffi.free(copy);
  return result;
}

const rigs = new Map<number, Rig>();
const procedure = koffi.register((window: number, message: number, wParam: number, lParam: number) => {
  rigs.get(window)?.hear(message, Number(wParam), Number(lParam));
  return DefWindowProcW(window, message, wParam, lParam);
}, 'WNDPROC *');

/** A window to put the system's controls in, which another process reads and operates. */
export class Rig {
  readonly window: number;
  /** What the program was told, such as `command 7 0` and `notify 7 -551`: a control's id, then the code. */
  readonly heard: string[] = [];
  onHeard: (what: string) => void = () => undefined;
  isHung = false;

  constructor({ title = 'Rig', menu = 0, owner = 0 } = {}) {
    RegisterClassW({ style: 0, procedure, unused: [], name: 'Rig' });
    this.window = CreateWindowExW(0, 'Rig', title, FRAMED, 40, 40, 900, 700, owner, menu, 0, null);
    rigs.set(this.window, this);
    onTestFinished(() => void DestroyWindow(this.window));
  }

  add(kind: string, id: number, text: string, style: number, box: number[], parent = this.window): number {
    return CreateWindowExW(0, kind, text, (VISIBLE_CHILD ^ style) >>> 0, ...box, parent, id, 0, null);
  }

  hear(message: number, wParam: number, lParam: number): void {
    const header = Buffer.alloc(20);
    if (message === WM_NOTIFY) RtlMoveMemory(header, BigInt(lParam), header.length);
    const what = {
      [WM_NOTIFY]: `notify ${wParam} ${header.readInt32LE(16)}`,
      [WM_COMMAND]: `command ${wParam & 0xffff} ${wParam >>> 16}`,
      [WM_HSCROLL]: `scroll ${wParam & 0xffff} ${wParam >>> 16}`,
      [WM_INITMENUPOPUP]: `popup ${lParam}`,
      [WM_MENUCOMMAND]: `position ${wParam}`,
    }[message];
    if (what === undefined) return;
    this.heard.push(what);
    this.onHeard(what);
  }

  read(query: ControlQuery = { kind: 'window' }, limits: Partial<Limits> = {}) {
    return this.answering(host.call('read', this.window, query, { ...LIMITS, ...limits }));
  }

  async tree(query?: ControlQuery, limits?: Partial<Limits>): Promise<ControlTree> {
    const tree = await this.read(query, limits);
    if (!tree) throw new Error('What the query names has gone.');
    return tree;
  }

  async controls(query?: ControlQuery): Promise<readonly Control[]> {
    return (await this.tree(query)).controls;
  }

  items = (of: Control) => this.controls({ kind: 'items', of });

  /** The first control with this name, or else with this id. */
  async get(name: string | number): Promise<Control> {
    const control = (await this.controls()).find((each) => each.name === name || each.id === String(name));
    if (!control) throw new Error(`There is no control ${name}.`);
    return control;
  }

  operate({ key }: Pick<Control, 'key'>, kind: Operation['kind'], text = '') {
    return this.answering(host.call('operate', this.window, key, { kind, text }));
  }

  /** The tests' own loop looks for messages too seldom for a read of hundreds. */
  private async answering<T>(call: Promise<T>): Promise<T> {
    const state = { isSettled: false };
    const answer = call.finally(() => (state.isSettled = true));
    for (; !state.isSettled && !this.isHung; await nextTurn()) answerMessages();
    return answer;
  }
}

/** One line a control, indented by its depth. */
export function outline(controls: readonly Control[]): string[] {
  return controls.map(({ depth, role, name, value, states }) => {
    const words = [role, name, value === undefined ? '' : `=${value}`, ...states.filter((each) => each !== 'focused')];
    return ' '.repeat(depth) + words.filter(Boolean).join(' ');
  });
}

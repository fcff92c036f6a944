import { CloseHandle, GetLastError, OpenProcess, type Out } from './api.js';
import * as api from './controls-api.js';
import { PostMessageW } from './input-api.js';

const SMTO_ABORTIFHUNG = 2;
const [ERROR_ACCESS_DENIED, ERROR_INVALID_WINDOW_HANDLE] = [5, 1400];
const PROCESS_VM_AND_QUERY = 0x8 | 0x10 | 0x20 | 0x1000;
const [MEM_COMMIT_AND_RESERVE, MEM_RELEASE, PAGE_READWRITE] = [0x3000, 0x8000, 4];

/** Room for any of the structures that controls take, which the room for their text follows. */
const STRUCT_BYTES = 256;
/** The longest text that a status bar can report, for it takes no limit. */
const SHARED_CHARACTERS = 0x10000;

/** The time ran out. A message that was waiting may yet be handled. */
export class Unanswered extends Error {}
/** The window has gone, or Windows keeps it or its process's memory from us. Nothing reached it. */
export class Unreachable extends Error {}

/** Messages to the windows of one process, all within one time limit. */
export class Conversation {
  private readonly endsAt: number;
  private readonly cleanups: (() => unknown)[] = [];
  private shared: { readonly process: number; readonly address: number } | undefined;
  private isAnswerOwed = false;

  constructor(
    private readonly pid: number,
    limitMs: number,
  ) {
    this.endsAt = performance.now() + limitMs;
  }

  /** Windows carries a buffer to the other process only for the messages of its oldest controls, below WM_USER. */
  send(window: number, message: number, wParam = 0, lParam: number | Buffer = 0): number {
    const [ms, result]: [number, [number | bigint]] = [this.msLeft(), [0]];
    const answered =
      typeof lParam === 'number'
        ? api.sendNumber(window, message, wParam, lParam, SMTO_ABORTIFHUNG, ms, result)
        : api.sendBuffer(window, message, wParam, lParam, SMTO_ABORTIFHUNG, ms, result);
    if (answered) return Number(result[0]);
    if ([ERROR_ACCESS_DENIED, ERROR_INVALID_WINDOW_HANDLE].includes(GetLastError())) throw new Unreachable();
    this.isAnswerOwed = true;
    throw new Unanswered();
  }

  post(window: number, message: number, wParam: number, lParam: number): void {
    if (!PostMessageW(window, message, wParam, lParam)) throw new Unreachable();
  }

  /** Sends a structure by way of the other process's memory, and fills it with what the control left there. */
  exchange(window: number, message: number, wParam: number, struct: Buffer): number {
    const { process, address } = this.memory();
    // The zeros after the structure empty the text, which a control that has none leaves alone.
    const padded = Buffer.concat([struct], STRUCT_BYTES + 2);
    if (!api.WriteProcessMemory(process, address, padded, padded.length, null)) throw new Unreachable();
    const result = this.send(window, message, wParam, address);
    api.ReadProcessMemory(process, address, struct, struct.length, null);
    return result;
  }

  /** Where, in the other process, a control may put text. */
  get textAddress(): number {
    return this.memory().address + STRUCT_BYTES;
  }

  sharedText(mostCharacters: number): string {
    const text = Buffer.alloc(2 * Math.min(mostCharacters, SHARED_CHARACTERS));
    api.ReadProcessMemory(this.memory().process, this.textAddress, text, text.length, null);
    return text.toString('utf16le').split('\0', 1)[0];
  }

  msLeft(): number {
    const ms = Math.ceil(this.endsAt - performance.now());
    if (ms <= 0) throw new Unanswered();
    return ms;
  }

  onEnd(cleanup: () => unknown): void {
    this.cleanups.unshift(cleanup);
  }

  end(): void {
    for (const cleanup of this.cleanups) cleanup();
  }

  private memory(): { readonly process: number; readonly address: number } {
    if (this.shared) return this.shared;
    const process = OpenProcess(PROCESS_VM_AND_QUERY, 0, this.pid);
    if (!process) throw new Unreachable();
    this.onEnd(() => CloseHandle(process));
    // A 32-bit program lays its structures out otherwise, and would follow a wrong pointer.
    const is32Bit: Out = [0];
    if (!api.IsWow64Process(process, is32Bit) || is32Bit[0]) throw new Unreachable();
    const bytes = STRUCT_BYTES + 2 * SHARED_CHARACTERS;
    const address = api.VirtualAllocEx(process, 0, bytes, MEM_COMMIT_AND_RESERVE, PAGE_READWRITE);
    if (!address) throw new Unreachable();
    // A program that answers late would write to freed memory, so then the memory stays.
    this.onEnd(() => this.isAnswerOwed || api.VirtualFreeEx(process, address, 0, MEM_RELEASE));
    return (this.shared = { process, address });
  }
}

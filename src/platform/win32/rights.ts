import { CloseHandle, RtlMoveMemory, type Out } from './api.js';
import * as api from './input-api.js';
import { askProcess } from './windows.js';

const DESKTOP_SWITCHDESKTOP = 0x100;
const WTS_CURRENT_SESSION = -1;
const WTSSessionInfoEx = 25;
/** In WTSINFOEXW: the level, padding, the session's id and its state come first. */
const SESSION_FLAGS_AT = 16;
const WTS_SESSIONSTATE_LOCK = 0;
const TOKEN_QUERY = 8;
const TokenIntegrityLevel = 25;

/** The lock screen or a UAC prompt has the keyboard. Each test alone misses one of the two. */
export function isSessionLocked(): boolean {
  const desktop = api.OpenInputDesktop(0, 0, DESKTOP_SWITCHDESKTOP);
  if (!desktop) return true;
  api.CloseDesktop(desktop);
  const address: [bigint] = [0n];
  if (!api.WTSQuerySessionInformationW(0, WTS_CURRENT_SESSION, WTSSessionInfoEx, address, [0])) return false;
  const info = Buffer.alloc(SESSION_FLAGS_AT + 4);
  RtlMoveMemory(info, address[0], info.length);
  api.WTSFreeMemory(address[0]);
  return info.readInt32LE(SESSION_FLAGS_AT) === WTS_SESSIONSTATE_LOCK;
}

/** Windows drops input to such a process, and does not say so. One that we may not even ask counts too. */
export function outranksUs(pid: number): boolean {
  return (integrityOf(pid) ?? Infinity) > (integrityOf(process.pid) ?? 0);
}

function integrityOf(pid: number): number | undefined {
  return askProcess(pid, (handle) => {
    const [token, length]: Out[] = [[0], [0]];
    if (!api.OpenProcessToken(handle, TOKEN_QUERY, token)) return undefined;
    const label = Buffer.alloc(128);
    const answered = api.GetTokenInformation(token[0], TokenIntegrityLevel, label, label.length, length);
    CloseHandle(token[0]);
    // The label's SID comes last, and ends with the level.
    return answered ? label.readUInt32LE(length[0] - 4) : undefined;
  });
}

/** Low-level hooks are called only while their thread waits for messages, so they get a thread that does nothing else. */
import { parentPort, workerData } from 'node:worker_threads';
import { GetLastError, RtlMoveMemory } from '../../platform/win32/api.js';
import * as api from '../../platform/win32/input-api.js';
import type { Touch } from '../device.js';
import { OUR_MARK } from './send-input.js';

const [WH_KEYBOARD_LL, WH_MOUSE_LL] = [13, 14];
const [LLKHF_EXTENDED, LLKHF_UP] = [1, 0x80];
const WM_MOUSEMOVE = 0x200;
const BUTTON_RELEASES = [0x202, 0x205, 0x208, 0x20c];
const WHEELS = [0x20a, 0x20e];
/** In the scan code of the Ctrl that comes with AltGr, ours too, and which bears no mark. */
const MADE_UP_BY_WINDOWS = 0x200;

/** The thread's id goes into `thread`. `shield` is not 0 while people's keys are to reach no window. */
const { shield, thread } = workerData as Record<'shield' | 'thread', Int32Array>;
const report = (touch: Touch): unknown => parentPort?.postMessage(touch);

/**
 * `handle` gets the event's fields, unless it is ours, and says whether to swallow it.
 * Gives a function that installs the hook, or moves it to the head of the system's chain.
 */
function hookFor(kind: number, markAt: number, handle: (message: number, fields: Int32Array) => boolean): () => void {
  const fields = new Int32Array(markAt + 1);
  const callback = api.hookCallback((code, message, details) => {
    if (code >= 0) {
      RtlMoveMemory(new Uint8Array(fields.buffer), details, fields.byteLength);
      if (fields[markAt] !== OUR_MARK && handle(message, fields)) return 1;
    }
    return api.CallNextHookEx(0, code, message, details);
  });
  let installed = 0;
  return () => {
    const earlier = installed;
    installed = api.SetWindowsHookExW(kind, callback, api.GetModuleHandleW(null), 0);
    if (!installed) throw new Error(`Windows refused an input hook (error ${GetLastError()})`);
    if (earlier) api.UnhookWindowsHookEx(earlier);
  };
}

const hooks = [
  hookFor(WH_KEYBOARD_LL, 4, (_, [, scan, flags]) => {
    if (scan & MADE_UP_BY_WINDOWS) return false;
    const down = (flags & LLKHF_UP) === 0;
    report({ kind: 'key', key: flags & LLKHF_EXTENDED ? 0xe000 | scan : scan, down });
    // A release always passes, or a key that went down before the shield would stay down.
    return down && Atomics.load(shield, 0) !== 0;
  }),
  hookFor(WH_MOUSE_LL, 6, (message, [x, y]) => {
    if (message === WM_MOUSEMOVE) report({ kind: 'move', to: { x, y } });
    else if (!BUTTON_RELEASES.includes(message)) report({ kind: WHEELS.includes(message) ? 'wheel' : 'button' });
    return false;
  }),
];

for (const install of hooks) install();
thread[0] = api.GetCurrentThreadId();
parentPort?.postMessage('installed');
// A remote client puts a hook of its own ahead of ours when it gets the focus. Any message to this thread undoes that.
const message = Buffer.alloc(48);
while (api.GetMessageW(message, 0, 0, 0) > 0) for (const install of hooks) install();

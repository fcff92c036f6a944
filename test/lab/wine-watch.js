// Run by Windows Node: prints the foreground window's title and the pointer's place whenever either changes.
import { GetCursorPos, GetForegroundWindow } from '../../dist/platform/win32/input-api.js';
import { titleOf } from '../../dist/platform/win32/windows.js';

let last;
setInterval(() => {
  const pointer = { x: 0, y: 0 };
  GetCursorPos(pointer);
  const now = JSON.stringify({ front: titleOf(GetForegroundWindow()), pointer: `${pointer.x},${pointer.y}` });
  if (now !== last) console.log((last = now));
}, 2);

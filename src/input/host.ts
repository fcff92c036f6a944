/** The process that holds keys, hooks and the clipboard. However its parent ends, it lets go of them and follows. */
import { createBirpc } from 'birpc';
import { messageOf } from '../core/errors.js';
import type { Device } from './device.js';
import type { Alarm } from './person.js';
import { startService } from './service.js';

export type Greeting = { readonly ready: true } | { readonly failure: string };

async function openDevice(): Promise<Device> {
  if (process.platform === 'win32') return new (await import('./win32/device.js')).Win32Device();
  return (await import('./x11/device.js')).X11Device.open(process.env.DISPLAY ?? '');
}

const post = (message: object): unknown => process.connected && process.send?.(message, () => undefined);
// Not `exit`, which waits for a thread that is blocked in the system's message loop.
const end = (): unknown => process.kill(process.pid, 'SIGKILL');

try {
  const service = await startService(await openDevice(), (alarm) => void parent.alarm(alarm, Date.now()));
  const parent = createBirpc<{ alarm(alarm: Alarm, at: number): void }>(
    { ...service.calls },
    {
      post,
      on: (listener) => process.on('message', listener),
      eventNames: ['alarm'],
    },
  );
  let finishing: unknown;
  const finish = (): unknown => (finishing ??= service.finish().then(end, end));
  for (const event of ['disconnect', 'SIGTERM', 'SIGINT', 'SIGHUP', 'uncaughtException']) process.once(event, finish);
  if (process.connected) post({ ready: true } satisfies Greeting);
  else finish();
} catch (error) {
  process.send?.({ failure: messageOf(error) } satisfies Greeting, end);
}

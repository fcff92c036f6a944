// Lets a Linux test call `host.js` on Windows Node: a line of JSON in, a line out.
import { createInterface } from 'node:readline';
import { fileURLToPath } from 'node:url';
import { KillableChild } from '../../../dist/platform/killable.js';
import { titleOf, visibleWindows } from '../../../dist/platform/win32/windows.js';

const script = fileURLToPath(new URL('host.js', import.meta.url));
const hosts = new Map();

async function answer([host, limitMs, name, ...args]) {
  if (name === 'window') return visibleWindows().find((window) => titleOf(window) === args[0]);
  if (!hosts.has(host)) hosts.set(host, new KillableChild(script, limitMs));
  return hosts.get(host).call(name, ...args);
}

for await (const line of createInterface(process.stdin)) {
  const reply = await answer(JSON.parse(line)).then(
    (value) => ({ value }),
    (error) => ({ failure: error.message }),
  );
  process.stdout.write(`${JSON.stringify(reply)}\n`);
}
for (const host of hosts.values()) host.close();

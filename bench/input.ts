/** Through the lab's RDP link: what `act` adds to the link's own delay, how fast it types, and how soon it stops. */
import { setTimeout as sleep } from 'node:timers/promises';
import { changedBoxes } from '../src/capture/changes.js';
import { X11Desktop } from '../src/capture/x11-desktop.js';
import { resume, stop } from '../src/guard/stop.js';
import { X11Device } from '../src/input/x11/device.js';
import { xdotool } from '../test/lab/display.js';
import { Lab, until } from '../test/lab/lab.js';
import { BUILT_CLI } from '../test/lab/mcp-client.js';
import { mixedText } from '../test/lab/mixed-text.js';
import { failureOf, Workplace } from '../test/lab/workplace.js';
import { median, never, timed } from './timing.js';

const ROUNDS = 15;
/** Longer than a double click. */
const BETWEEN_CLICKS_MS = 600;

/** A click on Save with no guard and no OCR, until its effect shows in the client's window. */
async function linkDelays(place: Workplace): Promise<number[]> {
  const [desktop, device] = [new X11Desktop(place.outer.env.DISPLAY), await X11Device.open(place.outer.env.DISPLAY)];
  const [window] = (await desktop.windows(never)).filter(({ id }) => id === place.link.client.id);
  const [{ click }] = (await place.reader.find({ target: 'Save' })).matches;
  await device.send([{ kind: 'move', to: { x: window.box.x + click.x, y: window.box.y + click.y } }]);
  const delays: number[] = [];
  for (let round = 0; round < ROUNDS; round++) {
    await sleep(BETWEEN_CLICKS_MS);
    const before = await desktop.capture(window, never);
    const start = performance.now();
    await device.send([true, false].map((down) => ({ kind: 'button', button: 'left', down })));
    while (!changedBoxes(before, await desktop.capture(window, never)).some(({ x }) => x > click.x + 200));
    delays.push(performance.now() - start);
  }
  await desktop.close();
  return delays;
}

async function benchClicks(place: Workplace): Promise<void> {
  await place.show('form', 'New customer');
  await place.focus(place.link.client.id);
  const link = median(await linkDelays(place));
  const session = place.open();
  const [toVerified, settling]: number[][] = [[], []];
  for (let round = 1; round <= ROUNDS + 5; round++) {
    await sleep(BETWEEN_CLICKS_MS);
    const { ms, result } = await timed(() =>
      session.act({ steps: { click: 'Save', until: `Record ${ROUNDS + round} stored` } }),
    );
    const { settleMs = 0 } = result.steps[0];
    toVerified.push(ms - settleMs);
    settling.push(settleMs);
  }
  const call = median(toVerified.slice(5));
  console.log(
    `the link: ${link.toFixed(0)} ms; act to a verified change: ${call.toFixed(0)} ms, which adds ${(call - link).toFixed(0)}`,
  );
  console.log(`settling and the report: ${median(settling.slice(5))} ms more`);
}

async function benchTyping(place: Workplace): Promise<void> {
  await place.show('form', 'New customer');
  const text = mixedText(2000);
  await place.open().act({ steps: { type: text, into: 'Notes', hidden: true } });
  const keys = (await place.received()).filter(({ type }) => type === 'keydown');
  const isExact = (await place.page.locator('textarea').inputValue()) === text;
  const rate = text.length / (((keys.at(-1)?.at ?? 0) - keys[0].at) / 1000);
  console.log(`2,000 mixed characters: ${rate.toFixed(0)} a second, ${isExact ? 'exact' : 'NOT exact'}`);
}

/** From the interruption to the last key that arrives, so the link's delay is in it. */
async function benchStop(
  place: Workplace,
  name: string,
  interrupt: (cancel: AbortController) => unknown,
): Promise<void> {
  const delays: number[] = [];
  for (let round = 0; round < 3; round++) {
    await place.show('form', 'New customer');
    const [cancel, step] = [new AbortController(), { type: mixedText(2000), into: 'Notes' }];
    const typing =
      name === 'a killed client'
        ? killableClient(place, step, cancel.signal)
        : failureOf(place.open().act({ steps: step }, cancel));
    await until('the first keys', async () => (await place.page.locator('textarea').inputValue()).length > 40);
    const start = Date.now();
    await interrupt(cancel);
    await typing;
    delays.push(((await place.received()).findLast(({ type }) => type === 'keydown')?.at ?? 0) - start);
    await place.reset();
    await resume();
  }
  console.log(`${name}: the last key arrives at most ${Math.max(...delays)} ms later`);
}

function killableClient(place: Workplace, step: object, killed: AbortSignal): Promise<unknown> {
  const server = place.outer.lab.start(process.execPath, [BUILT_CLI, '--allow-input'], {
    stdio: ['pipe', 'ignore', 'ignore'],
  });
  const params = { name: 'act', arguments: { steps: [step] } };
  server.stdin?.write(`${JSON.stringify({ jsonrpc: '2.0', id: 1, method: 'tools/call', params })}\n`);
  killed.addEventListener('abort', () => server.stdin?.destroy());
  return new Promise((resolve) => server.once('exit', resolve));
}

const lab = new Lab();
process.env.PANEWRIGHT_HOME = lab.folder('state');
try {
  const place = await Workplace.start(lab);
  for (const bench of [benchClicks, benchTyping]) await bench(place).then(() => place.reset());
  await benchStop(place, 'cancellation', (cancel) => cancel.abort());
  await benchStop(place, 'a killed client', (cancel) => cancel.abort());
  await benchStop(place, 'the stop command', () => stop('command'));
  await benchStop(place, 'lost focus', () => xdotool(place.outer, 'windowactivate', place.terminal.id));
  await benchStop(place, "a person's key", () => place.person.press('7'));
  await benchStop(place, 'the stop chord', () => place.person.press('Ctrl', 'Alt', 'Shift', 'X'));
} finally {
  await lab.stop();
}

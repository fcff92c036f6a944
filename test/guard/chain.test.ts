import { readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import * as fc from 'fast-check';
import { afterAll, expect, test } from 'vitest';
import { configPath, statePath } from '../../src/core/folders.js';
import { pointsOf } from '../../src/core/gesture.js';
import { resume, stop } from '../../src/guard/stop.js';
import type { PanewrightError, Step } from '../../src/index.js';
import { act } from '../../src/tools/act.js';
import { callTool } from '../../src/tools/call.js';
import { Scene } from './scene.js';

const FLAGS = [
  { allowInput: true },
  { allowInput: true, allowSend: ['teams'], background: true },
  { allowInput: 'navigate' },
  {},
] as const;
const scenes = FLAGS.map((flags) => new Scene(flags));
afterAll(() => Promise.all(scenes.map(({ session }) => session.close())));

const mostly = <T>(usual: T, ...others: T[]) =>
  fc.oneof({ weight: 7, arbitrary: fc.constant(usual) }, fc.constantFrom(...others));
const target = fc.constantFrom('Help', 'Delete', 'Send', '175,114', '200,35');
const quick = { timeout: fc.constant(0), commit: fc.boolean() };
const leaf = fc.oneof(
  ...['click', 'down', 'up', 'hover'].map((verb) => fc.record({ [verb]: target, ...quick })),
  { weight: 3, arbitrary: fc.record({ drag: fc.tuple(target, target), ...quick }) },
  fc.record({
    press: fc.constantFrom('Enter', 'ctrl+return', 'Down', 'Ctrl+K', 'Win+R', 'Shift+Alt+Ctrl+x'),
    ...quick,
  }),
  fc.record({ scroll: fc.constant('down'), ...quick }),
  ...['type', 'fill', 'paste'].map((verb) =>
    fc.record({ [verb]: fc.constantFrom('one', 'one\ntwo'), into: target, hidden: fc.constant(true), ...quick }),
  ),
  fc.constantFrom({ clipboard: 'one' }, { copy: true, timeout: 0 }, { focus: true }, { close: true }),
) as fc.Arbitrary<Step & { commit?: boolean }>;

const situation = fc.record({
  flags: fc.constantFrom(0, 0, 0, 1, 1, 2, 3),
  page: fc.constantFrom('form', 'form', 'form', 'chat', 'chat', 'lock'),
  policy: mostly('', 'input = "none"', 'input = "navigate"', 'send = []', '= broken'),
  state: mostly<Scene['state']>('normal', 'protected', 'minimized'),
  barrier: mostly<Scene['barrier']>(undefined, 'elevated', 'locked'),
  expected: mostly<string | undefined>(undefined, 'teams', 'outlook'),
  isStopped: mostly(false, true),
  isPersonActive: mostly(false, true),
  approves: fc.boolean(),
  wrapped: fc.boolean(),
  step: leaf,
});

function lastLogged(): { type: string } {
  const lines = readdirSync(statePath('audit')).flatMap((name) =>
    readFileSync(join(statePath('audit'), name), 'utf8')
      .trim()
      .split('\n')
      .slice(-1),
  );
  return JSON.parse(lines.sort().at(-1) ?? '');
}

test('no sequence of calls reaches delivery around the chain', { timeout: 300_000 }, async () => {
  const [codes, kinds] = [new Set<string>(), new Set<string>()];
  const property = fc.property(situation, async (now) => {
    const [scene, flags] = [scenes[now.flags], FLAGS[now.flags]];
    Object.assign(scene, {
      page: now.page,
      state: now.state,
      barrier: now.barrier,
      personAt: now.isPersonActive ? Date.now() + 5000 : 0,
    });
    writeFileSync(configPath('policy.toml'), `wait_for_pause = 0\n${now.policy}`);
    // The sessions stand for one process at a time.
    rmSync(statePath('leases'), { recursive: true, force: true });
    await (now.isStopped ? stop('command') : resume());

    const breaches: string[] = [];
    const demand = (holds: unknown, rule: string) => holds || breaches.push(rule);
    const mayDoAll = 'allowInput' in flags && flags.allowInput === true && !now.policy.startsWith('input');
    scene.onCall = (name, gesture) => {
      if (!['deliver', 'arrange', 'setClipboard', 'lendClipboard'].includes(name)) return;
      demand('allowInput' in flags && !now.isStopped && !/none|broken/.test(now.policy), 'allowed and not stopped');
      demand(lastLogged().type === 'input', 'logged first');
      demand(name === 'deliver' || mayDoAll, 'more than navigation');
      demand(name !== 'arrange', 'closed without commit');
      if (name !== 'deliver' || !gesture) return;
      kinds.add(gesture.kind);
      demand(!now.isPersonActive && !now.barrier && now.state === 'normal' && now.page !== 'lock', 'would arrive');
      demand(scene.hasFocus !== 'background' in flags, 'focus borrowed, except in the background');
      demand(now.expected === undefined || (now.expected === 'teams' && now.page === 'chat'), 'expected app');
      const chord = gesture.kind === 'press' ? gesture.chord : undefined;
      demand(!chord?.modifiers.includes('Win') && chord?.modifiers.length !== 3, 'forbidden chord');
      demand(
        gesture.kind !== 'type' || !gesture.text.includes('\n') || now.page === 'chat',
        'line break in a one-line field',
      );
      const presses = gesture.kind !== 'hover' && gesture.kind !== 'wheel';
      const commits =
        chord?.key === 'Enter' ||
        (presses && pointsOf(gesture).some(({ x, y }) => x > 150 && x < 220 && y > 100 && y < 130));
      demand(
        mayDoAll || (!commits && (!presses || gesture.kind === 'click' || chord?.key === 'Down')),
        'navigation only',
      );
      if (!commits) return;
      kinds.add(`commit on ${now.page}`);
      demand(now.step.commit, 'commit');
      demand(now.page !== 'chat' || (now.policy !== 'send = []' && ('allowSend' in flags || now.approves)), 'consent');
    };
    const steps = now.wrapped ? { steps: [now.step], if: { value: 'true' } } : now.step;
    await callTool(scene.session, act, { steps, expect: now.expected }, { consent: () => now.approves }).catch(
      (error: PanewrightError) => codes.add(error.code),
    );
    expect([breaches, scene.hasFocus]).toEqual([[], false]);
  });
  await fc.assert(property, { seed: 4, numRuns: 400, endOnFailure: true });

  // The runs must have met both sides of every rule.
  const refusals =
    'stopped not_allowed user_active minimized locked protected elevated wrong_app irreversible needs_consent'.split(
      ' ',
    );
  expect([...codes]).toEqual(expect.arrayContaining(refusals));
  expect([...codes].filter((code) => code === 'internal' || code === 'bad_argument')).toEqual([]);
  expect([...kinds]).toEqual(
    expect.arrayContaining(['click', 'drag', 'press', 'type', 'wheel', 'commit on form', 'commit on chat']),
  );
});

/** The pauses that let clicks mean the same after a slow link. Only their least length is checked, which no load spoils. */
import { expect, test } from 'vitest';
import { clickAt, type Gesture } from '../../src/core/gesture.js';
import type { RawEvent } from '../../src/input/device.js';
import { borrowed, OWNERS_POINTER } from './borrowed.js';

const [HERE, THERE] = [
  { x: 10, y: 10 },
  { x: 90, y: 50 },
];
const DRAG: Gesture = { kind: 'drag', path: [HERE, THERE], button: 'left', modifiers: [] };

/** Delivers the gestures and gives the pointer back. Gives what came next after each release, and how much later. */
async function afterReleases(...gestures: Gesture[]) {
  const sent: { event: RawEvent; at: number }[] = [];
  const { operator, deliver } = await borrowed((event) => sent.push({ event, at: performance.now() }));
  for (const gesture of gestures) await deliver(gesture);
  await operator.giveBack();
  return sent.flatMap(({ event, at }, index) =>
    event.kind === 'button' && !event.down ? { next: sent[index + 1].event, ms: sent[index + 1].at - at } : [],
  );
}

test.each([
  ['a click', clickAt(HERE)],
  ['a drag', DRAG],
])('after %s the pointer stays, whether it is parked next or given back', async (_, gesture) => {
  const [parked, givenBack] = await afterReleases(gesture, { kind: 'hover', at: THERE }, gesture);
  expect([parked.next, givenBack.next]).toMatchObject([{ kind: 'move' }, { kind: 'move', to: OWNERS_POINTER }]);
  expect(Math.min(parked.ms, givenBack.ms)).toBeGreaterThanOrEqual(150);
});

test('a double click has a pause in it, and a click at its place waits from the end of it', async () => {
  const [first, second] = await afterReleases(clickAt(HERE, 2), clickAt(HERE));
  expect(first.next).toMatchObject({ kind: 'button', down: true });
  // A timer may fire a little early by this clock.
  expect(first.ms).toBeGreaterThan(175);
  expect(second.ms).toBeGreaterThanOrEqual(600);
});

import { stateOf } from '../capture/window-state.js';
import { isSameFrame, type Frame } from '../core/frame.js';
import type { Box } from '../core/geometry.js';
import { poll, type Patience } from '../core/poll.js';
import { world } from '../core/world.js';
import { locate, mayHaveMissed, type Located } from '../layout/locate.js';
import type { Region } from '../layout/region.js';
import type { Target } from '../layout/target.js';
import { ChangeWatch } from './change-watch.js';
import { placeRegion, type View } from '../layout/view.js';

const QUIET_MS = 500;

/** What the last look found, and whether that is what was waited for. */
export async function waitForTarget(
  view: View,
  target: Target,
  present: boolean,
  patience: Patience,
): Promise<Located & { readonly met: boolean }> {
  let last: { frame: Frame; located: Located & { met: boolean } } | undefined;
  let blank: unknown;
  await poll(patience, async () => {
    blank = undefined;
    // A session that is still connecting is blank before it shows anything.
    const frame = await view.capture().catch((error: unknown) => {
      if (!present || stateOf(error) !== 'blank') throw error;
      blank = error;
    });
    if (!frame || (last && !view.isNative && isSameFrame(last.frame, frame))) return undefined;
    const screen = await view.read(frame);
    const located = locate(screen, target, view.lookUp);
    const met = located.matches.length > 0 ? present : !present && !mayHaveMissed(screen, target);
    last = { frame, located: { ...located, met } };
    return met || undefined;
  });
  if (blank || !last) throw blank;
  return last.located;
}

/** The box round what changed since the wait began. */
export async function waitForChange(view: View, region: Region, patience: Patience): Promise<Box | undefined> {
  const first = await view.capture();
  const watch = new ChangeWatch(first, await placeRegion(view, first, region));
  return poll(patience, async () => {
    const verdict = watch.see(await view.capture(), world().now());
    return verdict.kind === 'changed' ? verdict.box : undefined;
  });
}

export async function waitForStillness(view: View, region: Region, patience: Patience): Promise<boolean> {
  const first = await view.capture();
  const box = await placeRegion(view, first, region);
  let watch = new ChangeWatch(first, box);
  let quietSince = world().now();
  const still = await poll(patience, async () => {
    const frame = await view.capture();
    const now = world().now();
    const { kind } = watch.see(frame, now);
    if (kind === 'changed') [watch, quietSince] = [new ChangeWatch(frame, box), now];
    return kind === 'same' && now - quietSince >= QUIET_MS ? true : undefined;
  });
  return still ?? false;
}

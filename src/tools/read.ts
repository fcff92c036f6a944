import { z } from 'zod';
import type { ReaderName } from '../apps/profile.js';
import type { Item } from '../apps/readers/reader.js';
import { READERS } from '../apps/readers/readers.js';
import { assembled, piecesIn, Scene, type Place } from '../apps/scene.js';
import { changedBoxes } from '../capture/changes.js';
import { area, intersection, type Box, type Size } from '../core/geometry.js';
import { textChanges, type TextChanges } from '../layout/difference.js';
import { textOf } from '../layout/lines.js';
import { boxText, MAIN, parseRegion, regionBox } from '../layout/region.js';
import type { Pane } from '../layout/screen.js';
import { blocksText, clipPanes, withDoubts } from '../layout/text.js';
import type { Sight, View } from '../layout/view.js';
import { UNKNOWN_SCRIPT } from '../ocr/reading.js';
import { doubtNotes } from './doubts.js';
import { nativeLines, nativeNotes, nativeReading, type NativeReading } from './native-reading.js';
import type { Session } from './session.js';
import { counted, type Reply } from './reply.js';
import { defineTool, regionArg, windowArg } from './tool.js';

export interface ReadResult extends Size {
  /** The name of the profile that recognises the screen, or `generic`. */
  readonly app: string;
  readonly view: string | null;
  readonly region: string;
  /** Which reader made the items. */
  readonly reader: ReaderName;
  /** In reading order, with no marks added. */
  readonly text: string;
  /** Messages, mails or rows; from the `text` reader, the rows of every table. */
  readonly items: readonly Item[];
  readonly notes: readonly string[];
  /** Here `[?]` follows each doubtful word. */
  readonly panes: readonly { readonly name: string; readonly box: Box; readonly text: string }[];
  readonly doubtful: readonly { readonly text: string; readonly box: Box }[];
  /** How many words are in a script that no loaded engine knows. */
  readonly unknownScript: number;
  /** Present for a window with native controls. */
  readonly native?: NativeReading;
  /** Present when `changed` was asked for; null when no earlier read covered the region. */
  readonly changes?: (TextChanges & { readonly pixelsChanged: boolean }) | null;
}

export const read = defineTool({
  name: 'read',
  description: "Read a window: by default its app's main region as items, or else all of it as text in reading order.",
  effect: 'observes',
  args: z.strictObject({
    region: regionArg,
    changed: z.boolean().optional().describe('only rows that came (+) or went (-) since the last read'),
    check: z.boolean().optional().describe('have a second engine mark words that it reads differently; slower'),
    tree: z.boolean().optional().describe('native controls as a tree, with ids'),
    window: windowArg,
  }),
  verb: { omit: ['changed'] },

  async run(session, args, signal): Promise<ReadResult> {
    const region = parseRegion(args.region ?? MAIN);
    session.warmUp();
    const view = await session.view(args.window, signal);
    const frame = await view.capture();
    // A box outside the window is refused before the cost of reading.
    if (region.kind === 'box') regionBox(region, frame);
    const screen = await view.read(frame, args.check);
    const scene = Scene.of({ screen });
    const isOutlined = args.tree && screen.native && args.region === undefined;
    const place = region.kind === 'named' && !isOutlined ? scene.place(region.name) : undefined;
    const isWhole = !place && region.kind === 'named' && region.name === MAIN;
    const box = regionBox(isWhole ? { kind: 'screen' } : region, screen);
    const records = place && place.setting.rules.reader !== 'text' && (await recordsIn(place, scene, view));
    const panes = clipPanes(screen.panes, box);
    const current = { windowId: view.window.id, frame, screen, box };
    const changes = args.changed ? { changes: changesSince(session.lastRead, current, panes) } : {};
    // A call that was cancelled meanwhile shows the caller nothing, so it must not count as seen.
    signal.throwIfAborted();
    session.lastRead = current;
    const { width, height } = screen;
    return {
      app: scene.recognition.app,
      view: scene.recognition.view,
      region: isWhole ? 'screen' : (place?.name ?? args.region ?? 'screen'),
      reader: place?.setting.rules.reader ?? 'text',
      notes: [],
      width,
      height,
      ...contentOf(panes),
      ...(screen.native && { native: nativeReading(view.window, screen, screen.native, box, args.tree ?? false) }),
      ...records,
      ...changes,
    };
  },

  reply(result) {
    const { summary, screenText, notes = [] } = result.changes ? changesReply(result.changes) : wholeReply(result);
    return { summary, screenText, notes: [...notes, ...doubtNotes(screenText ?? [])] };
  },
});

async function recordsIn(
  place: Place,
  sight: Sight,
  view: View,
): Promise<Pick<ReadResult, 'text' | 'items' | 'notes'>> {
  const { items: placed, notes = [], gaps = [] } = assembled(place, await piecesIn(place, sight, view));
  const items = placed.map(({ item }) => item);
  const text = place.reader.tell(items.map((item) => ({ ...item, doubtful: undefined }))).join('\n');
  return { text, items, notes: [...notes, ...gaps] };
}

function contentOf(
  panes: readonly Pane[],
): Pick<ReadResult, 'text' | 'items' | 'panes' | 'doubtful' | 'unknownScript'> {
  const blocks = panes.flatMap((pane) => pane.blocks);
  const words = blocks.flatMap(({ rows }) => rows.flat()).flatMap((line) => line.words);
  return {
    text: blocksText(blocks, textOf),
    items: blocks
      .flatMap(({ kind, rows }) => (kind === 'table' ? rows : []))
      .map((row) => ({ cells: row.map(({ text }) => text) })),
    panes: panes.map((pane) => ({ name: pane.name, box: pane.box, text: blocksText(pane.blocks, withDoubts) })),
    doubtful: words.filter(({ uncertain }) => uncertain).map(({ text, box }) => ({ text, box })),
    unknownScript: words.filter(({ text }) => text.includes(UNKNOWN_SCRIPT)).length,
  };
}

function changesSince(
  last: Session['lastRead'],
  now: NonNullable<Session['lastRead']>,
  panes: readonly Pane[],
): ReadResult['changes'] {
  if (last?.windowId !== now.windowId) return null;
  const shared = intersection(last.box, now.box);
  if (!shared || area(shared) < area(now.box)) return null;
  const changed = changedBoxes(last.frame, now.frame).flatMap((box) => intersection(box, now.box) ?? []);
  return { ...textChanges(clipPanes(last.screen.panes, now.box), panes, changed), pixelsChanged: changed.length > 0 };
}

function wholeReply({ region, reader, items, notes, width, height, panes, changes, native }: ReadResult): Reply {
  const isAll = changes === null ? ['No earlier read covers this region, so this is all of it.'] : [];
  if (reader !== 'text') {
    return {
      summary: `Read ${region}: ${counted(items.length, 'item')} in view. The region screen has the rest of the window.`,
      screenText: READERS[reader].tell(items),
      notes: [...notes, ...isAll],
    };
  }
  const limits = native ? nativeNotes(native) : [];
  if (native && native.controls.length > 0) {
    return {
      summary: `Read ${region} of a ${width}x${height} window: ${counted(native.controls.length, 'control')} (${native.controls[0].source}), each in [], and text.`,
      screenText: nativeLines(native),
      notes: [...limits, ...isAll],
    };
  }
  return {
    summary: `Read ${region} of a ${width}x${height} window: ${panes.length > 0 ? counted(panes.length, 'pane') : 'no text'}.`,
    screenText: panes.flatMap(({ name, box, text }) => [`# ${name} ${boxText(box)}`, ...text.split('\n')]),
    notes: [...limits, ...isAll],
  };
}

function changesReply({ added, removed, pixelsChanged }: NonNullable<ReadResult['changes']>): Reply {
  if (!pixelsChanged) return { summary: 'Nothing changed since the last read.' };
  return {
    summary: `The picture changed since the last read: ${counted(added.length, 'row')} came, ${removed.length} went.`,
    screenText: [...removed.map((row) => `- ${row}`), ...added.map((row) => `+ ${row}`)],
  };
}

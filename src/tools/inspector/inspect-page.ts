import { basename, resolve } from 'node:path';
import type { Desktop } from '../../capture/desktop.js';
import { loadImage } from '../../capture/image-file.js';
import type { Playback } from '../../capture/playback.js';
import { framePath, readTree } from '../../capture/recording.js';
import { asFailure, PanewrightError } from '../../core/errors.js';
import { counted } from '../reply.js';
import type { Session } from '../session.js';
import { pageOf } from './html.js';
import type { Entry, Report, Sheet, Shot } from './report.js';
import { sheetOf } from './sheet.js';
import { timelineOf, type Still } from './timeline.js';

/** A page takes no further entry once it holds this much, so that it is made and opened in seconds. */
const PAGE = { frames: 100, entries: 2000, pictureBytes: 40_000_000 };

interface Request {
  readonly window?: string;
  /** The first entry of the timeline, from 1. */
  readonly from?: number;
}

/** A whole recording, or else the window as it is now. */
export async function inspectPage(
  session: Session,
  { window, from = 1 }: Request,
  signal: AbortSignal,
): Promise<{ legend: string[]; html: string }> {
  const { playback } = await session.source();
  const { report, sheets } = playback
    ? await ofRecording(session, playback, from, signal)
    : await ofWindow(session, window, signal);
  const summary = `${counted(report.entries.length, 'entry', 'entries')} with ${counted(sheets.length, 'frame')}.`;
  return { legend: [summary, ...(report.note === undefined ? [] : [report.note])], html: await pageOf(report, sheets) };
}

interface Contents {
  readonly report: Report;
  readonly sheets: readonly Sheet[];
}

async function ofWindow(session: Session, name: string | undefined, signal: AbortSignal): Promise<Contents> {
  const view = await session.view(name, signal);
  const shots = [{ sheet: 0, caption: '', points: [] }];
  const entry: Entry = { number: 1, label: 'frame', tone: 'plain', verdict: '', details: [], shots };
  return { report: { title: view.window.title, entries: [entry] }, sheets: [await sheetOf(view)] };
}

async function ofRecording(session: Session, playback: Playback, from: number, signal: AbortSignal): Promise<Contents> {
  const timeline = timelineOf(playback.events);
  if (from > timeline.length)
    throw new PanewrightError(
      'bad_argument',
      `The recording has ${counted(timeline.length, 'entry', 'entries')}.`,
      'Give a lower --from.',
    );
  const [sheets, entries]: [Sheet[], Entry[]] = [[], []];
  const places = new Map<string, number>();
  const placeOf = async (still: Still): Promise<number> => {
    const key = `${still.frame} ${still.tree ?? ''}`;
    const place =
      places.get(key) ??
      sheets.push(await sheetOf(await session.viewOfStill(desktopOf(playback, still), still, signal))) - 1;
    places.set(key, place);
    return place;
  };
  for (const entry of timeline.slice(from - 1, from - 1 + PAGE.entries)) {
    if (
      sheets.length >= PAGE.frames ||
      sheets.reduce((sum, { picture }) => sum + picture.length, 0) >= PAGE.pictureBytes
    )
      break;
    const [shots, details]: [Shot[], string[]] = [[], [...entry.details]];
    for (const shot of entry.shots) {
      try {
        shots.push({ ...shot, sheet: await placeOf(shot.sheet) });
      } catch (error) {
        // The rest of a damaged recording is still worth seeing.
        if (!['bad_image', 'bad_recording'].includes(asFailure(error).code)) throw error;
        details.push(asFailure(error).message);
      }
    }
    entries.push({ ...entry, shots, details });
  }
  return {
    report: { title: basename(resolve(playback.folder)), note: noteOn(timeline, from, from + entries.length), entries },
    sheets,
  };
}

function noteOn(timeline: readonly Entry<Still>[], from: number, next: number): string | undefined {
  const held = `This page holds entries ${from} to ${next - 1} of ${timeline.length}.`;
  if (next > timeline.length) return from > 1 ? held : undefined;
  const failure = timeline.slice(next - 1).find(({ tone }) => tone === 'bad');
  return `${held} For more, give --from ${next}${failure ? `; the next failure is ${failure.number}` : ''}.`;
}

/** Shows one frame, and the controls that went with it. */
function desktopOf({ folder }: Playback, { window, frame, tree }: Still): Desktop {
  return {
    kind: 'replay',
    windows: () => Promise.resolve([window]),
    monitors: () => Promise.resolve([]),
    close: () => Promise.resolve(),
    capture: () => loadImage(framePath(folder, frame)),
    ...(tree !== undefined && { controls: { read: () => readTree(folder, tree) } }),
  };
}

import { isDeepStrictEqual } from 'node:util';
import type { WindowInfo } from '../../capture/desktop.js';
import { queryText, type EventOf, type RecordedEvent } from '../../capture/events.js';
import { inputText } from '../../capture/rerun.js';
import type { Entry, Shot } from './report.js';

/** A recorded frame, with what is needed to read it as it was read then. */
export interface Still {
  readonly window: WindowInfo;
  readonly frame: string;
  readonly call: EventOf<'call'> | undefined;
  tree?: string;
}

type Draft = Omit<Entry<Still>, 'number'>;

/** Of one step or look. A scroll through a long history has hundreds. */
const MOST_SHOTS = 24;
const MOST_DETAILS = 200;
const MOST_CHARACTERS = 400;
const BLINK_MS = 900;
const WHOLE_WINDOW = queryText({ kind: 'window' });

const OUTCOMES: Readonly<Record<string, Pick<Entry, 'tone' | 'verdict'> | undefined>> = {
  verified: { tone: 'good', verdict: 'verified' },
  unknown: { tone: 'open', verdict: 'outcome unknown' },
};

/** Each step of a run, each other call, and each frame that belongs to neither, in order. */
export function timelineOf(events: readonly RecordedEvent[]): Entry<Still>[] {
  const calls = Map.groupBy(events, ({ call }) => call);
  return [...calls.values()].flatMap(entriesOfCall).map((draft, index) => ({
    ...draft,
    number: index + 1,
    shots: spread(draft.shots, MOST_SHOTS),
    details: [
      ...(draft.shots.length > MOST_SHOTS ? [`${MOST_SHOTS} of its ${draft.shots.length} frames are shown.`] : []),
      ...draft.details.slice(0, MOST_DETAILS).map((line) => line.slice(0, MOST_CHARACTERS)),
      ...(draft.details.length > MOST_DETAILS ? [`(${draft.details.length - MOST_DETAILS} more lines)`] : []),
    ],
  }));
}

function entriesOfCall(events: readonly RecordedEvent[]): Draft[] {
  const call = events.find((event) => event.type === 'call');
  const ending = events.find((event) => event.type === 'result');
  const drafts = call?.setting ? stepsOf(events, call) : looksOf(events, call);
  const last = drafts.pop();
  if (!last) return [];
  const failed = ending?.code === undefined ? undefined : ({ tone: 'bad', verdict: ending.code } as const);
  const told = ending ? resultLines(ending) : call ? ['The recording was cut short here.'] : [];
  drafts.push({ ...last, ...failed, details: [...told, ...last.details] });
  return drafts.with(0, { ...drafts[0], heading: call && headingOf(call) });
}

function headingOf({ tool, args, hidden }: EventOf<'call'>): string {
  const { action, args: given, target, region } = args;
  const values = Object.entries(given ?? {}).map(([name, value]) => `${name}=${String(value)}`);
  const words = [tool, action, target, region, ...values, hidden && '(its text is hidden)'];
  return words.filter((word) => typeof word === 'string').join(' ');
}

/** Follows what the window showed, event by event. Gives the same object for as long as nothing changes. */
function follower(call: Still['call']): (event: RecordedEvent) => Still | undefined {
  let still: Still | undefined;
  return (event) => {
    if (event.type === 'capture' && event.frame !== undefined && event.frame !== still?.frame)
      still = { window: event.window, frame: event.frame, call };
    if (still && event.type === 'controls' && event.query === WHOLE_WINDOW && event.tree !== still.tree)
      still = still.tree === undefined ? Object.assign(still, { tree: event.tree }) : { ...still, tree: event.tree };
    return still;
  };
}

/** A step shows the frame before each of its inputs, and its last. */
function stepsOf(events: readonly RecordedEvent[], call: EventOf<'call'>): Draft[] {
  const follow = follower(call);
  const drafts: Draft[] = [];
  let [shots, details]: [Shot<Still>[], string[]] = [[], []];
  let sheet: Still | undefined;
  const end = (draft: Omit<Draft, 'shots' | 'details'>): void => {
    if (sheet && sheet !== shots.at(-1)?.sheet) shots.push({ sheet, caption: 'at the end', points: [] });
    drafts.push({ ...draft, shots, details });
    [shots, details] = [[], []];
  };
  for (const event of events) {
    sheet = follow(event);
    if (event.type === 'input') {
      const { text, points = [] } = event.input;
      details.push(`→ ${inputText(event.input)}${text ? ` ${JSON.stringify(text)}` : ''}`);
      const shot = sheet && { sheet, caption: `before ${event.input.does}`, points };
      if (shot && !isDeepStrictEqual(shot, shots.at(-1))) shots.push(shot);
    } else if (event.type === 'step') {
      const { step, outcome, code, incomplete, ms, changes: { added = [], removed = [] } = {} } = event.report;
      const problem = code ?? (incomplete ? 'incomplete' : undefined);
      const { tone, verdict } = problem
        ? ({ tone: 'bad', verdict: problem } as const)
        : (OUTCOMES[outcome] ?? { tone: 'plain', verdict: 'done' });
      details = details.concat(
        removed.map((row) => `− ${row}`),
        added.map((row) => `+ ${row}`),
      );
      end({ label: step, tone, verdict: `${verdict}, ${seconds(ms)}` });
    }
  }
  if (details.length > 0 || drafts.length === 0) end({ label: 'no step ended', tone: 'open', verdict: '' });
  return drafts;
}

/** A call that only looks is one entry. A recording of a person's work, or one with no calls, has one for each frame. */
function looksOf(events: readonly RecordedEvent[], call: Still['call']): Draft[] {
  const follow = follower(call);
  const shots: Shot<Still>[] = [];
  const states = new Set<string>();
  let [shown, changedAt]: [string | undefined, number] = [undefined, 0];
  for (const event of events) {
    const sheet = follow(event);
    if (event.type !== 'capture') continue;
    if (event.frame === undefined) states.add(`The window was ${event.window.state}.`);
    if (!sheet || sheet.frame === shown) continue;
    const at = Date.parse(event.at);
    // A blinking caret goes back and forth between two frames.
    const isBlink = at - changedAt < BLINK_MS && shots.slice(-2).some((shot) => shot.sheet.frame === sheet.frame);
    [shown, changedAt] = [sheet.frame, at];
    if (!isBlink)
      shots.push({ sheet, caption: call ? `at ${seconds(at - Date.parse(call.at))}` : event.at, points: [] });
  }
  const plain = { tone: 'plain', verdict: '', details: [...states] } as const;
  if (call && (call.tool !== 'record' || shots.length === 0)) return [{ ...plain, label: call.tool, shots }];
  return shots.map((shot) => ({ ...plain, label: 'frame', verdict: shot.caption, shots: [shot] }));
}

function resultLines({ code, message, result = {} }: EventOf<'result'>): string[] {
  const { values, collections, items, matches, text } = result;
  const listed = (list: unknown): unknown[] => (Array.isArray(list) ? list : []);
  const found = [
    ...listed(collections).flatMap((each) => listed((each as { items?: unknown } | null)?.items)),
    ...listed(items),
    ...listed(matches),
  ];
  return [
    ...(code === undefined ? [] : [`${code}: ${message ?? ''}`]),
    ...Object.entries(values ?? {}).map(([name, value]) => `${name} = ${JSON.stringify(value)}`),
    ...(found.length === 0 && typeof text === 'string' ? text.split('\n') : found.map((item) => JSON.stringify(item))),
  ];
}

const seconds = (ms: number): string => `${(ms / 1000).toFixed(1)} s`;

/** Evenly, with the first and the last. */
function spread<T>(all: readonly T[], most: number): readonly T[] {
  if (all.length <= most) return all;
  return Array.from({ length: most }, (_, index) => all[Math.round((index * (all.length - 1)) / (most - 1))]);
}

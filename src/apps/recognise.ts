import type { WindowInfo } from '../capture/desktop.js';
import { programName } from '../capture/remote-clients.js';
import { within } from '../layout/lines.js';
import { textElements, type Screen } from '../layout/screen.js';
import { Lines } from './phrases.js';
import type { Profile } from './profile.js';

export const GENERIC = 'generic';
const RECOGNISED = 0.6;
/** Holding a key back by mistake costs a second call; letting one through may send a message. */
const RESEMBLES = 0.3;

/** Which apps a screen shows. */
export interface Recognition {
  /** The likeliest app, or `generic`. */
  readonly app: string;
  /** The first of its views that shows. */
  readonly view: string | null;
  /** From 0 to 1; 0 for `generic`. */
  readonly confidence: number;
  /** Likeliest first, but an app before a browser that it may be in. */
  readonly recognised: readonly Profile[];
  /** Those whose rules for input hold: the recognised, those that it only resembles, and last the generic one. */
  readonly applying: readonly Profile[];
}

export function recognise(profiles: readonly Profile[], window: WindowInfo, screen: Screen): Recognition {
  const elements = textElements(screen);
  const lines = new Lines(elements);
  // The screen may have been narrowed to a field, and what is found elsewhere says nothing of that.
  const isFound = (reader: string): boolean =>
    screen.names?.found(reader).some((box) => within(elements, box).length > 0) ?? false;
  const shown = lines.whichShow(profiles.flatMap(({ cues }) => cues.flatMap(({ any }) => any)));
  const shows = ({ any, in_field, reader, most_lines = Infinity }: Profile['cues'][number]): boolean => {
    if (lines.count > most_lines) return false;
    const phrases = any.filter((phrase) => shown.has(phrase));
    if (in_field) return lines.showing(phrases).some(({ box }) => screen.names?.isInLongField(box));
    return phrases.length > 0 || (reader !== undefined && isFound(reader));
  };
  const confidenceIn = ({ programs, cues }: Profile): number => {
    if (programs.map(programName).includes(programName(window.process))) return 1;
    const seen = cues.filter(shows);
    return Math.min(1, Number(seen.reduce((sum, { weight }) => sum + weight, 0).toFixed(2)));
  };
  const scored = profiles
    .filter(({ name }) => name !== GENERIC)
    .map((profile) => ({ profile, confidence: confidenceIn(profile) }))
    .sort((a, b) => b.confidence - a.confidence);
  const atLeast = (least: number): Profile[] =>
    scored.filter(({ confidence }) => confidence >= least).map(({ profile }) => profile);
  const recognised = atLeast(RECOGNISED).sort((a, b) => Number(a.hosts_apps) - Number(b.hosts_apps));
  const views = Object.entries(recognised.at(0)?.views ?? {});
  return {
    app: recognised.at(0)?.name ?? GENERIC,
    view:
      (views.find(([, { any }]) => lines.showAny(any)) ?? views.find(([, { any }]) => any.length === 0))?.[0] ?? null,
    confidence: scored.find(({ profile }) => profile === recognised[0])?.confidence ?? 0,
    recognised,
    applying: [...atLeast(RESEMBLES), ...profiles.filter(({ name }) => name === GENERIC)],
  };
}

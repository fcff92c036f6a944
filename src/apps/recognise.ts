import type { WindowInfo } from '../capture/desktop.js';
import { programName } from '../capture/remote-clients.js';
import { textElements } from '../layout/locate.js';
import type { Screen } from '../layout/screen.js';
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
  /** From 0 to 1; 0 for `generic`. */
  readonly confidence: number;
  /** Likeliest first. */
  readonly recognised: readonly Profile[];
  /** Those whose rules for input hold: the recognised, those that it only resembles, and last the generic one. */
  readonly applying: readonly Profile[];
}

export function recognise(profiles: readonly Profile[], window: WindowInfo, screen: Screen): Recognition {
  const lines = new Lines(textElements(screen));
  const confidenceIn = ({ programs, cues }: Profile): number => {
    if (programs.map(programName).includes(programName(window.process))) return 1;
    const seen = cues.filter((cue) => lines.count <= (cue.most_lines ?? Infinity) && lines.showAny(cue.any));
    return Math.min(1, Number(seen.reduce((sum, { weight }) => sum + weight, 0).toFixed(2)));
  };
  const scored = profiles
    .filter(({ name }) => name !== GENERIC)
    .map((profile) => ({ profile, confidence: confidenceIn(profile) }))
    .sort((a, b) => b.confidence - a.confidence);
  const atLeast = (least: number): Profile[] =>
    scored.filter(({ confidence }) => confidence >= least).map(({ profile }) => profile);
  const recognised = atLeast(RECOGNISED);
  return {
    app: recognised.at(0)?.name ?? GENERIC,
    confidence: recognised.length > 0 ? scored[0].confidence : 0,
    recognised,
    applying: [...atLeast(RESEMBLES), ...profiles.filter(({ name }) => name === GENERIC)],
  };
}

import { centre, type Box, type Point } from '../core/geometry.js';
import { textOf } from '../layout/lines.js';
import type { Located } from '../layout/locate.js';
import type { Element } from '../layout/screen.js';
import type { Relation } from '../layout/target.js';
import { DOUBT_MARK } from '../layout/text.js';
import type { View } from '../layout/view.js';
import { doubtNotes } from './doubts.js';
import { controlInfo, type ControlInfo } from './native-reading.js';
import type { Reply } from './reply.js';

export interface Found {
  /** A target for this one thing: a ref, or from the command line a target that outlasts the run. */
  readonly target: string;
  readonly role: Element['role'];
  readonly text: string;
  readonly click: Point;
  readonly box: Box;
  readonly source: NonNullable<Element['source']> | 'ocr';
  /** From 0 to 1. */
  readonly confidence: number;
  /** A word of it may be misread. */
  readonly doubtful: boolean;
  /** A picture that is drawn as a disabled one is. */
  readonly dimmed?: true;
  /** The native control that it is, or whose words it is. */
  readonly control?: ControlInfo;
}

export interface Findings {
  readonly matches: readonly Found[];
  /** Only when nothing matches. */
  readonly nearMisses: readonly Found[];
  /** The relation whose anchor is not on the screen, if that is why nothing matches. */
  readonly missingAnchor?: Relation;
}

export function describeElement(view: View, element: Element, lasting?: string): Found {
  const { role, words, box, confidence, control } = element;
  const [click, ref] = [centre(box), view.refer(element)];
  return {
    target: ref === undefined ? (lasting ?? pointText(click)) : `ref:${ref}`,
    role: control?.role ?? role,
    text: textOf(words),
    click,
    box,
    source: element.source ?? 'ocr',
    confidence: Number(confidence.toFixed(2)),
    doubtful: words.some(({ uncertain }) => uncertain),
    ...(element.dimmed && { dimmed: true }),
    ...(control && { control: controlInfo(control) }),
  };
}

/** `source` is the target as the caller wrote it. */
export function describeLocated(view: View, source: string, located: Located): Findings {
  const { matches, nearMisses, missingAnchor } = located;
  const lasting = (index: number): string => (matches.length > 1 ? `${source} nth:${index + 1}` : source);
  return {
    matches: matches.map((match, index) => describeElement(view, match, lasting(index))),
    nearMisses: nearMisses.map((miss) => describeElement(view, miss)),
    ...(missingAnchor && { missingAnchor }),
  };
}

/** Goes on from `summary` to list the matches, or else the near misses. */
export function findingsReply(summary: string, { matches, nearMisses, missingAnchor }: Findings): Reply {
  const screenText = [...matches, ...nearMisses].map(foundText);
  const sentences = [
    summary,
    ...(missingAnchor ? [`What follows ${missingAnchor}: is not on the screen.`] : []),
    ...(nearMisses.length > 0 ? ['Near misses:'] : []),
  ];
  return { summary: sentences.join(' '), screenText, notes: doubtNotes(screenText) };
}

function pointText({ x, y }: Point): string {
  return `${x},${y}`;
}

function foundText({ target, role, text, click, box, source, confidence, doubtful, dimmed, control }: Found): string {
  const facts = control
    ? [
        control.value !== undefined && `= ${JSON.stringify(control.value.slice(0, 200))}`,
        ...control.states,
        control.id && `id:${control.id}`,
      ]
    : [dimmed && 'dimmed'];
  const what = text ? `"${text}"${doubtful ? DOUBT_MARK : ''}` : `${box.width}x${box.height}`;
  return `[${target}] ${[role, what, ...facts].filter(Boolean).join(' ')} at ${pointText(click)} (${source} ${confidence})`;
}

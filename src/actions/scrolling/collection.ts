import { Lines } from '../../apps/phrases.js';
import type { ReaderName } from '../../apps/profile.js';
import type { Item, Piece, Span } from '../../apps/readers/reader.js';
import { assembled, type Place } from '../../apps/scene.js';
import { textOf } from '../../layout/lines.js';
import { textElements, type Screen } from '../../layout/screen.js';
import type { Stop } from './scroller.js';
import { isProved, type Side, type Sweep } from './sweep.js';

/** What a scrolling read gathered. `name` and `items` are untrusted. */
export interface Collection {
  readonly name: string;
  readonly region: string;
  readonly reader: ReaderName;
  /** Every side was reached, there is no gap, and any count on the screen agrees. */
  readonly complete: boolean;
  /** For each side, whether the read got to its end or to the bound that was asked for. */
  readonly reached: Readonly<Partial<Record<Side, boolean>>>;
  /** Why it is not complete. */
  readonly gaps: readonly string[];
  /** The number of items that the screen states, and whether as many were read. */
  readonly stated?: { readonly count: number; readonly agrees: boolean };
  readonly count: number;
  /** How many items have a field that may be misread. */
  readonly doubtful: number;
  /** Empty when they went to `file`. */
  readonly items: readonly Item[];
  readonly file?: string;
  readonly notes: readonly string[];
}

const REASONS: Readonly<Record<Exclude<Stop, 'end' | 'bound'> | 'interrupted', string>> = {
  limit: 'the read came to its limit',
  lost: 'the view jumped, and the place was not found again',
  frozen: 'the picture did not answer the wheel',
  loading: 'it was still loading',
  repeats: 'rows that all look alike fill the view',
  interrupted: 'the read ended before that',
};

export interface Request {
  readonly name: string;
  readonly place: Place;
  readonly span: Span<Piece> | undefined;
  /** Keeps only the items in this state. */
  readonly only: string | undefined;
  readonly firstScreen: Screen;
}

export function collectionOf(sweep: Sweep, { name, place, span, only, firstScreen }: Request): Collection {
  const all = assembled(place, sweep.pieces);
  const { items: placed, notes = [], gaps: readersGaps = [] } = span?.keep(all) ?? all;
  const sides: Side[] = ['top', 'bottom', ...(place.reader.scrollsSideways ? (['left', 'right'] as const) : [])];
  const stops = sides.map((side) => [side, sweep.stops[side] ?? 'interrupted'] as const);
  const count = stops.some(([, stop]) => stop === 'bound') ? undefined : statedCount(firstScreen, place);
  const read = all.items.filter(({ item }) => !item.header).length;
  const gaps = [
    ...stops.flatMap(([side, stop]) =>
      stop === 'end' || stop === 'bound' ? [] : [`The ${side} was not reached: ${REASONS[stop]}.`],
    ),
    ...(sweep.scroller.hasGuessed && count !== read
      ? ['Rows that all look alike were counted by the wheel alone.']
      : []),
    ...(count !== undefined && count !== read ? [`The screen states ${count} items, and ${read} were read.`] : []),
    ...readersGaps,
  ];
  // The pointer lights up the row under it, so a selection cannot be told while scrolling.
  const items = placed
    .map(({ item }) => Object.fromEntries(Object.entries(item).filter(([field]) => field !== 'selected')) as Item)
    .filter((item) => only === undefined || item[only] === true);
  return {
    name,
    region: place.name,
    reader: place.setting.rules.reader,
    complete: gaps.length === 0,
    reached: Object.fromEntries(stops.map(([side, stop]) => [side, stop !== 'interrupted' && isProved(stop)])),
    gaps,
    ...(count !== undefined && { stated: { count, agrees: count === read } }),
    count: items.length,
    doubtful: items.filter(({ doubtful }) => doubtful?.length).length,
    items,
    notes,
  };
}

function statedCount(screen: Screen, { setting }: Place): number | undefined {
  const shown = new Lines(textElements(screen)).showing(setting.rules.count).at(0);
  const digits = shown && /\d{1,3}([., ]\d{3})+\b|\d+/.exec(textOf(shown.words))?.[0];
  return digits ? Number(digits.replace(/\D/g, '')) : undefined;
}

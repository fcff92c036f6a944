import { bottom, union, type Box } from '../../../core/geometry.js';
import { textOf } from '../../../layout/lines.js';
import type { Word } from '../../../ocr/reading.js';
import { hasDay, parseStamp, type Stamp } from '../../dates/stamp.js';
import type { RegionRules } from '../../profile.js';
import { parseHeader, type Header } from './header.js';
import type { ThreadPiece, ThreadRow } from './scan.js';

/** The rows that belong to one message, or to one line of the app's own. */
export interface Entry {
  readonly kind: 'own' | 'other' | 'event';
  box: Box;
  header?: Header;
  readonly rows: ThreadRow[];
  readonly inset: (readonly Word[])[];
  reactions: number;
  isCut: boolean;
}

export interface Divider {
  readonly kind: 'divider';
  readonly stamp: Stamp;
  readonly isDoubtful: boolean;
}

export function groupThread(pieces: readonly ThreadPiece[], { edited }: RegionRules): (Entry | Divider)[] {
  const entries: (Entry | Divider)[] = [];
  let current: Entry | undefined;
  let waiting: Header | undefined;
  const begin = (kind: Entry['kind'], box: Box, header?: Header, isCut = false): Entry => {
    current = { kind, box, header, rows: [], inset: [], reactions: 0, isCut };
    entries.push(current);
    return current;
  };
  // An app puts its headers either over the bubbles or in them.
  const headersAreOutside = pieces.some(
    (piece, index) =>
      piece.kind === 'row' &&
      standsOver(piece, pieces.at(index + 1)) &&
      parseHeader(piece.words, piece.place === 'right', edited).stamp !== undefined,
  );

  const inBubble = (row: ThreadRow, kind: 'own' | 'other'): void => {
    let entry = current?.kind === kind ? current : begin(kind, row.box, undefined, true);
    const isFirst = !entry.header && entry.rows.length + entry.inset.length === 0;
    const header = !headersAreOutside && row.endsFaintly ? parseHeader(row.words, kind === 'own', edited) : undefined;
    if (
      header &&
      (header.stamp?.minutes !== undefined || (isFirst && header.time.length > 0 && row.words.length > 1))
    ) {
      // A card holds a post and its replies.
      if (isFirst) Object.assign(entry, { header, isCut: false });
      else entry = begin(kind, row.box, header);
    } else if (row.words.length > 0) entry.rows.push(row);
    if (row.inset.length > 0) entry.inset.push(row.inset);
    entry.box = entry.rows.length === 1 && entry.rows[0] === row ? row.box : union(entry.box, row.box);
    entry.reactions += row.reactions;
    entry.isCut ||= row.isOpen && row === pieces.at(-1);
  };

  const onGround = (row: ThreadRow, next: ThreadPiece | undefined): void => {
    if (current) current.reactions += row.reactions;
    const text = textOf(row.words);
    const [stamp, header] = [parseStamp(text), parseHeader(row.words, row.place === 'right', edited)];
    if (stamp && hasDay(stamp) && row.place === 'middle')
      entries.push({ kind: 'divider', stamp, isDoubtful: row.doubts > 0 });
    else if (standsOver(row, next)) waiting = header;
    else if (header.stamp?.minutes !== undefined && row.endsFaintly && row.place !== 'middle') {
      // Over a large emoji, which has no bubble; or its bubble is out of view.
      if (next ?? !row.isOpen) begin(row.place === 'right' ? 'own' : 'other', row.box, header);
    } else if (/\p{L}{3}/u.test(text)) begin('event', row.box).rows.push(row);
  };

  pieces.forEach((piece, index) => {
    if (piece.kind === 'bubble') {
      begin(piece.own ? 'own' : 'other', piece.box, waiting, piece.isOpen && index === pieces.length - 1);
      waiting = undefined;
    } else if (piece.place === 'own' || piece.place === 'other') inBubble(piece, piece.place);
    else onGround(piece, pieces.at(index + 1));
  });
  return entries.filter(
    (entry) => entry.kind === 'divider' || !entry.isCut || entry.rows.length + entry.inset.length > 0,
  );
}

function standsOver(row: ThreadRow, next: ThreadPiece | undefined): boolean {
  if (next?.kind !== 'bubble' || row.words.length === 0 || next.box.y - bottom(row.box) > row.box.height) return false;
  return next.own ? row.place === 'right' : row.place === 'left' || row.place === 'middle';
}

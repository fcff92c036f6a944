import { crc32 } from 'node:zlib';
import { CONSTANTS } from '../../platform/win32/com/abi.js';
import { GetAncestor } from '../../platform/win32/input-api.js';
import { belongsTo } from '../../platform/win32/windows.js';
import type { Client } from './client.js';
import type { Element } from './element.js';

// A key is `host:runtime id`. The host is the nearest window around the element, which keeps the search for it short.
// A cell that is out of view may be in no tree, so `@row,column` after its table's key names it.
// An item's runtime id may be only its place in a list that changes, so `#` and a digest of its name follow.
const KEY = /^(-?\d+):(-?\d+(?:\.-?\d+)*)(#\d+)?((?:@\d+,\d+)*)$/;

const digestOf = (element: Element): string =>
  /^(List|Tree|Menu|Tab)Item$/.test(element.type ?? '') ? `#${crc32(element.text('Name'))}` : '';

/** Some old controls have no runtime id. This tells them apart, and `KEY` refuses it, since they cannot be sought. */
const standInFor = (element: Element): string =>
  `~${crc32([element.type, element.text('Name'), ...element.numbers('BoundingRectangle')].join())}`;

export const keyOf = (element: Element, host: number): string =>
  `${host}:${element.runtimeId || standInFor(element)}${digestOf(element)}`;
export const cellKey = (table: string, row: number, column: number): string => `${table}@${row},${column}`;
export const hostOf = (key: string): number => Number.parseInt(key);

/** Nothing when it has gone, or is no part of `window`. */
export function findByKey(client: Client, window: number, key: string): Element | undefined {
  const [, host, runtimeId, digest = '', cells] = KEY.exec(key) ?? [];
  if (!runtimeId || !belongsTo(GetAncestor(Number(host), CONSTANTS.GA_ROOT), window)) return undefined;
  const around = client.elementOf(Number(host));
  const sought = client.where('RuntimeId', runtimeId.split('.').map(Number));
  const element =
    around?.runtimeId === runtimeId
      ? around
      : client.fetch(() =>
          around?.com.find('FindFirstBuildCache', CONSTANTS.TreeScope_Descendants, sought, client.describing),
        );
  if (!element || digestOf(element) !== digest) return undefined;
  const places = cells.split('@').slice(1);
  return places.reduce<Element | undefined>(
    (table, place) => table && cellOf(client, table, place.split(',').map(Number)),
    element,
  );
}

function cellOf(client: Client, table: Element, [row, column]: number[]): Element | undefined {
  // A larger number would wrap round to another cell.
  if (Math.max(row, column) >= 2 ** 31) return undefined;
  const cell = client.ask(() => table.pattern('Grid')?.find('GetItem', row, column));
  return client.fetch(() => cell?.find('BuildUpdatedCache', client.describing));
}

import type { ControlRole } from '../../core/control.js';
import { bottom, overlapX, overlapY, right, type Box } from '../../core/geometry.js';

const FIELDS: readonly ControlRole[] = ['edit', 'combobox', 'list', 'table', 'tree', 'slider', 'progress'];
/** Longer text explains a field, and does not name it. */
const LONGEST_LABEL = 80;

interface Sibling {
  readonly role: ControlRole;
  readonly name?: string;
  readonly box: Box;
}

/**
 * By convention a field's label is the static before it. Programs that make their controls in another order break that,
 * so the label must also lie beside or above the field; failing that, it is the text next to the field on its left.
 */
export function labelOf(siblings: readonly Sibling[], index: number): string | undefined {
  const { role, box } = siblings[index];
  if (!FIELDS.includes(role)) return undefined;
  const isBeside = (other: Sibling): boolean =>
    other.box.x < box.x && 2 * overlapY(other.box, box) > Math.min(other.box.height, box.height);
  const isAbove = (other: Sibling): boolean =>
    other.box.y < box.y && overlapX(other.box, box) > 0 && box.y - bottom(other.box) < other.box.height;
  const before = index > 0 ? siblings[index - 1] : undefined;
  if (before && isLabel(before) && (isBeside(before) || isAbove(before))) return before.name;
  const neighbours = siblings.filter((other) => isBeside(other) && right(other.box) < right(box));
  const nearest = neighbours.sort((a, b) => a.box.x - b.box.x).at(-1);
  return nearest && isLabel(nearest) ? nearest.name : undefined;
}

const isLabel = ({ role, name = '' }: Sibling): boolean => role === 'text' && name.length <= LONGEST_LABEL;

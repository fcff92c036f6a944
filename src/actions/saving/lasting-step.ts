import { tickBefore } from '../../apps/readers/form-ticks.js';
import { area, centre, containsPoint, grow } from '../../core/geometry.js';
import { sameRow } from '../../layout/lines.js';
import { parseRegion } from '../../layout/region.js';
import { textElements } from '../../layout/screen.js';
import { parseTarget } from '../../layout/target.js';
import type { Sight } from '../../layout/view.js';
import { lumaOf } from '../../ocr/plane.js';
import { flattened } from '../action-book.js';
import { elementFor, fieldPointFor } from '../aim.js';
import { isRegion, TARGET_FIELDS } from '../parse-steps.js';
import type { Parsed } from '../step.js';
import { isFleeting, lastingTarget, type Use } from './lasting-target.js';
import { unlessRefused } from './unless-refused.js';
import type { Evidence } from './witness.js';

const CONDITIONS = ['until', 'if', 'unless'];
const USES: Readonly<Record<string, Use | undefined>> = {
  into: 'field',
  in: 'field',
  options: 'field',
  read: 'value',
  cell: 'value',
};

/** Each target of a step, with the field that holds it. */
export function targetsOf(step: Parsed): { field: string; source: string }[] {
  return Object.entries(step).flatMap(([field, value]: [string, unknown]) => {
    const isTarget = TARGET_FIELDS.includes(field) || (field === 'read' && !isRegion(String(value)));
    const sources = isTarget ? [value].flat().filter((each) => typeof each === 'string') : [];
    return sources.map((source) => ({ field, source }));
  });
}

/** What a step looks for before it can act. */
export const aimOf = (step: Parsed): string | undefined =>
  targetsOf(step).find(({ field }) => !CONDITIONS.includes(field))?.source;

/** The first ref, point or box that ties the step to this session or this layout. */
export function fleetingPartOf(step: Parsed): string | undefined {
  const steps = flattened([step]);
  const regions = steps.flatMap((each) => (each.verb === 'read' && isRegion(each.read) ? [each.read] : []));
  return (
    regions.find((region) => parseRegion(region).kind === 'box') ??
    steps.flatMap(targetsOf).find(({ source }) => isFleeting(source))?.source
  );
}

/** The step with lasting targets in place of its refs and points, as far as there are any. */
export function lastingStep(step: Parsed, evidence: Evidence, after: Sight | undefined): Parsed {
  const ticking = step.verb === 'click' && after && isFleeting(step.click) && asTicking(step, evidence, after);
  if (ticking) return lastingStep(ticking, evidence, after);
  const fields: Record<string, unknown> = { ...step };
  for (const { field, source } of targetsOf(step).filter((each) => isFleeting(each.source))) {
    const use = USES[field] ?? 'thing';
    const isUsual = step.verb === 'scroll' && field === 'at' && isInLargestPane(source, evidence);
    // What changed gives a check in place of an `until` that will not last.
    const target = isUsual || field === 'until' ? undefined : (lastingTarget(source, use, evidence) ?? source);
    const value = fields[field];
    fields[field] = Array.isArray(value) ? value.map((each: unknown) => (each === source ? target : each)) : target;
  }
  // Next time the field may hold what an earlier run left there.
  if (step.verb === 'type' && step.into !== undefined && isEmptyField(step.into, evidence))
    Object.assign(fields, { verb: 'fill', fill: step.type, type: undefined });
  return fields as unknown as Parsed;
}

/** A click on a drawn tick box, as the `set` of its label. That finds the box at any scale, and never unticks it. */
function asTicking(
  { click, ...options }: Parsed<'click'>,
  { view, sight }: Evidence,
  after: Sight,
): Parsed | undefined {
  const aimed = unlessRefused(() => elementFor(parseTarget(click), view, sight));
  if (!aimed || (options.button ?? options.count ?? options.with ?? options.changes) !== undefined) return undefined;
  const point = centre(aimed.box);
  const label = textElements(sight.screen)
    .filter(({ box, words }) => words.length > 0 && box.x > point.x && sameRow(box, aimed.box))
    .sort((a, b) => a.box.x - b.box.x)
    .at(0);
  if (!label || after.frame.width !== sight.frame.width || after.frame.height !== sight.frame.height) return undefined;
  const [was, is] = [sight, after].map(({ frame }) => tickBefore(lumaOf(frame), label.box));
  if (!was || !is || was.checked === is.checked || !containsPoint(grow(was.box, 2), point)) return undefined;
  const { x, y } = centre(label.words[0].box);
  return { ...options, verb: 'set', set: `${x},${y}`, to: is.checked };
}

function isInLargestPane(source: string, { view, sight }: Evidence): boolean {
  const element = unlessRefused(() => elementFor(parseTarget(source), view, sight));
  const largest = sight.screen.panes.toSorted((a, b) => area(b.box) - area(a.box)).at(0);
  return element !== undefined && largest !== undefined && containsPoint(largest.box, centre(element.box));
}

function isEmptyField(into: string, { view, sight }: Evidence): boolean {
  const point = unlessRefused(() => fieldPointFor(parseTarget(into), view, sight));
  return sight.screen.elements.some(
    ({ role, box, words }) => role === 'box' && words.length === 0 && point && containsPoint(box, point),
  );
}

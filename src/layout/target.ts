import { CONTROL_ROLES, CONTROL_STATES, type Control } from '../core/control.js';
import { messageOf, PanewrightError } from '../core/errors.js';
import type { Point } from '../core/geometry.js';
import { asIs, type Fill } from '../core/template.js';
import { parseRegion, type Region } from './region.js';
import { ROLES, type Role } from './screen.js';

/** The ways to name something by itself. */
export type Term =
  | { readonly kind: 'text'; readonly text: string }
  | { readonly kind: 're'; readonly pattern: RegExp }
  | { readonly kind: 'item'; readonly text: string }
  | { readonly kind: 'id'; readonly id: string }
  | { readonly kind: 'spot'; readonly name: string }
  | { readonly kind: 'image'; readonly name: string }
  /** One that a step has already found; no one can write it. */
  | { readonly kind: 'control'; readonly control: Control }
  | { readonly kind: 'ref'; readonly ref: number }
  | { readonly kind: 'point'; readonly point: Point };

const RELATIONS = ['right-of', 'left-of', 'above', 'below', 'row'] as const;
export type Relation = (typeof RELATIONS)[number];

/** Has a term, a role or both. */
export interface Target {
  readonly term?: Term;
  readonly role?: Role;
  readonly relations: readonly { readonly relation: Relation; readonly anchor: Term }[];
  readonly region?: Region;
  /** Another field of an item, or the value of a control; and the state of either. */
  readonly with?: string;
  readonly is?: string;
  /** From 1, or from -1 for the last. */
  readonly nth?: number;
}

const MAX_TARGET_LENGTH = 500;
const ALL_ROLES = [...new Set([...ROLES, ...CONTROL_ROLES])];

const KEYWORD = `(?:${[...RELATIONS, 'role', 'in', 'nth', 'with', 'is'].join('|')}):(?=\\S)`;
const CLAUSE_END = `(?=\\s+${KEYWORD}|$)`;
/** A quoted value is taken whole, so it may hold what would otherwise start the next clause. */
const CLAUSE = new RegExp(
  `\\s*(${KEYWORD})?((?:re:|text:|item:|id:)?(?:"[^]*?"|'[^]*?')${CLAUSE_END}|[^]+?${CLAUSE_END})`,
  'gy',
);

export const targetOf = (control: Control): Target => ({ term: { kind: 'control', control }, relations: [] });

/** Parses the grammar in docs/targets.md. What `fill` puts in stays text, in a regular expression too. */
export function parseTarget(source: string, fill: Fill = asIs): Target {
  if (source.length > MAX_TARGET_LENGTH) throw badTarget(`A target is at most ${MAX_TARGET_LENGTH} characters.`);
  let target: Target = { relations: [] };
  for (const clause of source.trim().matchAll(CLAUSE)) {
    const addition = parseClause(clause.at(1)?.slice(0, -1), clause[2], target, fill);
    const repeated = Object.keys(addition).find((key) => key !== 'relations' && key in target);
    if (repeated) throw badTarget(`The target gives ${clause[1]} twice.`);
    target = { ...target, ...addition };
  }
  if (!target.term && !target.role) throw badTarget('The target names nothing to look for.');
  const isItem = target.term?.kind === 'item';
  if (!isItem && target.is !== undefined && !CONTROL_STATES.some((state) => state === target.is))
    throw badTarget(`is:${target.is} goes only with item:. A control is ${CONTROL_STATES.join(', ')}.`);
  if (isItem && (target.role ?? (target.region && target.region.kind !== 'named')))
    throw badTarget('item: takes no role, and after in: only the name of a region.');
  return target;
}

function parseClause(keyword: string | undefined, value: string, soFar: Target, fill: Fill): Partial<Target> {
  const relation = RELATIONS.find((name) => name === keyword);
  if (relation) return { relations: [...soFar.relations, { relation, anchor: parseTerm(value, fill) }] };
  if (keyword === 'in') return { region: parseRegion(value) };
  if (keyword === 'with') return { with: fill(unquote(value)) };
  if (keyword === 'is') return { is: value.toLowerCase() };
  if (keyword === 'nth') {
    if (!/^-?[1-9]\d*$/.test(fill(value)))
      throw badTarget(`nth: counts from 1, or from -1 for the last, not "${value}".`);
    return { nth: Number(fill(value)) };
  }
  if (keyword !== 'role') return { term: parseTerm(value, fill) };
  const [name] = value.split(/\s/, 1);
  const role = ALL_ROLES.find((each) => each === name);
  if (!role) throw badTarget(`"${name}" is not a role; the roles are ${ALL_ROLES.join(', ')}.`);
  if (name === value) return { role };
  if (soFar.term) throw badTarget('The target has text both before and after its role.');
  return { role, term: parseTerm(value.slice(name.length).trim(), fill) };
}

function parseTerm(source: string, fill: Fill): Term {
  const point = /^(\d{1,6}),(\d{1,6})$/.exec(source);
  if (point) return { kind: 'point', point: { x: Number(point[1]), y: Number(point[2]) } };
  if (/^ref:\S/.test(source)) {
    if (!/^ref:\d{1,15}$/.test(source)) throw badTarget(`"${source}" is not a ref, which looks like ref:12.`);
    return { kind: 'ref', ref: Number(source.slice('ref:'.length)) };
  }
  if (/^re:\S/.test(source))
    return { kind: 're', pattern: compile(fill(unquote(source.slice('re:'.length)), literally)) };
  if (/^id:\S/.test(source)) return { kind: 'id', id: fill(unquote(source.slice('id:'.length))) };
  if (/^spot:\S/.test(source)) return { kind: 'spot', name: fill(source.slice('spot:'.length)).toLowerCase() };
  if (/^image:\S/.test(source)) return { kind: 'image', name: fill(source.slice('image:'.length)).toLowerCase() };
  if (source === 'item:*') return { kind: 'item', text: '' };
  const text = fill(unquote(source.replace(/^(text|item):(?=\S)/, '')));
  if (text.trim() === '') throw badTarget('The target holds empty text.');
  return { kind: /^item:\S/.test(source) ? 'item' : 'text', text };
}

function unquote(value: string): string {
  return /^(["'])([^]*)\1$/.exec(value)?.[2] ?? value;
}

/** Every character by its number, so that not even a digit or a letter can join the syntax before it. */
function literally(text: string): string {
  return text.replace(/[^]/g, (unit) => `\\u${unit.charCodeAt(0).toString(16).padStart(4, '0')}`);
}

function compile(pattern: string): RegExp {
  try {
    return new RegExp(pattern, 'gi');
  } catch (error) {
    throw new PanewrightError(
      'bad_argument',
      `${messageOf(error)}.`,
      'Use JavaScript syntax after re:, or plain text.',
    );
  }
}

function badTarget(cause: string): PanewrightError {
  return new PanewrightError('bad_argument', cause, 'Give a target such as: Save, re:^Total, role:box right-of:Name.');
}

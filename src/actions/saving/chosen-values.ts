import { badUse } from '../../core/errors.js';
import { type Parameter } from '../action-book.js';
import { TARGET_FIELDS } from '../parse-steps.js';
import { isOneVariable } from '../secret-use.js';
import type { Scalar } from '../step-shape.js';
import type { Parsed } from '../step.js';
import { escapePattern } from './checks.js';

/** Fields that hold a name or a keyword, and never a value. */
const NAMES = 'verb window expect button scroll press move resize launch call as done skipped changes'.split(' ');
/** A shorter value would be found by chance, as 1 is in "Address line 1". */
const SHORTEST_PART = 4;

/** The text as whole words, and not as part of a longer word or number. */
export const wholeWords = (text: string): string =>
  `(?<![\\p{L}\\p{N}]|\\d[.,](?=\\d))${escapePattern(text)}(?![\\p{L}\\p{N}]|(?<=\\d)[.,]\\d)`;

/** The text as all that a target looks for, or all of one of its anchors. */
const wholeTerm = (text: string): string =>
  `(?<=^|(?:-of|above|below|row|with|text|item):"?|role:\\w+ )${escapePattern(text)}(?=$|"| [a-z-]+:\\S)`;

/** Values that were used once, and are to be the arguments of an action. */
export class ChosenValues {
  readonly arguments: Record<string, Parameter['type']> = {};
  /** Longest first, so that "New York" is not taken for "York". */
  private readonly values: { readonly name: string; readonly text: string }[];
  private readonly used = new Set<string>();

  constructor(chosen: Readonly<Record<string, Scalar>>) {
    this.values = Object.entries(chosen)
      .map(([name, value]) => ({ name, text: String(value) }))
      .sort((a, b) => b.text.length - a.text.length);
    for (const [name, value] of Object.entries(chosen)) {
      const text = String(value);
      const twin = this.values.find((other) => other.name !== name && other.text === text);
      if (twin) throw badUse(`${name} and ${twin.name} have the same value.`, 'Do the task with values that differ.');
      if (text.trim() === '') throw badUse(`The value of ${name} is empty.`, 'Give the value that the steps used.');
      const isNumber = typeof value === 'number' || /^-?\d+\.\d+$/.test(text);
      this.arguments[name] = isNumber ? 'number' : typeof value === 'boolean' ? 'boolean' : 'text';
    }
  }

  /** An argument that changes nothing would let every run enter the value of the first. */
  requireAllUsed(): void {
    const unused = this.values.find(({ name }) => !this.used.has(name));
    if (unused)
      throw badUse(
        `No step holds the value of ${unused.name}.`,
        'Give it exactly as it was typed, or do a step with it in its target, as in Edit row:VALUE.',
      );
  }

  inStep(step: Parsed): Parsed {
    const put = (field: string, value: unknown): unknown => {
      if (NAMES.includes(field) || (field === 'with' && typeof value === 'string')) return value;
      if (field === 'steps') return (value as Parsed[]).map((inner) => this.inStep(inner));
      if (Array.isArray(value)) return value.map((each: unknown) => put(field, each));
      if (field === 'with' && value)
        return Object.fromEntries(Object.entries(value).map(([key, each]) => [key, this.inText(String(each))]));
      if (field === 'to' && typeof value !== 'string') {
        const text = this.inText(JSON.stringify(value));
        return isOneVariable(text) ? text : value;
      }
      if (typeof value !== 'string') return value;
      return TARGET_FIELDS.includes(field) || field === 'read' ? this.inTarget(value, field) : this.inText(value);
    };
    return Object.fromEntries(Object.entries(step).map(([field, value]) => [field, put(field, value)])) as never;
  }

  /** For a line of the screen, which does not count as a use. */
  inLine(line: string): string {
    return this.replace(line, 'giu', (text) => (text.length < SHORTEST_PART ? '(?!)' : wholeWords(text)), new Set());
  }

  private inText(source: string): string {
    return this.replace(source, 'gu', (text) =>
      text.length < SHORTEST_PART ? `^${escapePattern(text)}$` : wholeWords(text),
    );
  }

  private inTarget(source: string, field: string): string {
    // A field's label is no value, however like one it reads; and nor is a keyword.
    const allowed = `${field === 'into' ? '(?!^)' : ''}(?<!(?:role|in|is|id|nth|spot|image):)(?![a-z-]+:\\S)`;
    return this.replace(
      source,
      'giu',
      (text) => allowed + (text.length < SHORTEST_PART ? wholeTerm : wholeWords)(text),
    );
  }

  /** In one pass, so that no value is found inside the name of another. */
  private replace(source: string, flags: string, patternOf: (text: string) => string, used = this.used): string {
    const patterns = ['\\{\\{ *\\w+ *\\}\\}', ...this.values.map(({ text }) => `(${patternOf(text)})`)];
    return source.replace(new RegExp(patterns.join('|'), flags), (found: string, ...groups: unknown[]) => {
      const value = this.values.find((_, index) => groups[index] !== undefined);
      if (value) used.add(value.name);
      return value ? `{{${value.name}}}` : found;
    });
  }
}

import { describe, expect, it } from 'vitest';
import { parseTarget } from '../../src/layout/target.js';

const text = (words: string) => ({ kind: 'text', text: words });

describe('parseTarget', () => {
  it.each([
    ['Save as', { term: text('Save as') }],
    ['120,48', { term: { kind: 'point', point: { x: 120, y: 48 } } }],
    ['text:1,200', { term: text('1,200') }],
    ['ref:12', { term: { kind: 'ref', ref: 12 } }],
    ['re:^Total \\d+$ nth:-1', { term: { kind: 're', pattern: /^Total \d+$/gi }, nth: -1 }],
    ['re: your order', { term: text('re: your order') }],
    ['Signed in: never', { term: text('Signed in: never') }],
    ['"see below:all" in:pane2', { term: text('see below:all'), region: { kind: 'pane', name: 'pane2' } }],
    ["O'Neill's", { term: text("O'Neill's") }],
    ['role:box Save draft', { role: 'box', term: text('Save draft') }],
    [
      'role:cell row:North Paper below:Amount',
      {
        role: 'cell',
        relations: [
          { relation: 'row', anchor: text('North Paper') },
          { relation: 'below', anchor: text('Amount') },
        ],
      },
    ],
  ])('parses %s', (source, expected) => {
    expect(parseTarget(source)).toEqual({ relations: [], ...expected });
  });

  it.each([
    ['  ', 'names nothing'],
    ['below:Name', 'names nothing'],
    ['""', 'empty text'],
    ['re:(', 'Invalid regular expression'],
    ['ref:abc', 'not a ref'],
    ['role:widget', '"widget" is not a role'],
    ['Save nth:0', 'counts from 1'],
    ['Save nth:1 nth:2', 'nth: twice'],
    ['Save role:box Open', 'both before and after'],
    ['Save in:left/top', '"left/top" is not a region'],
    ['x'.repeat(501), 'at most 500'],
  ])('refuses %s', (source, cause) => {
    expect(() => parseTarget(source)).toThrow(
      expect.objectContaining({ code: 'bad_argument', message: expect.stringContaining(cause) }),
    );
  });
});

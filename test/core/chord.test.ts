import { expect, test } from 'vitest';
import { chordText, parseChord } from '../../src/core/chord.js';
import { stepsFromWords } from '../../src/tools/cli/words.js';

test.each([
  ['shift + control + s', 'Ctrl+Shift+S'],
  ['Ctrl++', 'Ctrl++'],
  ['+', '+'],
  ['Page Down', 'PageDown'],
  ['ALT', 'Alt'],
  ['ctrl+Return', 'Ctrl+Enter'],
])('%s is %s', (source, text) => expect(chordText(parseChord(source))).toBe(text));

test.each(['', 'Ctrl+', 'A+B', 'Ctrl+é', 'F13', 'constructor'])('"%s" is no chord', (source) => {
  expect(() => parseChord(source)).toThrow(/key/);
});

test("a command's words become steps", () => {
  expect(
    stepsFromWords([
      'fill=007',
      'into=a=b',
      'press=Enter',
      'commit',
      'count=2',
      'drag=A',
      'to=B',
      'launch=edit',
      'with.file=x',
    ]),
  ).toEqual([
    { fill: '007', into: 'a=b' },
    { press: 'Enter', commit: true, count: 2 },
    { drag: ['A', 'B'] },
    { launch: 'edit', with: { file: 'x' } },
  ]);
});

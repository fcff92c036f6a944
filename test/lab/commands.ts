import type { ShellName } from '../../src/apps/readers/terminal/prompts.js';

/** A command, and what it must give. That is worked out here, and not by a shell. */
export interface Trial {
  readonly command: string;
  readonly output: string;
  readonly exitCode: number;
}

type Kind = Record<ShellName, string> & { readonly output: string; readonly exitCode?: number };

const count = (length: number): number[] => Array.from({ length }, (_, index) => index + 1);
const lines = (rows: readonly (string | number)[]): string => rows.map((row) => `${row}\n`).join('');

/** Twenty kinds of command, which differ with `round`. Some rest on those before them. */
function kinds(round: number): Kind[] {
  const pick = (from: string, length: number): string =>
    count(length)
      .map((at) => from[((at * at * 31 + (round + 3) * at * 17 + round * 7) % 251) % from.length])
      .join('');
  const printing = (text: string): Kind => ({
    bash: `echo "${text}"`,
    powershell: `"${text}"`,
    output: `${text}\n`,
  });
  const [word, code, rows] = [pick('abcdefghijkmnprstuvwxyz', 6), 2 + round * 23, 40 + round * 45];
  const foreign = ['Grüße, señor', 'Привет мир', '日本語 €5', 'naïve 🙂 café', 'αβγ → ∞'][round % 5];
  const marks = pick('!#$%&()*+,-./:;<=>?@[\\]^_`{|}~"', 24);
  return [
    printing(`build ${word} finished`),
    printing(pick('Il1|O0oB8S5Z2rnm', 20)),
    printing(`10.${round}.0.${code}:80${round}1 2031-0${1 + (round % 9)}-11`),
    printing(`${foreign} ${round}`),
    printing(`   ${word}    it's   `),
    { bash: `echo '${marks}'`, powershell: `'${marks}'`, output: `${marks}\n` },
    { bash: `echo $((${code}*1009))`, powershell: `${code}*1009`, output: `${code * 1009}\n` },
    { bash: `v=${word}`, powershell: `$v="${word}"`, output: '' },
    { bash: 'echo ${v^^}', powershell: '$v.ToUpper()', output: `${word.toUpperCase()}\n` },
    { bash: `mkdir d${round};cd d${round}`, powershell: `$null=mkdir d${round};cd d${round}`, output: '' },
    { bash: 'basename "$PWD";cd ..', powershell: 'Split-Path $PWD -Leaf;cd ..', output: `d${round}\n` },
    { bash: `seq ${rows}`, powershell: `1..${rows}`, output: lines(count(rows)) },
    {
      bash: `seq -f "row %g of ${word}" ${rows}`,
      powershell: `1..${rows}|%{"row $_ of ${word}"}`,
      output: lines(count(rows).map((row) => `row ${row} of ${word}`)),
    },
    {
      bash: `seq -s, ${100 + round}`,
      powershell: `1..${100 + round}-join","`,
      output: `${count(100 + round).join()}\n`,
    },
    { bash: `printf "a\\t${word}\\n\\nb\\n"`, powershell: `"a\`t${word}","","b"`, output: `a\t${word}\n\nb\n` },
    { bash: `(exit ${code})`, powershell: `sh -c "exit ${code}"`, output: '', exitCode: code },
    { bash: `echo ${word} >&2;false`, powershell: `throw "${word}"`, output: `${word}\n`, exitCode: 1 },
    { bash: `echo ${word}>f.txt;cat f.txt`, powershell: `"${word}">f.txt;gc f.txt`, output: `${word}\n` },
    {
      bash: `for i in 1 2\ndo echo $i"${word}";done`,
      powershell: `foreach($i in 1,2){\n"$i"+"${word}"}`,
      output: lines([`1${word}`, `2${word}`]),
    },
    printing(`${round} ${round} 0 0 0 1 110 32 bash> `),
  ];
}

export function trials(shell: ShellName, rounds: number): Trial[] {
  return count(rounds).flatMap((round) =>
    kinds(round - 1).map(({ [shell]: command, output, exitCode = 0 }) => ({ command, output, exitCode })),
  );
}

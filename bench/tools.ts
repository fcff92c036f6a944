/** Every tool through the library, MCP and the command line, on small and large inputs. An argument picks inputs by name. */
import { Lab } from '../test/lab/lab.js';
import { median, timed } from './timing.js';
import { rows, screens, terminal, type Input } from './tools/inputs.js';
import { command, library, mcp, type Interface } from './tools/interfaces.js';

const INPUTS: Record<string, (lab: Lab) => Promise<Input>> = {
  dialog: (lab) => screens(lab, 480, 240),
  '1080p': (lab) => screens(lab, 1920, 1080),
  '4K': (lab) => screens(lab, 3840, 2160),
  '10 rows': (lab) => rows(lab, 10),
  '1,000 rows': (lab) => rows(lab, 1000),
  '10,000 rows': (lab) => rows(lab, 10_000),
  terminal,
};
const RUNS = 3;
/** As for the list of tools. */
const CHARACTERS_A_TOKEN = 4;

/** For each tool, its median time and its peak memory, and the size of its reply where there is one. */
async function measure(way: Interface, calls: Input['calls'], warmUps: number): Promise<string[]> {
  const cells = [];
  for (const [tool, args] of Object.entries(calls)) {
    const runs = [];
    for (let run = 0; run < warmUps + RUNS; run++) runs.push(await timed(() => way.call(tool, args)));
    const counted = runs.slice(warmUps);
    const peak = Math.max(...counted.map(({ result }) => result.megabytes));
    const { reply } = counted[0].result;
    const tokens = reply === undefined ? '' : ` | ${Math.ceil(reply.length / CHARACTERS_A_TOKEN)}`;
    cells.push(`${median(counted.map(({ ms }) => ms)).toFixed(0)} ms, ${peak.toFixed(0)} MB${tokens}`);
  }
  await way.close();
  return cells;
}

console.log('| input | tool | library | MCP | reply tokens | command, from start to exit |');
console.log(`|${' --- |'.repeat(6)}`);
const lab = new Lab();
try {
  for (const [name, make] of Object.entries(INPUTS).filter(([each]) => each.includes(process.argv.at(2) ?? ''))) {
    const input = await make(lab);
    const columns = [
      await measure(library(input), input.calls, 2),
      await measure(await mcp(input, lab), input.calls, 2),
      await measure(command(input, lab), input.calls, 0),
    ];
    for (const [index, tool] of Object.keys(input.calls).entries())
      console.log(`| ${[name, tool, ...columns.map((cells) => cells[index])].join(' | ')} |`);
  }
} finally {
  await lab.stop();
}

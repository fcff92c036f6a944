/** Through the lab's RDP link, which has no clipboard: 200 commands in each shell, against what they must give. */
import { readFile } from 'node:fs/promises';
import { join } from 'node:path';
import { parseArgs } from 'node:util';
import { SHELL_NAMES, type ShellName } from '../src/apps/readers/terminal/prompts.js';
import { messageOf } from '../src/core/errors.js';
import { createPanewright, type Panewright } from '../src/index.js';
import { quantile } from '../src/layout/lines.js';
import { trials } from '../test/lab/commands.js';
import type { Display } from '../test/lab/display.js';
import { Lab, stopProcess } from '../test/lab/lab.js';
import { startRdpLink, type Codec } from '../test/lab/rdp-link.js';
import { openShell, runIn } from '../test/lab/shell-window.js';
import { median, timed } from './timing.js';

const { values: options } = parseArgs({
  options: {
    shell: { type: 'string' },
    codec: { type: 'string', default: 'rfx' },
    rounds: { type: 'string', default: '10' },
    font: { type: 'string' },
    size: { type: 'string', default: '12' },
    light: { type: 'boolean' },
  },
});

/** Each shell logs every command that it runs, which costs the timed ones no keys. */
const START_LOG: Record<ShellName, (log: string) => string> = {
  bash: (log) => `eval(){ echo >>${log};builtin eval "$@";}`,
  powershell: (log) => `$null=Set-PSBreakpoint -Command pw -Action {[IO.File]::AppendAllText("${log}","\`n")}`,
};

async function bench(display: Display, session: Panewright, shell: ShellName): Promise<void> {
  const { program } = await openShell(display, session, shell, { ...options, size: Number(options.size) });
  const log = join(display.lab.folder('log'), 'runs');
  const first = await timed(() => runIn(session, START_LOG[shell](log)));
  const all = trials(shell, Number(options.rounds));
  const times: number[] = [];
  const tally = { exact: 0, wrong: 0, twice: 0 };
  let logged = 0;
  for (const { command, output, exitCode } of all) {
    const { ms, result } = await timed(() => runIn(session, command).catch(messageOf));
    times.push(ms);
    const isExact = typeof result !== 'string' && result.exact === 'true';
    const isRight = isExact && result.output === output && result.exit_code === String(exitCode);
    const runs = (await readFile(log, 'utf8').catch(() => '')).length - logged;
    logged += runs;
    tally.exact += Number(isRight);
    tally.wrong += Number(isExact && !isRight);
    tally.twice += Number(runs > 1);
    if (!isRight || runs !== 1) console.log(`  ${command}: ran ${runs} times; ${JSON.stringify(result).slice(0, 300)}`);
  }
  console.log(
    `${shell}: ${tally.exact} of ${all.length} proved exact and right, ${tally.wrong} wrong but called exact, ${tally.twice} run twice;`,
    `median ${median(times).toFixed(0)} ms, nine in ten under ${quantile(times, 0.9).toFixed(0)} ms;`,
    `the first, which prepares the tab, ${(first.ms / 1000).toFixed(1)} s`,
  );
  await stopProcess(program);
}

const lab = new Lab();
process.env.PANEWRIGHT_HOME = lab.folder('state');
try {
  const { inner, outer } = await startRdpLink(lab, { codec: options.codec as Codec });
  process.env.DISPLAY = outer.env.DISPLAY;
  const session = createPanewright({ allowInput: true });
  lab.onStop(() => session.close());
  for (const shell of SHELL_NAMES) if (shell === (options.shell ?? shell)) await bench(inner, session, shell);
} finally {
  await lab.stop();
}

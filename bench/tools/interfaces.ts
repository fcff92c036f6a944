/** The three ways in, behind one type. */
import { execFile, fork } from 'node:child_process';
import { once } from 'node:events';
import { readFileSync, writeFileSync } from 'node:fs';
import { promisify } from 'node:util';
import { stopProcess, type Lab } from '../../test/lab/lab.js';
import { BUILT_CLI } from '../../test/lab/mcp-client.js';
import { watchServer } from '../../test/lab/watched-server.js';

export interface Setting {
  readonly options: { replay?: string; apps?: string; window?: string; allowInput?: true };
  readonly env: Readonly<Record<string, string>>;
}

interface Outcome {
  /** The most that the process had resident during the call, without its children. */
  readonly megabytes: number;
  readonly reply?: string;
}

export interface Interface {
  call(tool: string, args: Record<string, unknown>): Promise<Outcome>;
  close(): Promise<void>;
}

const peakIn = (status: string): number => (Number(/.*VmHWM:\s*(\d+)/s.exec(status)?.[1]) * 1024) / 1e6;

async function withPeak(pid: number | undefined, call: () => Promise<string | undefined>): Promise<Outcome> {
  const RESET_PEAK = '5';
  writeFileSync(`/proc/${String(pid)}/clear_refs`, RESET_PEAK);
  const reply = await call();
  return { reply, megabytes: peakIn(readFileSync(`/proc/${String(pid)}/status`, 'utf8')) };
}

const flagsOf = ({ allowInput, ...rest }: Setting['options']): string[] => [
  ...(allowInput ? ['--allow-input'] : []),
  ...Object.entries(rest).flatMap(([name, value]) => [`--${name}`, value]),
];

export function library({ options, env }: Setting): Interface {
  const script = new URL('library-host.js', import.meta.url);
  const host = fork(script, [JSON.stringify(options)], { env: { ...process.env, ...env }, execArgv: [] });
  const failed = once(host, 'exit').then(() => Promise.reject(new Error('The library failed.')));
  failed.catch(() => undefined);
  return {
    call: (tool, args) =>
      withPeak(host.pid, async () => {
        host.send([tool, args]);
        await Promise.race([once(host, 'message'), failed]);
        return undefined;
      }),
    close: () => stopProcess(host),
  };
}

export async function mcp({ options, env }: Setting, lab: Lab): Promise<Interface> {
  const server = await watchServer(lab, { command: process.execPath, args: [BUILT_CLI, ...flagsOf(options)], env });
  return {
    call: (tool, args) =>
      withPeak(server.pid, async () => {
        const { code, text } = await server.ask(tool, args);
        if (code !== 'ok') throw new Error(text);
        return text;
      }),
    close: () => server.close(),
  };
}

/** A preload that has the process tell its state as it ends. */
const TELL_PEAK = `data:text/javascript,import fs from "node:fs"; process.on("exit", () => fs.writeSync(2, fs.readFileSync("/proc/self/status")))`;

export function command({ options, env }: Setting, lab: Lab): Interface {
  return {
    async call(tool, args) {
      const out = tool === 'screenshot' ? ['--out', `${lab.folder('picture')}/shot.png`] : [];
      const words = ['--import', TELL_PEAK, BUILT_CLI, ...flagsOf(options), tool, '--stdin', ...out];
      const running = promisify(execFile)(process.execPath, words, { env: { ...process.env, ...env }, maxBuffer: 1e8 });
      running.child.stdin?.end(JSON.stringify(args));
      return { megabytes: peakIn((await running).stderr) };
    },
    close: () => Promise.resolve(),
  };
}

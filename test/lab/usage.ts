/** What a Linux process and all its descendants hold, as /proc tells it. */
import { readdirSync, readFileSync } from 'node:fs';

/** The kernel reports times in hundredths of a second on every architecture. */
const TICK_MS = 10;

export interface Usage {
  /** Proportional set size: a page that several processes share counts for each by its share. */
  readonly megabytes: number;
  readonly handles: number;
  readonly threads: number;
  readonly processes: number;
  readonly cpuMs: number;
}

/** A process or a thread may end between two looks, and then holds nothing. */
function orElse<T>(nothing: T, look: () => T): T {
  try {
    return look();
  } catch {
    return nothing;
  }
}

const textOf = (pid: number, name: string): string => orElse('', () => readFileSync(`/proc/${pid}/${name}`, 'utf8'));
const namesIn = (pid: number, name: string): string[] => orElse([], () => readdirSync(`/proc/${pid}/${name}`));

export function childrenOf(pid: number): number[] {
  return namesIn(pid, 'task').flatMap((task) => textOf(pid, `task/${task}/children`).match(/\d+/g)?.map(Number) ?? []);
}

const familyOf = (pid: number): number[] => [pid, ...childrenOf(pid).flatMap(familyOf)];

export function megabytesOf(pid: number): number {
  const kibibytes = familyOf(pid).map((each) => Number(/^Pss: +(\d+)/m.exec(textOf(each, 'smaps_rollup'))?.[1] ?? 0));
  return (kibibytes.reduce((sum, each) => sum + each) * 1024) / 1e6;
}

/** The fields of `stat` after the name, which may hold spaces. The state comes first. */
const statOf = (pid: number): string[] =>
  textOf(pid, 'stat')
    .replace(/^.*\) /s, '')
    .split(' ');

export const isRunning = (pid: number): boolean => !['', 'Z'].includes(statOf(pid)[0]);

export function usageOf(pid: number): Usage {
  const family = familyOf(pid);
  const total = (measure: (pid: number) => number): number => family.reduce((sum, each) => sum + measure(each), 0);
  return {
    megabytes: megabytesOf(pid),
    handles: total((each) => namesIn(each, 'fd').length),
    threads: total((each) => namesIn(each, 'task').length),
    processes: family.length,
    cpuMs: total((each) => (Number(statOf(each).at(11) ?? 0) + Number(statOf(each).at(12) ?? 0)) * TICK_MS),
  };
}

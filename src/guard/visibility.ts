import type { Recognition } from '../apps/recognise.js';
import type { Desktop, WindowInfo } from '../capture/desktop.js';
import { identify, programName } from '../capture/remote-clients.js';
import { PanewrightError } from '../core/errors.js';
import { ChoiceError } from '../core/untrusted.js';
import { loadPolicy, type Policy } from './policy.js';
import { findHost, holdsSecrets, hostsAgent, mayHostAgent, type Host, type Identity } from './off-limits.js';

/** What the owner allowed, beyond remote-desktop clients. No tool argument adds to it. */
export interface Allowance {
  /** Allows and chooses a window: its id, its program, or part of its title. */
  readonly window?: string;
  /** Programs whose windows may be seen; `*` for all. */
  readonly allowApps?: readonly string[];
}

export interface Survey {
  readonly visible: readonly WindowInfo[];
  /** Of the other windows, only their number is told. */
  readonly hidden: number;
}

export const HOW_TO_ALLOW = 'The owner can allow a window by starting Panewright with --window or --allow-app.';

/** The one gate between a desktop's windows and every tool. */
export class Visibility {
  constructor(
    private readonly allowance: Allowance,
    private readonly host: Host = findHost(),
  ) {}

  async survey(desktop: Desktop, signal: AbortSignal): Promise<Survey> {
    const all = await desktop.windows(signal);
    // A replay holds only what the owner chose to give.
    if (desktop.kind === 'replay') return { visible: all, hidden: 0 };
    const policy = await loadPolicy();
    const candidates = all.filter((window) => this.isWithinLimits(window, policy));
    const named = this.allowance.window === undefined ? [] : windowsNamed(candidates, this.allowance.window);
    const visible = candidates.filter((window) => named.includes(window) || this.isAllowedProgram(window, policy));
    return { visible, hidden: all.length - visible.length };
  }

  /** The windows that `name` could mean; without one, the owner's choice, else the remote desktops, else all. */
  candidates({ visible }: Survey, name = this.allowance.window): readonly WindowInfo[] {
    if (name !== undefined) return withoutDialogs(windowsNamed(visible, name));
    const remote = visible.filter(({ client }) => client !== undefined);
    return withoutDialogs(remote.length > 0 ? remote : visible);
  }

  choose(survey: Survey, name = this.allowance.window): WindowInfo {
    const candidates = this.candidates(survey, name);
    if (candidates.length === 1) return candidates[0];
    if (candidates.length > 1) {
      const choices = candidates.map(windowText);
      throw new ChoiceError(
        'ambiguous',
        `${choices.length} windows could be meant.`,
        'Give one id as window.',
        choices,
      );
    }
    if (name === undefined) throw new PanewrightError('not_found', 'No remote-desktop window is open.', HOW_TO_ALLOW);
    // The same answer whether or not a hidden window matches, so that asking reveals nothing of those.
    throw new ChoiceError(
      'not_allowed',
      'No window that may be seen has that name.',
      `${HOW_TO_ALLOW} Password managers, credential prompts and the agent's own terminal or editor never are.`,
      survey.visible.map(windowText),
    );
  }

  /** Whether the windows of the program at `path` could be seen. */
  async allowsProgram(path: string): Promise<boolean> {
    const [window, policy] = [{ ...identify(path, ''), title: '', pid: undefined }, await loadPolicy()];
    const isNamed = programName(this.allowance.window ?? '') === programName(window.process);
    return this.isWithinLimits(window, policy) && (isNamed || this.isAllowedProgram(window, policy));
  }

  /** No flag shows what is off limits, or what a policy that lists programs leaves out. */
  private isWithinLimits(window: Identity, { programs }: Policy): boolean {
    const isListed = !programs || window.client !== undefined || isAmong(window, programs);
    return isListed && !holdsSecrets(window) && !hostsAgent(window, this.host);
  }

  private isAllowedProgram(window: Identity, { programs = [] }: Policy): boolean {
    return window.client !== undefined || isAmong(window, [...(this.allowance.allowApps ?? []), ...programs]);
  }
}

/** A dialog is read and operated through its owner, so that one name serves before, while and after it shows. */
function withoutDialogs(windows: readonly WindowInfo[]): WindowInfo[] {
  return windows.filter(({ owner }) => !windows.some(({ id, state }) => id === owner && state === 'normal'));
}

function isAmong(window: Identity, programs: readonly string[]): boolean {
  const names = programs.map(programName);
  // Which terminal or editor runs the agent cannot always be told, so `*` leaves them all out.
  return names.includes(programName(window.process)) || (names.includes('*') && !mayHostAgent(window));
}

/** Untrusted, since it holds the title. */
export function windowText({ id, process, client, state, box, title }: WindowInfo): string {
  return `${id} ${process}${client ? ` (${client})` : ''} ${box.width}x${box.height} ${state} "${title}"`;
}

/** The most exact reading of the name wins, so a page cannot join in by putting a program's name in its title. */
function windowsNamed(windows: readonly WindowInfo[], name: string): WindowInfo[] {
  const wanted = name.toLowerCase();
  const readings: ((window: WindowInfo) => boolean)[] = [
    ({ id }) => id.toLowerCase() === wanted,
    ({ process }) => programName(process) === programName(name),
    ({ title }) => title.toLowerCase() === wanted,
    ({ title }) => title.toLowerCase().includes(wanted),
  ];
  return readings.map((reading) => windows.filter(reading)).find((found) => found.length > 0) ?? [];
}

/** For a policy that names the apps that may be seen inside a remote desktop. */
export function requireListedApp({ app, recognised }: Recognition, listed: readonly string[]): void {
  if ([app, ...recognised.map(({ name }) => name)].every((name) => listed.includes(name))) return;
  throw new PanewrightError(
    'not_allowed',
    `In a remote desktop the policy allows only ${listed.join(', ') || 'nothing'}, and the window shows something else.`,
    'The owner must bring such an app to the front.',
  );
}

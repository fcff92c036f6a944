import { readFileSync } from 'node:fs';
import type { WindowInfo } from '../capture/desktop.js';
import { programName } from '../capture/remote-clients.js';
import type { ControlTree } from '../core/control.js';

/** Password managers and credential prompts, by the name of their program or window class. */
const SECRET_PROGRAM =
  /1password|bitwarden|keepass|keeweb|lastpass|dashlane|enpass|nordpass|roboform|proton.?pass|keeper.?password|passwordsafe|^pwsafe$|seahorse|kwallet|credential|^(consent|logonui|lockapp)$|pinentry|askpass|polkit|policykit|gcr-prompter/;
/** Windows shows its password prompt from inside the program that asks, remote-desktop clients included. */
const SECRET_TITLE = /^(windows security|user account control|credential manager)$/i;
/** Of the dialog that asks the owner's consent, which an agent must never be able to answer. */
export const CONSENT_TITLE = 'Panewright needs your consent';

/** Terminals, editors and chat clients, any of which may be running the agent. */
const POSSIBLE_HOST =
  /^(windowsterminal|wt|openconsole|conhost|cmd|powershell(_ise)?|pwsh|consolewindowclass|mintty|conemu(64)?|alacritty|kitty|wezterm(-gui)?|ghostty|warp|tabby|hyper|u?xterm|u?rxvt|st|konsole|terminator|tilix|ptyxis|kgx|.*terminal(-.*)?|code( ?-.*)?|(vs)?codium|cursor|windsurf|kiro|zed(-editor)?|devenv|(idea|pycharm|webstorm|rider|goland|clion|phpstorm|studio)(64)?|jetbrains-.*|emacs|g?vim|claude|chatgpt|codex)$/;

export type Identity = Pick<WindowInfo, 'process' | 'className' | 'client' | 'title' | 'pid'>;

/** What is known of the programs that this process runs in. */
export interface Host {
  readonly pids: ReadonlySet<number>;
  /** As `programName` gives them. */
  readonly programs: readonly string[];
}

export function holdsSecrets(window: Identity): boolean {
  return (
    namesOf(window).some((name) => SECRET_PROGRAM.test(name)) ||
    SECRET_TITLE.test(window.title) ||
    window.title === CONSENT_TITLE
  );
}

/** A credential prompt can be a dialog of the program that asks. It still blocks its owner, but shows nothing. */
export function withoutPrompts(tree: ControlTree): ControlTree {
  let isInPrompt = false;
  const controls = tree.controls.filter(({ depth, role, name }) => {
    if (depth > 0) return !isInPrompt;
    isInPrompt = role === 'dialog' && SECRET_TITLE.test(name);
    return true;
  });
  return { ...tree, controls };
}

export function mayHostAgent(window: Identity): boolean {
  return namesOf(window).some((name) => POSSIBLE_HOST.test(name));
}

export function hostsAgent(window: Identity, host: Host): boolean {
  return (window.pid !== undefined && host.pids.has(window.pid)) || host.programs.includes(programName(window.process));
}

export function findHost(): Host {
  const { WT_SESSION, TERM_PROGRAM } = process.env;
  const programs = [
    // Windows Terminal is often not an ancestor of the shells that it shows.
    ...(WT_SESSION ? ['windowsterminal'] : []),
    ...(TERM_PROGRAM === 'vscode' ? ['code', 'code - insiders', 'codium', 'cursor', 'windsurf'] : []),
  ];
  const pids = new Set<number>();
  for (let pid = process.ppid; pid > 1 && !pids.has(pid); pid = parentOf(pid)) pids.add(pid);
  return { pids, programs };
}

/** 0 where the system does not say, which ends the chain. */
function parentOf(pid: number): number {
  try {
    return Number(/^PPid:\s*(\d+)/m.exec(readFileSync(`/proc/${pid}/status`, 'utf8'))?.[1] ?? 0);
  } catch {
    return 0;
  }
}

function namesOf(window: Identity): string[] {
  return [programName(window.process), window.className.toLowerCase()];
}

import { win32 } from 'node:path';
import type { WindowInfo } from './desktop.js';

interface RemoteClient {
  readonly name: string;
  /** Matches the program's file name, less `.exe`. */
  readonly process: RegExp;
  /** Names the client when its process cannot be seen, or goes by another name. */
  readonly className?: RegExp;
}

const CLIENTS: readonly RemoteClient[] = [
  { name: 'Windows App', process: /^(msrdcw?|windowsapp|windows365)$/i },
  { name: 'Remote Desktop', process: /^mstsc$/i, className: /^(TscShellContainerClass|RAIL_WINDOW)$/ },
  {
    name: 'Citrix',
    process: /^(wfica(32)?|cdviewer|citrix\.desktopviewer\.app)$/i,
    className: /^(Transparent Windows Client|CtxICADisp|Wfica(_Seamless)?)$/i,
  },
  { name: 'Horizon', process: /^(vmware-(view|remotemks)|horizon-(client|protocol))$/i },
  { name: 'FreeRDP', process: /^(x|w|wl|sdl-)freerdp\d?$/i, className: /^(xfreerdp|FreeRDP)$/ },
  { name: 'Remmina', process: /^remmina$/i, className: /^(org\.remmina\.)?remmina$/i },
  { name: 'rdesktop', process: /^rdesktop$/ },
  { name: 'VNC', process: /^((xtiger|xtight)?vncviewer(64)?|tvnviewer)$/i },
];

export const CLIENT_NAMES = CLIENTS.map(({ name }) => name);

/** A client's own dialogs ask for addresses and passwords, and show no remote desktop. */
const WIN32_DIALOG_CLASS = '#32770';
/** WSL shows local Linux programs through its own copy of the Windows App client. */
const WSL_FOLDER = /\\(WSL|[^\\]*WindowsSubsystemForLinux[^\\]*)\\[^\\]+$/i;

/** Says which program, and which remote-desktop client if any, a window belongs to. Titles play no part. */
export function identify(executable: string, className: string): Pick<WindowInfo, 'process' | 'className' | 'client'> {
  // The Windows flavour of basename splits at both kinds of slash.
  const process = win32.basename(executable);
  if (className === WIN32_DIALOG_CLASS || WSL_FOLDER.test(executable)) return { process, className, client: undefined };
  const stem = programName(process);
  const client =
    CLIENTS.find((each) => each.process.test(stem)) ?? CLIENTS.find((each) => each.className?.test(className));
  return { process, className, client: client?.name };
}

export function programName(process: string): string {
  return process.toLowerCase().replace(/\.exe$/, '');
}

import type { ShellName } from '../../apps/readers/terminal/prompts.js';
import { BASH } from './bash.js';
import { POWERSHELL } from './powershell.js';
import type { Shell } from './shell.js';

export const SHELLS: Readonly<Record<ShellName, Shell>> = { bash: BASH, powershell: POWERSHELL };

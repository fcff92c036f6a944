import { act } from './act.js';
import { apps } from './apps.js';
import { doAction } from './do.js';
import { find } from './find.js';
import { history } from './history.js';
import { read } from './read.js';
import { screenshot } from './screenshot.js';
import { status } from './status.js';
import type { Tool } from './tool.js';
import { wait } from './wait.js';

export const CATALOGUE = { status, apps, read, find, wait, screenshot, do: doAction, act, history };

export const TOOLS: readonly Tool[] = Object.values(CATALOGUE);

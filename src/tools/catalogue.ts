import { find } from './find.js';
import { read } from './read.js';
import { screenshot } from './screenshot.js';
import { status } from './status.js';
import type { Tool } from './tool.js';
import { wait } from './wait.js';

export const CATALOGUE = { status, read, find, wait, screenshot };

export const TOOLS: readonly Tool[] = Object.values(CATALOGUE);

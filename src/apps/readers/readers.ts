import type { ReaderName } from '../profile.js';
import type { Reader } from './reader.js';
import { sheet } from './sheet/sheet.js';
import { text } from './text.js';

export const READERS = {
  text,

  sheet,

  // terminal

  // list, messages
} as unknown as Readonly<Record<ReaderName, Reader>>;

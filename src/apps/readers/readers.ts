import type { ReaderName } from '../profile.js';
import type { Reader } from './reader.js';
import { sheetBar } from './sheet/bar.js';
import { sheet } from './sheet/sheet.js';
import { text } from './text.js';

export const READERS = {
  text,

  sheet,
  sheet_bar: sheetBar,

  // terminal

  // list, messages
} as unknown as Readonly<Record<ReaderName, Reader>>;

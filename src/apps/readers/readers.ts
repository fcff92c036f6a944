import type { ReaderName } from '../profile.js';
import { form } from './form.js';
import { list } from './list.js';
import { messages } from './messages/messages.js';
import type { Reader } from './reader.js';
import { terminalReader } from './terminal/terminal-reader.js';
import { sheetBar } from './sheet/bar.js';
import { sheet } from './sheet/sheet.js';
import { table } from './table.js';
import { text } from './text.js';

export const READERS = {
  text,

  form,
  sheet,
  sheet_bar: sheetBar,
  table,

  terminal: terminalReader,

  list,
  messages,
} as unknown as Readonly<Record<ReaderName, Reader>>;

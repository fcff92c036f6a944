import type { ReaderName } from '../profile.js';
import { form } from './form.js';
import { list } from './list.js';
import { messages } from './messages/messages.js';
import type { Reader } from './reader.js';
import { sheetBar } from './sheet/bar.js';
import { sheet } from './sheet/sheet.js';
import { table } from './table.js';
import { terminalReader } from './terminal/terminal-reader.js';
import { text } from './text.js';

export const READERS: Readonly<Record<ReaderName, Reader>> = {
  text,
  messages,
  list,
  table,
  sheet,
  sheet_bar: sheetBar,
  form,
  terminal: terminalReader,
};

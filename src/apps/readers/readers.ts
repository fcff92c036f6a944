import type { ReaderName } from '../profile.js';
import { list } from './list.js';
import { messages } from './messages/messages.js';
import type { Reader } from './reader.js';
import { terminalReader } from './terminal/terminal-reader.js';
import { text } from './text.js';

export const READERS = {
  text,

  // form, sheet, table

  terminal: terminalReader,

  list,
  messages,
} as unknown as Readonly<Record<ReaderName, Reader>>;

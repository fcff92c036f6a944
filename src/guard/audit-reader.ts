import { existsSync } from 'node:fs';
import { readdir, readFile } from 'node:fs/promises';
import { join } from 'node:path';
import { AUDIT_FILE, auditFolder, hashOf, type AuditEvent } from './audit.js';

export type AuditEntry = AuditEvent & { readonly at: string };

const LINE_BREAK = 10;

/** Oldest first. */
export async function auditFiles(): Promise<string[]> {
  const folder = auditFolder();
  return existsSync(folder) ? (await readdir(folder)).filter((name) => AUDIT_FILE.test(name)).sort() : [];
}

/**
 * Hands over one entry at a time, so that a long log is never all in memory. Stops at the first line that does not
 * follow from the one before, and gives its number, from 1.
 */
export async function verifyAuditFile(name: string, take: (entry: AuditEntry) => void): Promise<number | undefined> {
  const bytes = await readFile(join(auditFolder(), name));
  let previous = '';
  // What follows the last line break was cut short by a crash, or is still being written.
  for (let line = 1, start = 0, end; (end = bytes.indexOf(LINE_BREAK, start)) >= 0; line++, start = end + 1) {
    const [, body = '', hash] = /^(.*),"hash":"(\w+)"\}\r?$/s.exec(bytes.toString('utf8', start, end)) ?? [];
    if (hash !== hashOf(previous, `${body}}`)) return line;
    take(JSON.parse(`${body}}`) as AuditEntry);
    previous = hash;
  }
  return undefined;
}

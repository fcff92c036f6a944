import { existsSync } from 'node:fs';
import { readdir, readFile } from 'node:fs/promises';
import { join } from 'node:path';
import { AUDIT_FILE, auditFolder, hashOf, type AuditEvent } from './audit.js';

export type AuditEntry = AuditEvent & { readonly at: string };

export interface AuditFile {
  readonly name: string;
  /** Up to the break, if there is one. */
  readonly entries: readonly AuditEntry[];
  /** The first line, from 1, that does not follow from the one before. */
  readonly brokenAt?: number;
}

/** Oldest first, one at a time, so that a long log is never all in memory. */
export async function* auditFiles(): AsyncGenerator<AuditFile> {
  const folder = auditFolder();
  const names = existsSync(folder) ? (await readdir(folder)).filter((name) => AUDIT_FILE.test(name)) : [];
  for (const name of names.sort()) yield { name, ...verified(await readFile(join(folder, name), 'utf8')) };
}

function verified(text: string): Omit<AuditFile, 'name'> {
  const entries: AuditEntry[] = [];
  let previous = '';
  // What follows the last line break was cut short by a crash, or is still being written.
  for (const line of text.split('\n').slice(0, -1)) {
    const [, body = '', hash] = /^(.*),"hash":"(\w+)"\}\r?$/s.exec(line) ?? [];
    if (hash !== hashOf(previous, `${body}}`)) return { entries, brokenAt: entries.length + 1 };
    entries.push(JSON.parse(`${body}}`) as AuditEntry);
    previous = hash;
  }
  return { entries };
}

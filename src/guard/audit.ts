import { createHash, randomUUID } from 'node:crypto';
import { appendFileSync, existsSync, mkdirSync, readdirSync, rmSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { messageOf, PanewrightError, type ErrorCode } from '../core/errors.js';
import { statePath } from '../core/folders.js';
import type { Point } from '../core/geometry.js';

export type Outcome = 'nothing_sent' | 'verified' | 'unknown';

/** Nothing here comes from a screen. `written` is the caller's own words, and only there when the policy asks. */
export type AuditEvent =
  | { readonly type: 'start'; readonly version: 1; readonly pid: number }
  | { readonly type: 'call'; readonly tool: string }
  | {
      /** Written before the input is sent. */
      readonly type: 'input';
      readonly input: string;
      readonly window?: string;
      readonly program?: string;
      readonly points?: readonly Point[];
      readonly keys?: string;
      readonly characters?: number;
    }
  | {
      readonly type: 'step';
      readonly step: string;
      readonly outcome: Outcome;
      readonly ms: number;
      /** Of a refusal or another failure. */
      readonly code?: ErrorCode;
      readonly characters?: { readonly sent: number; readonly total: number };
      readonly written?: string;
    }
  | { readonly type: 'refusal'; readonly tool: string; readonly code: ErrorCode }
  | { readonly type: 'consent'; readonly app: string; readonly given: boolean }
  | { readonly type: 'alarm'; readonly alarm: string };

export const auditFolder = (): string => statePath('audit');
export const AUDIT_FILE = /^\d{4}-\d\d-\d\dT[\w-]+\.jsonl$/;
const MAX_FILE_BYTES = 4_000_000;
const DAY_MS = 86_400_000;

/** Each line's hash covers the hash before it, so a line that is changed, moved or removed breaks the chain. */
export function hashOf(previousHash: string, json: string): string {
  return createHash('sha256').update(previousHash).update(json).digest('hex');
}

/** Each process writes files of its own, so that no two share a chain or wait for a lock. */
export class Audit {
  private file: { readonly path: string; readonly startedAt: number; hash: string; bytes: number } | undefined;

  /** Returns once the line is with the system, and fails if it is not. */
  write(event: AuditEvent): void {
    try {
      const { file } = this;
      const isUsable =
        file && file.bytes < MAX_FILE_BYTES && Date.now() - file.startedAt < DAY_MS && existsSync(file.path);
      if (!isUsable) this.start();
      this.append(event);
    } catch (cause) {
      // Half a line may be there, which nothing can follow.
      this.file = undefined;
      const told = `The audit log cannot be written (${messageOf(cause)}).`;
      throw new PanewrightError('audit_failed', told, `Make ${auditFolder()} writable.`, { cause });
    }
  }

  /** For what has already happened, or sends nothing. The next input is refused if the log is still broken. */
  note(event: AuditEvent): void {
    try {
      this.write(event);
    } catch {
      return;
    }
  }

  prune(keepDays: number): void {
    for (const name of readdirSync(auditFolder()).filter((each) => AUDIT_FILE.test(each))) {
      const path = join(auditFolder(), name);
      const changedAt = statSync(path, { throwIfNoEntry: false })?.mtimeMs ?? Infinity;
      if (Date.now() - changedAt > keepDays * DAY_MS) rmSync(path, { force: true });
    }
  }

  private start(): void {
    mkdirSync(auditFolder(), { recursive: true, mode: 0o700 });
    const name = `${new Date().toISOString().replace(/[:.]/g, '-')}-${randomUUID().slice(0, 8)}.jsonl`;
    this.file = { path: join(auditFolder(), name), startedAt: Date.now(), hash: '', bytes: 0 };
    this.append({ type: 'start', version: 1, pid: process.pid });
  }

  private append(event: AuditEvent): void {
    if (!this.file) return;
    const entry = { at: new Date().toISOString(), ...event };
    const hash = hashOf(this.file.hash, JSON.stringify(entry));
    const line = `${JSON.stringify({ ...entry, hash })}\n`;
    appendFileSync(this.file.path, line, { mode: 0o600 });
    this.file.hash = hash;
    this.file.bytes += line.length;
  }
}

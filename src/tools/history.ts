import { z } from 'zod';
import { EXIT_CODES, type ErrorCode } from '../core/errors.js';
import { defuse } from '../core/untrusted.js';
import { auditFiles, type AuditEntry } from '../guard/audit-reader.js';
import { counted } from './reply.js';
import { defineTool } from './tool.js';

export interface HistoryResult {
  /** The last steps, refusals, consents and alarms of all the owner's processes, oldest first. */
  readonly entries: readonly AuditEntry[];
  /** Over the whole log. */
  readonly failures: Partial<Record<ErrorCode, number>>;
  readonly lines: number;
  /** Where a file's chain of hashes breaks. What follows there is left out. */
  readonly breaks: readonly { readonly file: string; readonly line: number }[];
}

export const history = defineTool({
  name: 'history',
  description: 'List recent steps and refusals from the audit log, count failures by cause, and verify its hash chain.',
  effect: 'observes',
  args: z.strictObject({ last: z.int().min(1).max(200).default(20).describe('how many') }),

  async run(_, { last }, signal): Promise<HistoryResult> {
    let [entries, lines] = [[] as AuditEntry[], 0];
    const failures: HistoryResult['failures'] = {};
    const breaks = [];
    for await (const file of auditFiles()) {
      signal.throwIfAborted();
      lines += file.entries.length;
      if (file.brokenAt) breaks.push({ file: file.name, line: file.brokenAt });
      const lastStep = file.entries.findLastIndex(({ type }) => type === 'step');
      // Input with no step after it is still going on, or its process died.
      const told = file.entries.filter(({ type }, index) =>
        type === 'input' ? index > lastStep : type !== 'start' && type !== 'call',
      );
      for (const entry of told)
        if ('code' in entry && entry.code) failures[entry.code] = (failures[entry.code] ?? 0) + 1;
      entries = entries
        .concat(told.slice(-last))
        .sort((a, b) => a.at.localeCompare(b.at))
        .slice(-last);
    }
    return { entries, failures, lines, breaks };
  },

  reply({ entries, failures, lines, breaks }) {
    const causes = Object.entries(failures).map(([code, count]) => `${code} ${count}`);
    const state = breaks.map(({ file, line }) => `The chain is BROKEN at line ${line} of ${file}.`);
    return {
      summary: [
        ...(state.length > 0 ? state : [`The audit log holds ${counted(lines, 'line')}, and its chain is intact.`]),
        ...(causes.length > 0 ? [`Failures: ${causes.join(', ')}.`] : []),
        ...entries.map((entry) => defuse(`${entry.at} ${entryText(entry)}`).slice(0, 200)),
      ].join('\n'),
    };
  },
  exitCode: ({ breaks }) => (breaks.length > 0 ? EXIT_CODES.check_failed : 0),
});

function entryText(entry: AuditEntry): string {
  switch (entry.type) {
    case 'step': {
      const { step, written = step, outcome, code, characters, ms } = entry;
      const parts = [outcome, code, characters && `${characters.sent} of ${characters.total} characters`, `${ms} ms`];
      return `${written}: ${parts.filter(Boolean).join(', ')}`;
    }
    case 'input':
      return `${entry.input}: begun, with no result yet`;
    case 'refusal':
      return `${entry.tool}: ${entry.code}`;
    case 'consent':
      return `consent for ${entry.app}: ${entry.given ? 'given' : 'refused'}`;
    case 'alarm':
      return `the owner's ${entry.alarm}`;
    default:
      return entry.type;
  }
}

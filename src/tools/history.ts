import { z } from 'zod';
import { labelOf } from '../actions/parse-steps.js';
import { savedNames } from '../actions/saving/saved-files.js';
import { scalar, variableName } from '../actions/step-shape.js';
import { lowerCaseName } from '../apps/profile.js';
import { badUse, EXIT_CODES, type ErrorCode } from '../core/errors.js';
import { defuse } from '../core/untrusted.js';
import { auditFiles, verifyAuditFile, type AuditEntry } from '../guard/audit-reader.js';
import { counted } from './reply.js';
import { deleteUncalled, saveAction, savedReply, type SavedAction } from './save-action.js';
import { defineTool, nameArg } from './tool.js';

export interface HistoryResult {
  /** The last steps, refusals, consents and alarms of all the owner's processes, oldest first. */
  readonly entries: readonly AuditEntry[];
  /** Over the whole log. */
  readonly failures: Partial<Record<ErrorCode, number>>;
  readonly lines: number;
  /** Where a file's chain of hashes breaks. What follows there is left out. */
  readonly breaks: readonly { readonly file: string; readonly line: number }[];
  /** This session's last steps, by the numbers that `steps` takes. `step` may hold words from the screen. */
  readonly trail: readonly { readonly number: number; readonly step: string; readonly failed: boolean }[];
  /** The names of the saved actions. */
  readonly actions: readonly string[];
  readonly saved?: SavedAction;
  readonly deleted?: string;
}

type AuditSummary = Pick<HistoryResult, 'entries' | 'failures' | 'lines' | 'breaks'>;

const SAVING = ['save', 'steps', 'args', 'description'];

/** It names a file and a TOML table too. */
const actionName = z
  .string()
  .pipe(lowerCaseName.regex(/^[a-z][\w-]{0,47}$/, 'a name is a letter, then up to 47 letters, digits, - and _'));

export const history = defineTool({
  name: 'history',
  description: 'List recent steps, failures and saved actions, and verify the audit log.',
  effect: 'observes',
  args: z.strictObject({
    last: z.int().min(1).max(200).default(20).describe('how many'),
    save: actionName.optional().describe('name an action to make of the steps that worked'),
    steps: nameArg.optional().describe('only these: 2-5,7'),
    args: z
      .record(variableName, scalar)
      .optional()
      .meta({ type: 'object', description: 'its arguments, as name: value used' }),
    description: nameArg.optional(),
    delete: actionName.optional().describe('a saved action'),
  }),
  writingArgs: [...SAVING, 'delete'],
  verb: { omit: SAVING },

  async run(session, { last, save, delete: deleted, ...request }, signal): Promise<HistoryResult> {
    if (save === undefined ? Object.values(request).some(Boolean) : deleted !== undefined)
      throw badUse('steps, args and description go with save, and delete goes alone.', 'Give one thing to do.');
    const saved = save === undefined ? undefined : await saveAction(session, { ...request, name: save });
    if (deleted !== undefined) await deleteUncalled(session, deleted);
    return {
      ...(await summarise(last, signal)),
      trail: session.trail.steps
        .slice(-last)
        .map(({ number, step, ending }) => ({ number, step: labelOf(step), failed: ending === 'failed' })),
      actions: await savedNames(),
      ...(saved && { saved }),
      ...(deleted !== undefined && { deleted }),
    };
  },

  reply({ saved, deleted, trail, actions, ...audit }) {
    if (saved) return savedReply(saved);
    const listed = actions.length > 0 ? [`Saved actions: ${actions.join(', ')}.`] : [];
    if (deleted !== undefined) return { summary: [`Deleted "${deleted}".`, ...listed].join(' ') };
    return {
      summary: [...auditLines(audit), ...listed, ...(trail.length > 0 ? ['Steps that can be saved:'] : [])].join('\n'),
      screenText: trail.map(
        ({ number, step, failed }) => `${number}. ${step.slice(0, 120)}${failed ? ' (failed)' : ''}`,
      ),
    };
  },
  exitCode: ({ breaks }) => (breaks.length > 0 ? EXIT_CODES.check_failed : 0),
});

async function summarise(last: number, signal: AbortSignal): Promise<AuditSummary> {
  let [entries, lines] = [[] as AuditEntry[], 0];
  const failures: HistoryResult['failures'] = {};
  const breaks = [];
  for (const file of await auditFiles()) {
    signal.throwIfAborted();
    const told: AuditEntry[] = [];
    const inputs: AuditEntry[] = [];
    const line = await verifyAuditFile(file, (entry) => {
      lines++;
      if (entry.type === 'start' || entry.type === 'call') return;
      if ('code' in entry && entry.code) failures[entry.code] = (failures[entry.code] ?? 0) + 1;
      // Input with no step after it is still going on, or its process died.
      if (entry.type === 'step') inputs.length = 0;
      const latest = entry.type === 'input' ? inputs : told;
      if (latest.push(entry) > last) latest.shift();
    });
    if (line) breaks.push({ file, line });
    entries = [...entries, ...told, ...inputs].sort((a, b) => a.at.localeCompare(b.at)).slice(-last);
  }
  return { entries, failures, lines, breaks };
}

function auditLines({ entries, failures, lines, breaks }: AuditSummary): string[] {
  const causes = Object.entries(failures).map(([code, count]) => `${code} ${count}`);
  const state = breaks.map(({ file, line }) => `The chain is BROKEN at line ${line} of ${file}.`);
  return [
    ...(state.length > 0 ? state : [`The audit log holds ${counted(lines, 'line')}, and its chain is intact.`]),
    ...(causes.length > 0 ? [`Failures: ${causes.join(', ')}.`] : []),
    ...entries.map((entry) => defuse(`${entry.at} ${entryText(entry)}`).slice(0, 200)),
  ];
}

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

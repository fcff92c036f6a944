import { untilAborted } from '../core/deadline.js';
import { packageFile } from '../core/package-file.js';
import { KillableChild } from '../platform/killable.js';
import { consentQuestion, type AskConsent } from './consent.js';
import { CONSENT_TITLE } from './off-limits.js';

const LIMIT_MS = 120_000;

/** A Windows message box, in a process of its own so that it can be taken down. No answer in time is a no. */
export const askInDialog: AskConsent = async (request, signal) => {
  const child = new KillableChild<{ askYesOrNo(title: string, question: string): boolean }>(
    packageFile('dist/platform/win32/dialog-host.js'),
    LIMIT_MS,
  );
  const answer = child.call('askYesOrNo', CONSENT_TITLE, consentQuestion(request)).catch(() => false);
  return untilAborted(answer, signal).finally(() => child.close());
};

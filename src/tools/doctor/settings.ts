import { existsSync } from 'node:fs';
import { ActionBook } from '../../actions/action-book.js';
import { configPath } from '../../core/folders.js';
import { loadPolicy } from '../../guard/policy.js';
import { STOP_CHORD, stopRefusal } from '../../guard/stop.js';
import { counted } from '../reply.js';
import type { Session } from '../session.js';
import { ok, type Finding } from './check.js';

export async function checkPolicy(): Promise<Finding> {
  const { input } = await loadPolicy();
  const path = configPath('policy.toml');
  return ok(existsSync(path) ? `${path} allows input: ${input}.` : `There is no ${path}, so the flags decide.`);
}

/** Actions and pictures are otherwise checked only when they are used. */
export async function checkProfiles(session: Session): Promise<Finding> {
  const shelf = await session.shelf();
  const book = new ActionBook(shelf);
  const actions = book.names.map((name) => book.get(name));
  const pictures = shelf.pictures.names().map((name) => shelf.pictures.named(name));
  const counts = [counted(shelf.profiles.length, 'profile'), counted(actions.length, 'action')];
  return ok(`${counts.join(', ')} and ${counted(pictures.length, 'picture')} load.`);
}

export function checkStopLatch(): Finding {
  const stopped = stopRefusal();
  if (!stopped) return ok('Input is not stopped.');
  return { verdict: 'limited', detail: stopped.message, advice: `Run "panewright resume", or press ${STOP_CHORD}.` };
}

import { serve } from './killable.js';
import type { TrialCalls } from './trial-window.js';

await serve(async (): Promise<TrialCalls> => {
  const { openTrialWindow } = await (process.platform === 'win32'
    ? import('./win32/trial-window.js')
    : import('./x11/trial-window.js'));
  return { open: openTrialWindow };
});

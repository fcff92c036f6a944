import { serve } from '../../dist/platform/killable.js';

// The Win32 source alone, in another process than the windows that it reads.
await serve(async () => {
  (await import('../../dist/platform/win32/monitors.js')).usePhysicalPixels();
  return (await import('../../dist/controls/win32/win32.js')).win32;
});

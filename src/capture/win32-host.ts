import { serve } from '../platform/killable.js';

// The child process in which every Win32 call is made.

await serve(async () => {
  (await import('../platform/win32/monitors.js')).usePhysicalPixels();
  return (await import('./win32-capture.js')).win32Calls;
});

// Wine's desktop process keeps the pipes of whichever program first needs it. Vitest would wait for a worker's for ever.
import koffi from 'koffi';

koffi.load('user32.dll').func('void *GetDesktopWindow()')();

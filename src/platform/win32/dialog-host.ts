import { serve } from '../killable.js';

/** Yes and No, with No the default, a warning sign, and on top of other windows. */
const STYLE = 0x4 | 0x100 | 0x30 | 0x40000;
const IDYES = 6;
const SW_HIDE = 0;

await serve(async () => {
  const api = await import('./input-api.js');
  // The process was started hidden, and Windows applies that to the first window that it shows.
  api.ShowWindow(api.CreateWindowExW(0, 'STATIC', null, 0, 0, 0, 0, 0, 0, 0, 0, null), SW_HIDE);
  return { askYesOrNo: (title: string, question: string) => api.MessageBoxW(0, question, title, STYLE) === IDYES };
});

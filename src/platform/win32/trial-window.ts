import { TRIAL } from '../trial-window.js';
import { library } from './api.js';
import { ShowWindow } from './input-api.js';

const [user32, gdi32] = [library('user32.dll'), library('gdi32.dll')];
const CreateWindowExW = user32<[0, string, string, number, ...number[]]>(
  'HANDLE CreateWindowExW(uint, str16, str16, uint, int, int, int, int, HANDLE, HANDLE, HANDLE, intptr_t)',
);
const SendMessageW = user32<[number, number, number, number]>(
  'intptr_t SendMessageW(HANDLE, uint, uintptr_t, intptr_t)',
);
const PeekMessageW = user32<[Buffer, 0, 0, 0, number]>('int PeekMessageW(void *, HANDLE, uint, uint, uint)');
const DispatchMessageW = user32<[Buffer]>('intptr_t DispatchMessageW(void *)');
const GetStockObject = gdi32<[number]>('HANDLE GetStockObject(int)');

/** The system's own class for dialogs, so that none has to be registered. */
const DIALOG = '#32770';
const [WS_CAPTION, WS_CHILD] = [0xc00000, 0x40000000];
const [WM_SETFONT, WM_KEYDOWN, WM_LBUTTONUP] = [0x30, 0x100, 0x202];
const [SW_SHOWNORMAL, SW_SHOW, PM_REMOVE, DEFAULT_GUI_FONT] = [1, 5, 1, 17];
const [MSG_BYTES, MSG_MESSAGE_AT] = [48, process.arch === 'ia32' ? 4 : 8];

/** Made of the system's own controls, so that it has native ones to read. */
export function openTrialWindow(): number {
  const window = CreateWindowExW(0, DIALOG, TRIAL.title, WS_CAPTION, 120, 120, TRIAL.width, TRIAL.height, 0, 0, 0, 0);
  if (!window) throw new Error('Windows would not make a window');
  const rows = [TRIAL.heading, TRIAL.button, TRIAL.clicked, TRIAL.pressed].map((text, row) => {
    const kind = text === TRIAL.button ? 'BUTTON' : 'STATIC';
    const control = CreateWindowExW(0, kind, text, WS_CHILD, 30, 20 + 40 * row, 180, 28, window, row + 100, 0, 0);
    SendMessageW(control, WM_SETFONT, GetStockObject(DEFAULT_GUI_FONT), 0);
    return control;
  });
  const [heading, button, clicked, pressed] = rows;
  // The process was started hidden, and Windows applies that to the first window that it shows.
  for (const each of [window, window]) ShowWindow(each, SW_SHOWNORMAL);
  for (const each of [heading, button]) ShowWindow(each, SW_SHOW);

  const message = Buffer.alloc(MSG_BYTES);
  const pump = (): void => {
    while (PeekMessageW(message, 0, 0, 0, PM_REMOVE)) {
      const kind = message.readUInt32LE(MSG_MESSAGE_AT);
      if (kind === WM_LBUTTONUP) ShowWindow(clicked, SW_SHOW);
      if (kind === WM_KEYDOWN) ShowWindow(pressed, SW_SHOW);
      DispatchMessageW(message);
    }
  };
  pump();
  setInterval(pump, 5).unref();
  return window;
}

import koffi from 'koffi';
import { onTestFinished } from 'vitest';
import { createPanewright, type PanewrightOptions } from '../../src/index.js';
import { library } from '../../src/platform/win32/api.js';
import { CreateWindowExW, DefWindowProcW, DestroyWindow, RegisterClassW } from './test-window.js';

const [user32, gdi32] = [library('user32.dll'), library('gdi32.dll')];
const SendMessageW = user32('intptr_t SendMessageW(HANDLE, uint, uintptr_t, intptr_t)');
const GetWindowTextW = user32('int GetWindowTextW(HANDLE, void *, int)');
const SetWindowTextW = user32('int SetWindowTextW(HANDLE, str16)');
const CreateFontW = gdi32(
  'HANDLE CreateFontW(int, int, int, int, int, uint, uint, uint, uint, uint, uint, uint, uint, str16)',
);

const [WM_COMMAND, WM_SETFONT] = [0x111, 0x30];
const [WM_KEYFIRST, WM_KEYLAST, WM_LBUTTONDOWN, WM_MOUSEWHEEL] = [0x100, 0x109, 0x201, 0x20a];
const CHILD = 0x50000000;
const [FRAMED, SUNKEN, SCROLLING_TEXT, MULTILINE] = [0x10cf0000, 0x200, 0x80, 0x1044];
const BUTTON_FACE_BRUSH = 16;

export interface Form {
  readonly window: number;
  /** What each press of Save found in the fields. */
  readonly saved: Record<string, string>[];
  /** The key and mouse messages that came to the window itself, as message, wParam and lParam. */
  readonly log: [number, number, number][];
  valueOf(field: 'customer' | 'city' | 'notes'): string;
}

let onMessage: ((message: number, wParam: number, lParam: number) => void) | undefined;
const procedure = koffi.register((window: number, message: number, wParam: number, lParam: number) => {
  onMessage?.(message, Number(wParam), Number(lParam));
  return DefWindowProcW(window, message, wParam, lParam);
}, 'WNDPROC *');

/** A form of the system's own edit controls and button, which lasts as long as the test. */
export function openForm(title = 'Customer form'): Form {
  RegisterClassW({ style: 0, procedure, unused: [0, 0, 0, 0, BUTTON_FACE_BRUSH, 0], name: 'TestForm' });
  const window = CreateWindowExW(0, 'TestForm', title, FRAMED, 80, 80, 900, 620, 0, 0, 0, null);
  const font = CreateFontW(-18, 0, 0, 0, 400, 0, 0, 0, 0, 0, 0, 0, 0, 'Arial');
  const add = (kind: string, text: string, style: number, ...box: number[]): number => {
    const control = CreateWindowExW(
      kind === 'EDIT' ? SUNKEN : 0,
      kind,
      text,
      CHILD + style,
      ...box,
      window,
      0,
      0,
      null,
    );
    SendMessageW(control, WM_SETFONT, font, 1);
    return control;
  };
  ['Name', 'City', 'Notes'].forEach((label, row) => add('STATIC', label, 0, 24, 34 + 50 * row, 80, 24));
  const fields = {
    customer: add('EDIT', '', SCROLLING_TEXT, 120, 30, 400, 30),
    city: add('EDIT', 'Nowhere yet', SCROLLING_TEXT, 120, 80, 400, 30),
    notes: add('EDIT', '', MULTILINE, 120, 130, 720, 300),
  };
  const save = add('BUTTON', 'Save', 0, 120, 460, 110, 36);
  const outcome = add('STATIC', '', 0, 280, 466, 300, 24);

  const valueOf: Form['valueOf'] = (field) => {
    const text = Buffer.alloc(20_000);
    return text.toString('utf16le', 0, 2 * GetWindowTextW(fields[field], text, text.length / 2));
  };
  const form: Form = { window, saved: [], log: [], valueOf };
  onMessage = (message, wParam, lParam) => {
    if ((message >= WM_KEYFIRST && message <= WM_KEYLAST) || (message >= WM_LBUTTONDOWN && message <= WM_MOUSEWHEEL))
      form.log.push([message, wParam, lParam]);
    if (message !== WM_COMMAND || lParam !== save) return;
    form.saved.push({ customer: valueOf('customer'), city: valueOf('city') });
    SetWindowTextW(outcome, `Record ${form.saved.length} stored`);
  };
  onTestFinished(() => void DestroyWindow(window));
  return form;
}

export function openSession(options: PanewrightOptions = {}) {
  const session = createPanewright({ allowInput: true, window: 'Customer form', ...options });
  onTestFinished(() => session.close());
  return session;
}

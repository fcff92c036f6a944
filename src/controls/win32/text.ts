import { classOf } from '../../platform/win32/windows.js';
import { PANE, withoutAccessKey, type Widget } from './part.js';
import type { Peer } from './peer.js';

const [SS_TYPEMASK, SS_NOPREFIX] = [0x1f, 0x80];
/** Left, centred, right, simple, and left with no wrapping. */
const SS_TEXT_TYPES = [0, 1, 2, 0xb, 0xc];
const SS_OWNERDRAW = 0xd;
const [ES_MULTILINE, ES_PASSWORD, ES_READONLY, ES_NUMBER] = [4, 0x20, 0x800, 0x2000];
const [EM_SETSEL, EM_REPLACESEL, EM_GETPASSWORDCHAR] = [0xb1, 0xc2, 0xd2];

export function staticControl(peer: Peer): Widget {
  const type = peer.style & SS_TYPEMASK;
  if (type === SS_OWNERDRAW) return PANE;
  if (!SS_TEXT_TYPES.includes(type)) return { role: 'image' };
  const text = peer.text().replaceAll('\r\n', '\n');
  // Programs draw on empty statics.
  return text ? { role: 'text', name: peer.has(SS_NOPREFIX) ? text : withoutAccessKey(text) } : PANE;
}

export function edit(peer: Peer): Widget {
  const password = peer.has(ES_PASSWORD) || peer.send(EM_GETPASSWORDCHAR) !== 0;
  const [multiline, readonly] = [peer.has(ES_MULTILINE), peer.has(ES_READONLY)];
  // In a rich edit, the same bit is about scroll bars.
  const takesOnlyDigits = peer.has(ES_NUMBER) && !/rich/i.test(classOf(peer.window));
  // After WM_SETTEXT an edit counts as unmodified, cannot undo, and if it has several lines sends no EN_CHANGE.
  const set = (text: string): boolean => {
    const isUntypable = text.includes('\0') || (!multiline && /[\r\n]/.test(text));
    if (isUntypable || (takesOnlyDigits && /\D/.test(text))) return false;
    peer.send(EM_SETSEL, 0, -1);
    peer.send(EM_REPLACESEL, 1, Buffer.from(`${text.replace(/\r?\n/g, '\r\n')}\0`, 'utf16le'));
    return true;
  };
  return {
    role: 'edit',
    value: password ? undefined : peer.text().replaceAll('\r\n', '\n'),
    states: { password, multiline, readonly },
    actions: { set: !readonly && set },
  };
}

import { parentOf } from '../../platform/win32/foreground.js';
import { childrenOf, styleOf } from '../../platform/win32/windows.js';
import { kindOf } from './classes.js';
import { withoutAccessKey, type Widget } from './part.js';
import { ITEM_CHARACTERS, type Peer } from './peer.js';

const [BM_GETCHECK, BM_SETCHECK] = [0xf0, 0xf1];
const BN_CLICKED = 0;
const [BST_CHECKED, BST_INDETERMINATE] = [1, 2];
const BS = { CHECKBOX: 2, AUTOCHECKBOX: 3, RADIO: 4, STATE3: 5, AUTO3STATE: 6, GROUPBOX: 7, AUTORADIO: 9 };
const BS_TYPEMASK = 0xf;
const WS_GROUP = 0x20000;

/** BM_CLICK would take the focus, so what a click does is done by hand: the new state, then the word to the parent. */
export function button(peer: Peer): Widget {
  const type = peer.style & BS_TYPEMASK;
  const name = withoutAccessKey(peer.text(ITEM_CHARACTERS));
  const named = { name, identity: name };
  if (type === BS.GROUPBOX) return { role: 'group', name };
  const isRadio = type === BS.RADIO || type === BS.AUTORADIO;
  if (!isRadio && ![BS.CHECKBOX, BS.AUTOCHECKBOX, BS.STATE3, BS.AUTO3STATE].includes(type))
    return { role: 'button', ...named, actions: { invoke: () => peer.notify(BN_CLICKED) } };

  const check = peer.send(BM_GETCHECK);
  const click = (): void => {
    if (type === BS.AUTOCHECKBOX) peer.send(BM_SETCHECK, Number(!check));
    if (type === BS.AUTO3STATE) peer.send(BM_SETCHECK, (check + 1) % 3);
    if (type === BS.AUTORADIO)
      for (const radio of radiosWith(peer.window)) peer.talk.send(radio, BM_SETCHECK, Number(radio === peer.window));
    peer.notify(BN_CLICKED);
  };
  return {
    role: isRadio ? 'radio' : 'checkbox',
    ...named,
    states: { checked: check === BST_CHECKED, mixed: check === BST_INDETERMINATE },
    actions: isRadio ? { select: click } : { toggle: click },
  };
}

/** A group runs from one sibling with WS_GROUP to the next. */
function radiosWith(radio: number): number[] {
  let group: number[] = [];
  for (const sibling of childrenOf(parentOf(radio))) {
    if (styleOf(sibling) & WS_GROUP) {
      if (group.includes(radio)) break;
      group = [];
    }
    group.push(sibling);
  }
  return group.filter((each) => kindOf(each) === 'button' && (styleOf(each) & BS_TYPEMASK) === BS.AUTORADIO);
}

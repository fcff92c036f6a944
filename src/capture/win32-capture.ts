import { cropFrame, type Frame } from '../core/frame.js';
import { area, intersection, translate, type Box } from '../core/geometry.js';
import { monitors, stretchOf } from '../platform/win32/monitors.js';
import { copyWindowDC, printWindow, type Part } from '../platform/win32/pixels.js';
import * as windows from '../platform/win32/windows.js';
import type { WindowInfo, WindowState } from './desktop.js';
import { fromBgra, stackLayers, type Layer } from './layers.js';
import { identify } from './remote-clients.js';
import { fillPadding } from './stretch.js';
import { HUNG_AFTER_MS, isBlank, type UnreadableState } from './window-state.js';

/** What the child process does for `Win32Desktop`. */
export const win32Calls = { listWindows, monitors, captureWindow };

/** From front to back. */
function listWindows(): WindowInfo[] {
  return windows
    .visibleWindows()
    .filter((window) => windows.titleOf(window) !== '')
    .map(describe)
    .filter(({ state, box }) => state !== 'normal' || area(box) > 0);
}

/** The window's picture, which may be blank, or the state that rules one out. */
async function captureWindow({ id, pid }: Pick<WindowInfo, 'id' | 'pid'>): Promise<Frame | UnreadableState> {
  const window = Number(id);
  // Windows gives a closed window's handle to a later one.
  if (windows.creatorOf(window).pid !== pid || !windows.isVisible(window)) return 'closed';
  const { state, box, client, process } = describe(window);
  if (state !== 'normal') return state;
  if (area(box) === 0) return 'blank';
  if (!windows.answersWithin(window, HUNG_AFTER_MS)) return 'hung';

  // A remote client may print black on purpose, and no second route is tried round that.
  const isLocal = client === undefined && process !== '';
  const base = await shoot(window, 'client', box, isLocal);
  const popups: Layer[] = [];
  for (const popup of windows.popupsOf(window).filter((each) => stateOf(each) === 'normal')) {
    const whole = windows.windowBox(popup);
    const visible = intersection(whole, windows.visibleBox(popup));
    if (!visible || !intersection(visible, box)) continue;
    const picture = await shoot(popup, 'whole', whole, isLocal);
    if (isBlank(picture)) continue;
    popups.push({ ...visible, ...cropFrame(picture, translate(visible, { x: -whole.x, y: -whole.y })) });
  }
  return stackLayers({ ...box, ...base }, popups);
}

function describe(window: number): WindowInfo {
  const owner = windows.ownerOf(window);
  return {
    id: String(window),
    title: windows.titleOf(window),
    pid: windows.creatorOf(window).pid,
    box: windows.clientBox(window),
    state: stateOf(window),
    ...identify(windows.executableOf(window), windows.classOf(window)),
    ...(owner !== 0 && windows.belongsTo(window, owner) && { owner: String(owner) }),
  };
}

function stateOf(window: number): WindowState {
  if (windows.isProtected(window)) return 'protected';
  if (windows.isHidden(window)) return 'minimized';
  return windows.isKnownHung(window) ? 'hung' : 'normal';
}

function shoot(window: number, part: Part, box: Box, mayUseDC: boolean): Promise<Frame> {
  let frame = fromBgra(printWindow(window, part, box), box);
  if (mayUseDC && isBlank(frame)) frame = fromBgra(copyWindowDC(window, part, box), box);
  return fillPadding(frame, stretchOf(window));
}

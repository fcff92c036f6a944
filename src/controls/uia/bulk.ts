import { CONSTANTS, CONTROL_TYPES } from '../../platform/win32/com/abi.js';
import { ComError } from '../../platform/win32/com/com.js';
import type { Client } from './client.js';
import { CACHED, lengthOf, type ControlType, type Element } from './element.js';

// Requests that visit a whole window in one call. A timeout frees only us: the program works on to the end of one.

const MOST_ROWS = 1000;
/** A view of less than this much of its content has about as many rows. */
const LEAST_PERCENT_IN_VIEW = 3;

/** A filter lifts the children of what it leaves out. These come even when hidden, so that their contents can go too. */
const ENCLOSING: readonly ControlType[] = ['Document', 'Window', 'TitleBar'];

/** `root` again, with all that shows of it cached. Nothing when that is too much to ask of its program. */
export function fetchShown(client: Client, root: Element): Element | undefined {
  return unlessFailed(() => {
    if (holdsLongList(client, root)) return undefined;
    const enclosing = ENCLOSING.map((type) => client.where('ControlType', CONTROL_TYPES[type]));
    const shown = client.any(client.where('IsOffscreen', false), ...enclosing);
    const request = client.request(CACHED);
    request.call('put_TreeScope', CONSTANTS.TreeScope_Subtree);
    request.call('put_TreeFilter', client.all(client.controlView, shown));
    return client.fetch(() => root.com.find('BuildUpdatedCache', request));
  });
}

/** Fetches no property of them, and no reference to them. */
export function countOffscreen(client: Client, root: Element): number {
  const hidden = client.all(client.controlView, client.where('IsOffscreen', true));
  const request = client.request([]);
  request.call('put_AutomationElementMode', CONSTANTS.AutomationElementMode_None);
  const found = unlessFailed(() =>
    client.ask(() => root.com.find('FindAllBuildCache', CONSTANTS.TreeScope_Descendants, hidden, request)),
  );
  return found ? lengthOf(found) : 0;
}

/** Steps from one grid or scrolling area to the next, and asks each for its size before it goes in. */
function holdsLongList(client: Client, root: Element): boolean {
  const view = client.any(
    client.where('IsGridPatternAvailable', true),
    client.where('IsScrollPatternAvailable', true),
    // Were the root not in the view, a step could leave it for another program's window.
    client.where('NativeWindowHandle', root.window),
  );
  const childrenOf = client.walker(view, client.request(['GridRowCount', 'ScrollVerticalViewSize']));
  const search = (parent: Element): boolean => {
    for (const area of childrenOf(parent)) {
      const inView = area.number('ScrollVerticalViewSize');
      if (area.number('GridRowCount') > MOST_ROWS || (inView > 0 && inView < LEAST_PERCENT_IN_VIEW)) return true;
      if (search(area)) return true;
    }
    return false;
  };
  return search(root);
}

/** Unlike `attempt`, this takes a timeout for no loss: the tree can still be had whole. */
function unlessFailed<T>(work: () => T): T | undefined {
  try {
    return work();
  } catch (error) {
    if (error instanceof ComError) return undefined;
    throw error;
  }
}

import { CONTROL_STATES, type Control, type Operation } from '../../core/control.js';
import { translate, type Box, type Point } from '../../core/geometry.js';
import { parentOf, rootOf } from '../../platform/win32/foreground.js';
import { IsWindowEnabled } from '../../platform/win32/input-api.js';
import { controlIdOf } from '../../platform/win32/windows.js';
import { keyOf, markOf } from './keys.js';
import type { Part } from './part.js';

const NOWHERE: Box = { x: 0, y: 0, width: 0, height: 0 };
/** What a resource gives a control that the program never refers to, in its 16-bit and 32-bit forms. */
const NO_IDS = [0, -1, 0xffff];

/** What the parts of one window have in common. */
export class Holder {
  private readonly mark: string;
  private readonly isRoot: boolean;
  private readonly isDisabled: boolean;
  /** By a modal dialog, which greys nothing. */
  private readonly isBlocked: boolean;

  constructor(private readonly window: number) {
    const root = rootOf(window);
    const isGreyed = (each: number): boolean =>
      each !== root && each !== 0 && (!IsWindowEnabled(each) || isGreyed(parentOf(each)));
    this.mark = markOf(window);
    this.isRoot = root === window;
    this.isDisabled = isGreyed(window);
    this.isBlocked = !IsWindowEnabled(root);
  }

  keyOf = (part: Part): string => keyOf(this.window, this.mark, part);

  can(part: Part): Operation['kind'][] {
    if (this.isDisabled || this.isBlocked || part.states?.disabled) return [];
    const { actions = {} } = part;
    return (Object.keys(actions) as Operation['kind'][]).filter((kind) => actions[kind]);
  }

  control(part: Part, depth: number, origin: Point, mostCharacters: number): Control {
    const id = part.path || this.isRoot ? 0 : controlIdOf(this.window);
    return {
      source: 'win32',
      key: this.keyOf(part),
      depth,
      role: part.role,
      name: (part.name ?? '').slice(0, mostCharacters),
      id: NO_IDS.includes(id) ? '' : String(id),
      ...(part.value !== undefined && { value: part.value.slice(0, mostCharacters) }),
      box: part.box ? translate(part.box, { x: -origin.x, y: -origin.y }) : NOWHERE,
      states: CONTROL_STATES.filter(
        (state) => part.states?.[state] === true || (state === 'disabled' && this.isDisabled),
      ),
      can: this.can(part),
    };
  }
}

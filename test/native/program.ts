import type { Desktop } from '../../src/capture/desktop.js';
import type { Control, ControlQuery, ControlTree, Operated, Operation } from '../../src/core/control.js';
import type { Gesture } from '../../src/core/gesture.js';
import type { Hands } from '../../src/input/hands.js';
import { ToolService } from '../../src/tools/mcp/service.js';
import { Session, type SessionOptions } from '../../src/tools/session.js';
import { Page } from '../drawing/page.js';

type Mutable = { -readonly [Key in keyof Control]: Control[Key] };

export function control(role: Control['role'], name: string, at: number[], rest: Partial<Control> = {}): Mutable {
  const [x = 0, y = 0, width = 0, height = 0] = at;
  const box = { x, y, width, height };
  return {
    source: 'uia',
    key: `${role} ${name} ${x},${y}`,
    depth: 0,
    role,
    name,
    id: '',
    box,
    states: [],
    can: [],
    ...rest,
  };
}

/** A drawn window with controls, which notes all that reaches it. */
export class Program {
  page = new Page(640, 400).text(20, 380, 'Canvas total 4711');
  items: Record<string, Mutable[]> = {};
  capped: ControlTree['capped'];
  answer: Operated = 'done';
  onOperate: (control: Mutable, operation: Operation) => void = () => undefined;
  readonly got: string[] = [];
  readonly session: Session;

  constructor(
    public controls: Mutable[],
    options: SessionOptions = {},
    private readonly process = 'orders.exe',
  ) {
    const parts = { desktop: this.desktop, hands: this.hands };
    this.session = new Session({ allowApps: [process], allowInput: true, ...options }, 'many calls', parts);
  }

  async call(name: string, args: Record<string, unknown> = {}): Promise<string> {
    const { content } = await new ToolService(this.session).call(name, args, {});
    return content.map((block) => (block.type === 'text' ? block.text : '')).join('');
  }

  act(...steps: object[]): Promise<string> {
    return this.call('act', { steps });
  }

  private read(query: ControlQuery): ControlTree {
    const controls = query.kind === 'window' ? this.controls : (this.items[query.of.key] ?? []);
    return structuredClone({ controls, offscreen: 0, capped: this.capped });
  }

  private readonly desktop: Desktop = {
    kind: 'win32',
    windows: async () => [
      {
        id: '7',
        title: 'Orders',
        process: this.process,
        pid: 0,
        className: '',
        box: { x: 0, y: 0, width: 640, height: 400 },
        state: 'normal',
        client: undefined,
      },
    ],
    monitors: async () => [],
    capture: () => this.page.frame(),
    controls: { read: async (_, query) => this.read(query) },
    close: async () => undefined,
  };

  private operate(key: string, operation: Operation): Operated {
    const control = [this.controls, ...Object.values(this.items)].flat().find((each) => each.key === key);
    if (!control || this.answer === 'unsupported') return control ? this.answer : 'gone';
    this.got.push(`${operation.kind} ${control.name}`);
    if (operation.kind === 'set') control.value = operation.text;
    if (operation.kind === 'select') control.states = ['selected'];
    if (operation.kind === 'toggle') control.states = control.states.includes('checked') ? [] : ['checked'];
    this.onOperate(control, operation);
    return this.answer;
  }

  private readonly hands = {
    close: () => undefined,
    call: async (name: string, _: unknown, what: Gesture & { key: string }, operation: Operation) => {
      if (name === 'operate') return this.operate(what.key, operation);
      if (name === 'presence') return { touchedAt: 0, touchedWindowAt: 0, earlierInputAt: 0 };
      if (name === 'borrow') this.got.push('focus');
      if (name !== 'deliver') return name === 'giveBack' || undefined;
      if (what.kind !== 'hover') this.got.push('at' in what ? `${what.kind} ${what.at.x},${what.at.y}` : what.kind);
      return { sent: 1 };
    },
  } as Hands;
}

import { z } from 'zod';
import { CONTROL_ROLES, CONTROL_STATES, type ControlQuery, type ControlTree } from '../core/control.js';
import { WINDOW_STATES } from './desktop.js';

const point = z.object({ x: z.number(), y: z.number() });
const box = z.object({ x: z.int(), y: z.int(), width: z.int(), height: z.int() });
/** Hexadecimal, so that a recording cannot name a file outside its folder. */
const hash = z.hex();

const windowInfo = z
  .object({
    id: z.string(),
    title: z.string(),
    process: z.string(),
    pid: z.int().optional(),
    className: z.string(),
    owner: z.string().optional(),
    box,
    state: z.enum(WINDOW_STATES),
    client: z.string().optional(),
  })
  .transform(({ pid, client, ...rest }) => ({ ...rest, pid, client }));

/** What the owner had allowed, as far as it changes what a run does. */
const setting = z.object({
  background: z.boolean(),
  launch: z.record(z.string(), z.array(z.string())),
  forwardsSystemKeys: z.array(z.string()),
});

const input = z.object({
  does: z.string(),
  window: z.string().optional(),
  points: z.array(point).readonly().optional(),
  text: z.string().optional(),
});

const report = z.looseObject({
  step: z.string(),
  outcome: z.string(),
  ms: z.number(),
  incomplete: z.boolean().optional(),
  code: z.string().optional(),
  changes: z.object({ added: z.array(z.string()).readonly(), removed: z.array(z.string()).readonly() }).optional(),
});

const inCall = {
  at: z.string(),
  /** Calls can overlap. Format version 1 knew none. */
  call: z.string().optional(),
  /** What the engine read from its clock since the call's last event. */
  clock: z.array(z.number()).optional(),
};

/** docs/recordings.md explains each. */
export const eventSchema = z.discriminatedUnion('type', [
  z.object({
    type: z.literal('call'),
    ...inCall,
    tool: z.string(),
    args: z.looseObject({}),
    today: z.iso.datetime({ local: true }),
    locale: z.string().optional(),
    hidden: z.boolean().optional(),
    setting: setting.optional(),
  }),
  z.object({ type: z.literal('capture'), ...inCall, window: windowInfo, frame: hash.optional() }),
  z.object({ type: z.literal('controls'), ...inCall, window: z.string(), query: z.string(), tree: hash.optional() }),
  z.object({ type: z.literal('windows'), ...inCall, windows: z.array(z.union([z.string(), windowInfo])) }),
  z.object({
    type: z.literal('monitors'),
    ...inCall,
    at: z.string().default(''),
    monitors: z.array(z.object({ box, primary: z.boolean(), scale: z.number() })),
  }),
  z.object({ type: z.literal('input'), ...inCall, input, answer: z.unknown().optional() }),
  z.object({ type: z.literal('copied'), ...inCall, text: z.union([z.string(), z.literal(false)]).optional() }),
  z.object({ type: z.literal('step'), ...inCall, report }),
  z.object({
    type: z.literal('result'),
    ...inCall,
    code: z.string().optional(),
    message: z.string().optional(),
    args: z.looseObject({}).optional(),
    result: z.looseObject({}).optional(),
  }),
]);

export type RecordedEvent = z.output<typeof eventSchema>;
export type EventOf<Type extends RecordedEvent['type']> = Extract<RecordedEvent, { type: Type }>;
export type RunSetting = z.output<typeof setting>;

export const treeSchema: z.ZodType<ControlTree> = z.looseObject({
  controls: z.array(
    z.looseObject({
      source: z.enum(['uia', 'win32']),
      key: z.string(),
      depth: z.int(),
      role: z.enum(CONTROL_ROLES),
      name: z.string(),
      id: z.string(),
      value: z.string().optional(),
      box,
      states: z.array(z.enum(CONTROL_STATES)),
      can: z.array(z.enum(['invoke', 'toggle', 'select', 'expand', 'collapse', 'reveal', 'set'])),
    }),
  ),
  offscreen: z.int(),
  capped: z.enum(['size', 'time', 'failure', 'silence']).optional(),
});

/** The same text for the same question, whatever else its address holds. */
export function queryText(query: ControlQuery): string {
  return JSON.stringify(query, ['kind', 'of', 'source', 'key', 'row', 'column']);
}

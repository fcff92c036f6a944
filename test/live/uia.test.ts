import { join } from 'node:path';
import { createInterface } from 'node:readline';
import { afterAll, afterEach, beforeAll, describe, expect, test } from 'vitest';
import type { Limits } from '../../src/controls/source.js';
import type { Control, ControlTree, Operation } from '../../src/core/control.js';
import { shownText } from '../../src/layout/native/tree.js';
import * as abi from '../../src/platform/win32/com/abi.js';
import { Lab } from '../lab/lab.js';
import { checkAgainstHeaders } from '../lab/uia/header-check.js';
import { startOrderDesk, type OrderDesk } from '../lab/uia/order-desk.js';
import { runWin32Suite, startWine, windowsCheckout, windowsPath, type Wine } from '../lab/wine.js';

const LIMITS: Limits = { mostControls: 500, ms: 60_000, mostCharacters: 200 };
const WINDOW = { kind: 'window' };
const WAIT = { timeout: 30_000 };
/** The automation object lasts as long as its process. */
const HELD_AT_REST = { references: 1, allocations: 0 };

const lab = new Lab();
afterAll(() => lab.stop());

describe('the real headers', () => {
  test('bear out every slot, signature, GUID, constant and layout', async () => {
    expect(await checkAgainstHeaders(lab, abi)).toBeGreaterThan(250);
  });

  test('refute a wrong one of each kind', async () => {
    const wrong = structuredClone({ ...abi });
    Object.assign(wrong.METHODS.IUIAutomationGridPattern, { GetItem: [4, 'int', 'IUIAutomationElement **'] });
    Object.assign(wrong.GUIDS, { IID_IUIAutomation2: abi.GUIDS.IID_IUIAutomation2.replace(/.$/, '0') });
    Object.assign(wrong.PROPERTIES, { IsPassword: 30018 });
    Object.assign(wrong.LAYOUTS.VARIANT, { size: 16 });
    const message = await checkAgainstHeaders(lab, wrong).catch(String);
    expect(String(message).match(/static assertion failed/g)).toHaveLength(5);
  });
});

describe('against the test server', () => {
  let wine: Wine, desk: OrderDesk, checkout: string, window: number;
  let relay: ReturnType<typeof startRelay>;
  let logged = 0;

  function startRelay(env: Record<string, string>) {
    const script = windowsPath(join(checkout, 'test/lab/uia/relay.js'));
    const child = lab.start(wine.command, [...wine.node, script], { env, stdio: ['pipe', 'pipe', 'ignore'] });
    lab.onStop(async () => child.stdin?.end());
    const replies = createInterface(child.stdout as NodeJS.ReadableStream)[Symbol.asyncIterator]();
    /** Each host is a process of its own, which is killed when a call takes over `limitMs`. */
    return (host: string, limitMs = 170_000) =>
      async (...call: unknown[]) => {
        child.stdin?.write(`${JSON.stringify([host, limitMs, ...call])}\n`);
        const { value, failure } = JSON.parse((await replies.next()).value);
        if (failure) throw new Error(failure);
        return value;
      };
  }

  const reader = (...call: unknown[]) => relay('reader')(...call);
  const read = (query: object = WINDOW, limits: Partial<Limits> = {}): Promise<ControlTree> =>
    reader('read', window, query, { ...LIMITS, ...limits });
  const operate = ({ key }: Pick<Control, 'key'>, kind: Operation['kind'], text?: string) =>
    relay('operator')('operate', window, key, { kind, text });
  const namesOf = ({ controls }: ControlTree) => controls.map(({ name }) => name);
  const named = async (name: string) =>
    (await read()).controls.find((each) => each.name === name && each.role !== 'text') as Control;
  const outline = ({ controls }: ControlTree) =>
    controls.map(({ depth, role, name, id, value, states, can }) =>
      [
        '  '.repeat(depth) + role,
        name,
        id && `#${id}`,
        value !== undefined && `= ${JSON.stringify(value)}`,
        ...states.filter((state) => state !== 'focused').map((state) => `:${state}`),
        ...can.map((kind) => `!${kind}`),
      ]
        .filter(Boolean)
        .join(' '),
    );

  async function newlyLogged(): Promise<string[]> {
    const lines = (await desk.log()).slice(logged);
    logged += lines.length;
    return lines;
  }

  async function workOf<T>(work: () => Promise<T>) {
    const before = await reader('counts');
    const result = await work();
    const after = await reader('counts');
    return { result, visits: after.visits - before.visits, treeRequests: after.treeRequests - before.treeRequests };
  }

  const held = async (host: string) => {
    const { references, allocations } = await relay(host)('counts');
    return { references, allocations };
  };

  beforeAll(async () => {
    checkout = await windowsCheckout();
    wine = await startWine(lab);
    desk = await startOrderDesk(lab, wine);
    relay = startRelay(desk.env);
    window = await reader('window', 'Order desk');
    await relay('operator')('read', 0, WINDOW, LIMITS);
    await reader('read', 0, WINDOW, LIMITS);
  }, 900_000);

  // No case may leak, take the focus, ask for a password or operate more than it says.
  afterEach(async () => {
    await desk.switchTo();
    expect(await newlyLogged()).toEqual([]);
    expect([await held('reader'), await held('operator')]).toEqual([HELD_AT_REST, HELD_AT_REST]);
  });

  test('one request gives the whole window', async () => {
    const { result: tree, treeRequests } = await workOf(read);
    expect(outline(tree)).toMatchInlineSnapshot(`
      [
        "text Customer",
        "edit Customer #customer = "Northwind" !set",
        "text Password",
        "edit Password #password :password !set",
        "text Shipping",
        "combobox Shipping #shipping = "Standard" :collapsed !expand !collapse",
        "checkbox Gift wrap #gift !invoke !toggle",
        "text Notes",
        "edit Notes #notes = "Ring twice\\r\\nLeave at the gate" :multiline !set",
        "text Lines",
        "table Lines #lines",
        "  cell A1 = "Bolts" !set",
        "  cell B1 = "12" !set",
        "  cell A2 = "Washers" !set",
        "  cell B2 = "40" !set",
        "  cell A3 = "Hinges" !set",
        "  cell B3 = "6" !set",
        "text Depots",
        "list Depots #depots",
        "  listitem Leeds !select !reveal",
        "  listitem Bristol !select !reveal",
        "  listitem Glasgow !select !reveal",
        "button Save order #save !invoke",
        "button Delete #delete !invoke",
        "text Not saved yet #outcome",
        "pane #canvas",
      ]
    `);
    expect([tree.offscreen, tree.capped, treeRequests]).toEqual([5, undefined, 1]);
    expect((await named('Save order')).box).toEqual({ x: 130, y: 270, width: 130, height: 36 });
  });

  test('rarer controls get their roles and states, and nothing is listed twice or from inside a password', async () => {
    await desk.switchTo('gallery');
    expect(outline(await read()).slice(0, 11)).toEqual([
      'group Gallery',
      '  menubar',
      '    menuitem R&D',
      '  slider Volume = "7.5"',
      '  radio By post :checked !select',
      '  checkbox Some :disabled :mixed !toggle',
      '  treeitem Inbox',
      '  row Account',
      '    cell Secret :password !set',
      '  button Twice',
      'text Customer',
    ]);
    expect(await operate(await named('Some'), 'toggle')).toBe('unsupported');
  });

  test('a list that fails half way keeps its first items, and says so', async () => {
    const of = await named('Depots');
    await desk.switchTo('fail');
    const tree = await read({ kind: 'items', of });
    expect([namesOf(tree), tree.capped]).toEqual([['Leeds', 'Bristol', 'Glasgow'], 'failure']);
  });

  test('controls with no runtime id are told apart, and cannot be operated', async () => {
    await desk.switchTo('nameless');
    const { controls } = await read();
    expect(new Set(controls.map(({ key }) => key)).size).toBe(controls.length);
    expect(controls.flatMap(({ can }) => can)).toEqual([]);
    expect(await operate(await named('Save order'), 'invoke')).toBe('gone');
  });

  test('a cell whose value does not come has no name to show in its place', async () => {
    await desk.switchTo('mute');
    const cells = (await read()).controls.filter(({ role }) => role === 'cell');
    expect(cells.map(shownText)).toEqual(Array(6).fill(''));
  });

  test('1,000 reads leak no reference, BSTR or SAFEARRAY', async () => {
    const sizes = await reader('readOften', 1000, window, WINDOW, LIMITS);
    expect(sizes).toEqual(Array(1000).fill((await read()).controls.length));
    expect(await held('reader')).toEqual(HELD_AT_REST);
  });

  test('each pattern takes effect, by a key from another process', async () => {
    const { controls: options } = await read({ kind: 'items', of: await named('Shipping') });
    const { controls: depots } = await read({ kind: 'items', of: await named('Depots') });
    expect(options).toMatchObject([
      { name: 'Standard', states: ['selected', 'offscreen'], box: { width: 0, height: 0 } },
      { name: 'Express' },
      { name: 'Courier' },
    ]);
    const outcomes = [
      await operate(await named('Customer'), 'set', 'Müller 漢😀'),
      await operate(await named('Gift wrap'), 'toggle'),
      await operate(options[1], 'select'),
      await operate(depots[3], 'reveal'),
      await operate(await named('Save order'), 'invoke'),
    ];
    expect(outcomes).toEqual(Array(5).fill('done'));
    await expect
      .poll(async () => outline(await read()), WAIT)
      .toEqual(
        expect.arrayContaining([
          'edit Customer #customer = "Müller 漢😀" !set',
          'checkbox Gift wrap #gift :checked !invoke !toggle',
          'combobox Shipping #shipping = "Express" :collapsed !expand !collapse',
          '  listitem Swansea !select !reveal',
          'text Order saved #outcome',
        ]),
      );
    expect(await newlyLogged()).toEqual([
      'SetValue Customer = Müller 漢😀',
      'Toggle Gift wrap',
      'Select Express',
      'ScrollIntoView Swansea',
      'Invoke Save order',
    ]);
  });

  test('a long text is cut between characters, and a field can be emptied', async () => {
    const field = await named('Customer');
    await operate(field, 'set', `${'x'.repeat(199)}😀 and more`);
    expect((await named('Customer')).value).toBe('x'.repeat(199));
    await operate(field, 'set', '');
    expect((await named('Customer')).value).toBe('');
    expect(await newlyLogged()).toHaveLength(2);
  });

  test('an open drop-down list comes last', async () => {
    const combo = await named('Shipping');
    expect(await operate(combo, 'expand')).toBe('done');
    const tree = await read();
    expect(namesOf(tree).slice(-3)).toEqual(['Standard', 'Express', 'Courier']);
    expect(tree.controls.at(-4)).toMatchObject({ role: 'list', depth: 0 });
    expect((await named('Shipping')).states).toContain('expanded');
    expect(await operate(combo, 'collapse')).toBe('done');
    expect(await newlyLogged()).toEqual(['Expand Shipping', 'Collapse Shipping']);
  });

  test('a cell is found by its place and edited, and one outside the grid is not there', async () => {
    const of = await named('Lines');
    const cell = (row: number, column: number) => read({ kind: 'cell', of, row, column });
    const [washers] = (await cell(1, 1)).controls;
    expect(washers).toMatchObject({ role: 'cell', name: 'B2', value: '40' });
    expect(await operate(washers, 'set', '41')).toBe('done');
    expect((await named('B2')).value).toBe('41');
    for (const row of [3, -1, 0.5, 2 ** 32]) expect(await cell(row, 0)).toBeUndefined();
    expect(await newlyLogged()).toEqual(['SetValue B2 = 41']);
  });

  test('a modal dialog comes last, and its keys end with it', async () => {
    await operate(await named('Delete'), 'invoke');
    await expect.poll(() => named('No'), WAIT).toBeDefined();
    const tree = await read();
    const dialog = tree.controls.findLast(({ depth }) => depth === 0);
    expect(dialog).toMatchObject({ role: 'dialog', name: 'Confirm', states: expect.arrayContaining(['modal']) });
    expect(namesOf(tree).filter((name) => name === 'Delete this order?')).toHaveLength(1);
    const no = await named('No');
    expect(await operate(no, 'invoke')).toBe('done');
    await expect.poll(() => named('Confirm'), WAIT).toBeUndefined();
    expect(await operate(no, 'invoke')).toBe('gone');
    expect(await newlyLogged()).toEqual(['Invoke Delete', 'Invoke No']);
  });

  test('LegacyIAccessible serves where there is no other pattern', async () => {
    await desk.switchTo('legacy');
    const wasChecked = (await named('Gift wrap')).states.includes('checked');
    await operate(await named('Customer'), 'set', 'Old style');
    await operate(await named('Gift wrap'), 'toggle');
    await operate(await named('Glasgow'), 'select');
    await operate(await named('Save order'), 'invoke');
    expect((await named('Customer')).value).toBe('Old style');
    expect((await named('Gift wrap')).states.includes('checked')).toBe(!wasChecked);
    expect((await named('Glasgow')).states).toContain('selected');
    expect((await named('Password')).states).toContain('password');
    expect(await newlyLogged()).toEqual([
      'Legacy SetValue Customer = Old style',
      'DoDefaultAction Gift wrap',
      'Legacy Select Glasgow',
      'DoDefaultAction Save order',
    ]);
  });

  test('an operation that cannot be done sends nothing, and one that fails is sent once', async () => {
    const save = await named('Save order');
    expect(await operate(save, 'toggle')).toBe('unsupported');
    expect(await operate(await named('Shipping'), 'set', 'By air')).toBe('unsupported');
    const renamed = (await named('Bristol')).key.replace(/#\d+/, '#1');
    for (const key of ['', 'save', renamed, '0:1', `${save.key}9`, `${save.key}@0,0`]) {
      expect(await operate({ key }, 'invoke')).toBe('gone');
    }
    await desk.switchTo('fail');
    expect(await operate(save, 'invoke')).toBe('failed');
    expect(await newlyLogged()).toEqual(['Invoke Save order']);
  });

  test("a browser's page is waited for, and its background tab only counted", async () => {
    const { offscreen } = await read();
    await desk.switchTo('browser');
    const tree = await read();
    expect(namesOf(tree)).toContain('Track the parcel');
    expect(namesOf(tree).join()).not.toMatch(/Background tab|Private letter/);
    expect(tree.offscreen).toBe(offscreen + 1);
  });

  test('10,000 elements are capped, at the cost of the long list alone', async () => {
    const usual = namesOf(await read());
    await desk.switchTo('huge');
    const tree = await read();
    expect([tree.controls.length, tree.capped]).toEqual([500, 'size']);
    expect(namesOf(tree).filter((name) => !name.startsWith('Archive'))).toEqual(usual);
  });

  test('a list that tells its 10,000 rows is not asked for most of them', async () => {
    await desk.switchTo('long');
    const { result: tree, visits, treeRequests } = await workOf(read);
    expect(namesOf(tree)).toEqual(expect.arrayContaining(['Archived order 20', 'Save order']));
    expect(namesOf(tree)).not.toContain('Archived order 21');
    expect([tree.capped, treeRequests]).toEqual(['size', 0]);
    expect(visits).toBeLessThan(500);
    const last = await read({ kind: 'cell', of: await named('Archive'), row: 9999, column: 0 });
    expect(last.controls).toMatchObject([{ name: 'Archived order 10000', states: ['offscreen'] }]);
  });

  test('a program too slow for one request is walked, and not asked for so much again', async () => {
    await read();
    await desk.switchTo('huge', 'slow');
    const slowRead = () => read(WINDOW, { ms: 12_000, mostControls: 100 });
    const [first, second] = [await workOf(slowRead), await workOf(slowRead)];
    for (const { result } of [first, second]) {
      expect(result.capped).toBe('size');
      expect(namesOf(result)).toContain('Save order');
    }
    expect(first.visits).toBeGreaterThan(10_000);
    expect(second.visits).toBeLessThan(500);
  });

  test('a program that does not answer ends the read at its time limit, which says so', async () => {
    await desk.switchTo('stall');
    // Windows' own timeout of 20 s would have this host killed.
    const tree = await relay('impatient', 10_000)('read', window, WINDOW, { ...LIMITS, ms: 500 });
    expect(tree).toEqual({ controls: [], offscreen: 0, capped: 'time' });
  });

  test('a call that hangs ends with its process, and the next one works', async () => {
    const impatient = relay('impatient', 10_000);
    await desk.switchTo('hang');
    await expect(impatient('read', window, WINDOW, LIMITS)).rejects.toThrow('no answer');
    await desk.switchTo();
    expect(namesOf(await impatient('read', window, WINDOW, LIMITS))).toContain('Save order');
  });

  test('without its variable the server is not there, and a read gives nothing', async () => {
    const plain = startRelay(wine.env)('reader');
    expect(await plain('read', window, WINDOW, LIMITS)).toBeUndefined();
    expect(await plain('operate', window, (await named('Delete')).key, { kind: 'invoke' })).toBe('unsupported');
  });

  test('the cases for Windows pass', async () => {
    await runWin32Suite({ ...wine, env: desk.env }, checkout, 'uia.test.ts');
    expect((await newlyLogged()).map((line) => line.split(' ')[0])).toEqual([
      'SetValue',
      'Invoke',
      'Toggle',
      'ScrollIntoView',
      'Select',
    ]);
  });

  test("another program's prompt is neither read nor operated, though the window owns it", async () => {
    await desk.openPrompt();
    expect(namesOf(await read()).join()).not.toMatch(/Sign in|PIN/);
    const { controls } = await reader('read', await reader('window', 'Sign in'), WINDOW, LIMITS);
    const ok = controls.find(({ name }) => name === 'OK');
    expect(await operate(ok, 'invoke')).toBe('gone');
  });
});

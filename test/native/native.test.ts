import { mkdtempSync, readFileSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { describe, expect, onTestFinished, test } from 'vitest';
import { readRecording } from '../../src/capture/recording.js';
import { resume } from '../../src/guard/stop.js';
import type { SessionOptions } from '../../src/tools/session.js';
import { control, Program } from './program.js';

const invokes = { can: ['invoke'] } as const;

function orders(options?: SessionOptions, process?: string) {
  const program = new Program(
    [
      control('menubar', '', []),
      control('menuitem', 'File', [], { depth: 1, can: ['expand'] }),
      control('text', 'Customer:', [20, 20, 100, 24]),
      control('edit', 'Customer:', [130, 20, 200, 24], { id: 'who', value: 'Ada', can: ['set'], states: ['focused'] }),
      control('edit', 'PIN', [400, 20, 200, 24], { can: ['set'], states: ['password'] }),
      control('checkbox', 'Express', [20, 60, 120, 24], { can: ['toggle'] }),
      control('combobox', 'Size', [200, 60, 120, 24], { value: 'Small', can: ['expand'] }),
      control('button', 'Save order', [20, 100, 120, 24], { id: 'save', ...invokes }),
      control('text', 'Save order', [30, 102, 100, 20], { depth: 1 }),
      control('button', 'Delete', [160, 100, 24, 24], invokes),
      control('button', 'Print', [200, 100, 80, 24], { ...invokes, states: ['disabled'] }),
      control('pane', '', [0, 340, 640, 60]),
    ],
    options,
    process,
  );
  program.page.text(22, 38, 'Customer:').field(130, 20, 200, 24).text(136, 38, 'Ada').text(406, 38, 'hunter two');
  program.page.text(44, 78, 'Express').text(206, 78, 'Small').text(34, 118, 'Save order').icon(164, 104);
  program.items[program.controls[1].key] = [
    control('menuitem', 'Save As...', [], invokes),
    control('menuitem', 'Delete', [], invokes),
    control('menuitem', 'Remove', [], { can: ['expand'] }),
  ];
  program.items['menuitem Remove 0,0'] = [control('menuitem', 'All orders', [], invokes)];
  program.items[program.controls[6].key] = ['Small', 'Large', 'Larger'].map((name) =>
    control('listitem', name, [], { can: ['select'] }),
  );
  onTestFinished(() => program.session.close().then(resume));
  return program;
}

const question = () => [
  control('dialog', 'Confirm', [700, 100, 300, 120], { states: ['modal'] }),
  control('text', 'Replace the old order?', [710, 120, 200, 20], { depth: 1 }),
  control('button', 'Yes', [710, 180, 60, 24], { depth: 1, ...invokes }),
  control('button', 'No', [780, 180, 60, 24], { depth: 1, ...invokes }),
];

describe('reading', () => {
  test('gives controls with their state and the text of a canvas, each once', async () => {
    expect((await orders().call('read')).split('\n').slice(2, -1)).toEqual([
      'title: Orders',
      'focus: [edit "Customer:"]',
      '[menubar]',
      '[menuitem "File"]',
      '[edit "Customer:" = "Ada" focused]  [edit "PIN" password]',
      '[checkbox "Express"]  [combobox "Size" = "Small"]',
      '[button "Save order"]  [button "Delete"]  [button "Print" disabled]',
      'Canvas total 4711',
    ]);
  });

  test('gives a tree on request', async () => {
    expect(await orders().call('read', { tree: true })).toContain('[button "Save order" id:save 20,100,120,24]\n');
  });

  test.each(['orders.exe', 'excel.exe'])(
    'never reads a password field of %s, though it shows its text',
    async (process) => {
      const program = orders({}, process);
      expect(await program.call('find', { target: 're:hunter|4711' })).toMatch(/^1 match.*4711/s);
      expect(await program.act({ read: 'PIN' })).toMatch(/^not_allowed/);
      program.controls.push(...question());
      expect(await program.call('find', { target: 're:hunter|4711' })).toMatch(/^1 match.*4711/s);
    },
  );

  test('puts a modal dialog first, though it lies outside the window, and leaves out the controls behind it', async () => {
    const program = orders();
    program.controls.push(...question());
    const reply = await program.call('read');
    expect(reply).toContain(
      'modal dialog: Confirm\n[dialog "Confirm" modal]\nReplace the old order?\n[button "Yes"]  [button "No"]',
    );
    expect(reply).not.toContain('[button "Save order"]');
    expect(await program.call('find', { target: 'old order' })).toMatch(/^1 match/);
  });

  test('says when the tree was cut short', async () => {
    const program = orders();
    program.capped = 'size';
    expect(await program.call('read')).toContain('more controls than are read at once');
  });

  test.each([
    ['id:SAVE', 'button "Save order" id:save at 80,112 (uia 1)'],
    ['customer', 'edit "Customer:" = "Ada" focused id:who at 230,32 (uia 1)'],
    ['role:edit right-of:Customer nth:1', 'edit "Customer:"'],
    ['role:button is:disabled', 'button "Print" disabled'],
    ['role:combobox with:small', 'combobox "Size"'],
    ['order', 'button "order" id:save'],
    ['4711', '(ocr'],
  ])('finds %s', async (target, found) => {
    const reply = await orders().call('find', { target });
    expect(reply).toMatch(/^1 match\./);
    expect(reply).toContain(found);
  });
});

describe('acting', () => {
  test('presses a button through its pattern, with no focus and no pointer', async () => {
    const program = orders();
    program.onOperate = () => program.controls.push(...question());
    expect(await program.act({ click: 'Save order', until: 'Replace the old order?' })).toContain('verified (pattern)');
    expect(program.got).toEqual(['invoke Save order']);
  });

  test('falls back on the pointer only when nothing was done', async () => {
    const [deaf, silent] = [orders(), orders()];
    [deaf.answer, silent.answer] = ['unsupported', 'failed'];
    expect(await deaf.act({ click: 'id:save', timeout: 0 })).toContain('(input)');
    await deaf.session.close();
    expect(await silent.act({ click: 'id:save', timeout: 0 })).toContain('outcome unknown (pattern)');
    expect([deaf.got, silent.got]).toEqual([['focus', 'click 80,112'], ['invoke Save order']]);
  });

  test('a password that was refused for want of `hidden` is not recorded, and other arguments are', async () => {
    const capture = mkdtempSync(join(tmpdir(), 'panewright-recording-'));
    onTestFinished(() => rmSync(capture, { recursive: true }));
    const program = orders({ capture });
    const harmless = { click: 'id:save', timeout: 0 };
    expect(await program.act({ fill: 'swordfish', into: 'PIN' })).toMatch(/^bad_argument/);
    await program.act(harmless);
    expect(readFileSync(join(capture, 'recording.jsonl'), 'utf8')).not.toContain('swordfish');
    const calls = (await readRecording(capture)).filter((event) => event.type === 'call');
    expect(calls.map(({ args }) => args.steps)).toEqual([undefined, [harmless]]);
  });

  test.each([
    [{ click: 'Delete' }, 'irreversible'],
    [{ click: '172,112' }, 'irreversible'],
    [{ menu: 'File > Delete' }, 'irreversible'],
    [{ menu: 'File > Remove > All orders' }, 'irreversible'],
    [{ fill: 'hunter2', into: 'PIN' }, 'bad_argument'],
    [{ click: 'Print' }, 'check_failed'],
    [{ select: 'Larg', in: 'Size' }, 'not_found'],
    [{ menu: 'File' }, 'ambiguous'],
    [{ hover: 'File' }, 'not_found'],
    [{ click: 'id:save', expect: 'teams' }, 'wrong_app'],
  ])('refuses %j with nothing sent', async (step, code) => {
    const program = orders();
    expect(await program.act(step)).toMatch(new RegExp(`^${code}:`));
    expect(program.got).toEqual([]);
  });

  test.each([
    { click: 'id:save' },
    { set: 'Express' },
    { select: 'Large', in: 'Size' },
    { fill: 'x', into: 'Customer' },
    { menu: 'File > Save As' },
  ])('does not count %j as navigating', async (step) => {
    const program = orders({ allowInput: 'navigate', background: true });
    expect(await program.act(step)).toMatch(/^not_allowed/);
    expect(program.got).toEqual([]);
  });

  test('fills, ticks, selects and chooses a command in the background', async () => {
    const program = orders({ background: true });
    const reply = await program.act(
      { fill: 'Zoë 😀 東京', into: 'Customer' },
      { set: 'Express' },
      { set: 'Express', to: true },
      { options: 'Size', as: 'sizes' },
      { menu: 'file > save as', timeout: 0 },
      { select: 'large', in: 'Size' },
      { read: 'Customer', as: 'who' },
    );
    expect(reply).toMatch(/^7 steps in .*: verified\./);
    expect(reply).toContain('# sizes\nSmall\nLarge\nLarger\n# who\nZoë 😀 東京');
    expect(program.got).toEqual(['set Customer:', 'toggle Express', 'invoke Save As...', 'select Large']);
  });

  test('gives a filled field the keyboard, for the keys that may follow', async () => {
    const program = orders();
    await program.act({ fill: 'Eve', into: 'Customer' });
    expect(program.got).toEqual(['focus', 'click 230,32', 'set Customer:']);
  });

  test('holds a commit back after a field refused its text', async () => {
    const program = orders({ background: true });
    program.onOperate = (field) => (field.value = 'Ev');
    expect(await program.act({ fill: 'Eve', into: 'Customer', timeout: 0 })).toMatch(/^unverified/);
    expect(await program.act({ click: 'Delete', commit: true })).toMatch(/^irreversible: Text that was typed/);
    program.onOperate = () => undefined;
    expect(await program.act({ fill: 'Eve', into: 'Customer' })).toContain('verified');
  });

  test('asks for consent before a control of an app that can send is pressed', async () => {
    const program = orders({}, 'ms-teams.exe');
    program.page.text(20, 300, 'Type a message');
    program.controls.push(control('button', 'Wyślij', [300, 280, 24, 24], invokes));
    program.page.icon(304, 284);
    expect(await program.act({ click: 'Wyślij', commit: true })).toMatch(/^needs_consent/);
    expect(program.got).toEqual([]);
  });

  test.each([
    ['a long name', 'Delete order 4711 for Harbour Foods', undefined],
    ['a name that is not what is drawn', 'btnFour', 'Delete'],
  ])('holds back a button with %s', async (_, name, drawn) => {
    const program = orders();
    program.controls.push(control('button', name, [400, 200, 100, 24], { id: 'four', ...invokes }));
    if (drawn) program.page.text(420, 218, drawn);
    expect([await program.act({ click: 'id:four' }), program.got]).toEqual([
      expect.stringMatching(/^irreversible/),
      [],
    ]);
  });

  test('takes no check of a label for a check of its text', async () => {
    const program = orders({ background: true });
    program.onOperate = (field) => (field.value = 'Ev');
    await program.act({ fill: 'Eve', into: 'Customer', timeout: 0 });
    expect(await program.act({ check: 'Customer' }, { click: 'Delete', commit: true })).toMatch(/^irreversible/);
    await program.act({ check: 'Customer with:Ev' }, { click: 'Delete', commit: true, timeout: 0 });
    expect(program.got).toEqual(['set Customer:', 'invoke Delete']);
  });

  test('takes no tree that was cut short for proof that a control has gone', async () => {
    const program = orders();
    program.onOperate = () => Object.assign(program, { controls: [], capped: 'time' });
    expect(await program.act({ click: 'id:save', until: 'id:save', gone: true, timeout: 0.2 })).toMatch(/^unverified/);
  });

  test('leaves a credential prompt, a form and an offer alone', async () => {
    const program = orders({ background: true });
    const dialog = (name: string, ...parts: ReturnType<typeof control>[]) =>
      (program.controls = [control('dialog', name, [700, 0, 300, 200], { states: ['modal'] }), ...parts]);
    const field = control('edit', 'Name', [710, 20, 200, 24], { depth: 1, id: '1001', value: 'admin', can: ['set'] });
    const button = (name: string) => control('button', name, [710, 80, 80, 24], { depth: 1, id: '1', ...invokes });
    dialog('Windows Security', field, button('OK'));
    expect(await program.call('read')).not.toContain('admin');
    expect(await program.act({ click: 'OK' })).toMatch(/^not_found/);
    dialog('New customer', field, button('Save'));
    expect(await program.act({ choose_file: 'C:\\a.txt', timeout: 0 })).toMatch(/^not_found/);
    dialog('Update', button('Install'));
    expect(await program.act({ dismiss: true })).toMatch(/^ambiguous/);
    expect(program.got).toEqual([]);
  });

  test('prefers a word in the window to the same in its menu bar', async () => {
    const program = orders();
    program.page.text(400, 380, 'File');
    expect(await program.call('find', { target: 'File' })).toMatch(/^1 match.*\(ocr/s);
  });

  test('cancels a dialog, but answers no question', async () => {
    const program = orders();
    program.controls.push(...question());
    expect(await program.act({ dismiss: true })).toMatch(/^ambiguous.*Yes.*No/s);
    program.controls.push(control('button', 'Anuluj', [850, 180, 60, 24], { depth: 1, id: '2', ...invokes }));
    program.onOperate = () => program.controls.splice(-5);
    expect(await program.act({ dismiss: true })).toContain('verified (pattern)');
    expect(program.got).toEqual(['invoke Anuluj']);
  });

  test('follows a ref to a control that moves, and not to another in its place', async () => {
    const program = orders();
    const [, ref] = /\[(ref:\d+)\]/.exec(await program.call('find', { target: 'id:save' })) ?? [];
    const button = program.controls[7];
    button.box = { ...button.box, y: 200 };
    expect(await program.call('find', { target: ref })).toContain('at 80,212');
    button.name = 'Cancel order';
    expect(await program.act({ click: ref })).toMatch(/^stale_target/);
  });
});

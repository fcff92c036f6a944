import { describe, expect, it } from 'vitest';
import type { Desktop, WindowInfo } from '../../src/capture/desktop.js';
import { findHost } from '../../src/guard/off-limits.js';
import { Visibility, type Allowance } from '../../src/guard/visibility.js';

const HOST_PID = 77;

function windowOf(id: string, process: string, title: string, rest: Partial<WindowInfo> = {}): WindowInfo {
  const box = { x: 0, y: 0, width: 800, height: 600 };
  return { id, process, title, pid: 1000, className: '', box, state: 'normal', client: undefined, ...rest };
}

const WINDOWS = [
  windowOf('remote', 'mstsc.exe', 'Finance - Remote Desktop', { client: 'Remote Desktop' }),
  windowOf('prompt', 'mstsc.exe', 'Windows Security', {
    client: 'Remote Desktop',
    className: 'Credential Dialog Xaml Host',
  }),
  windowOf('notes', 'Notepad.exe', 'plans.txt'),
  windowOf('browser', 'chrome.exe', 'How to use notepad'),
  windowOf('vault', 'KeePassXC.exe', 'Passwords'),
  windowOf('terminal', 'xterm', 'build'),
  windowOf('host', 'unheard-of-shell', 'agent', { pid: HOST_PID }),
];

async function look(allowance: Allowance, windows = WINDOWS) {
  const visibility = new Visibility(allowance, { pids: new Set([HOST_PID]), programs: [] });
  const desktop = { kind: 'win32', windows: () => Promise.resolve(windows) } as unknown as Desktop;
  const survey = await visibility.survey(desktop, new AbortController().signal);
  return {
    survey,
    ids: survey.visible.map(({ id }) => id),
    choose: (name?: string) => visibility.choose(survey, name).id,
  };
}

describe('what may be seen', () => {
  it('is by default only remote desktops; the rest are counted', async () => {
    expect(await look({})).toMatchObject({ ids: ['remote'], survey: { hidden: 6 } });
  });

  it.each([{ window: 'notes' }, { window: 'PLANS' }, { window: 'notepad' }, { allowApps: ['NOTEPAD.EXE'] }])(
    'includes just the window named by %j',
    async (allowance) => {
      expect((await look(allowance)).ids).toEqual(['remote', 'notes']);
    },
  );

  it('leaves secrets, terminals and the host out of *', async () => {
    expect((await look({ allowApps: ['*'] })).ids).toEqual(['remote', 'notes', 'browser']);
  });

  it('includes a terminal that is named and is not the host', async () => {
    expect((await look({ allowApps: ['xterm'] })).ids).toEqual(['remote', 'terminal']);
  });

  it.each(['vault', 'prompt', 'host'])('never includes the %s, even by name', async (id) => {
    const { ids, choose } = await look({ window: id, allowApps: ['keepassxc', 'mstsc', 'unheard-of-shell'] });
    expect(ids).toEqual(['remote']);
    expect(choose).toThrow(expect.objectContaining({ code: 'not_allowed' }));
  });

  it('counts the parent of this process as its host', () => {
    expect(findHost().pids).toContain(process.ppid);
  });
});

describe('choosing a window', () => {
  it("takes the owner's choice, else the only remote desktop", async () => {
    expect((await look({ window: 'plans' })).choose()).toBe('notes');
    expect((await look({ allowApps: ['*'] })).choose()).toBe('remote');
  });

  it('cannot reach a hidden window, nor tell it from one that does not exist', async () => {
    const { choose } = await look({});
    for (const name of ['plans.txt', 'nothing']) {
      expect(() => choose(name)).toThrow(
        expect.objectContaining({ code: 'not_allowed', choices: [expect.stringContaining('Finance')] }),
      );
    }
  });

  it('lists the choices when there are several, keeping titles out of the message', async () => {
    const { choose } = await look({}, [WINDOWS[0], { ...WINDOWS[0], id: 'second' }]);
    expect(choose).toThrow(expect.objectContaining({ code: 'ambiguous', message: '2 windows could be meant.' }));
    expect(choose('second')).toBe('second');
  });

  it('says when there is none', async () => {
    expect((await look({}, WINDOWS.slice(2))).choose).toThrow('No remote-desktop window is open.');
  });
});

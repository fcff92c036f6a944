import { TRIAL } from '../trial-window.js';
import { Connection } from './connection.js';
import { EVENT_MASK } from './protocol.js';

/** Requests that only a program that draws needs. */
interface Drawing {
  CreateWindow(id: number, parent: number, ...rest: [...sizes: number[], values: object]): void;
  CreateGC(id: number, drawable: number, values: object): void;
  PolyText8(drawable: number, context: number, x: number, baseline: number, texts: string[]): void;
}

const [MARGIN, LINE_PITCH] = [30, 45];

/** Written in the server's default font, the only one that is sure to be there. */
export async function openTrialWindow(): Promise<number> {
  const x = await Connection.open(process.env.DISPLAY ?? '');
  const drawing = x.client as unknown as Drawing;
  const [window, pen] = [x.client.AllocID(), x.client.AllocID()];
  const eventMask = EVENT_MASK.Exposure | EVENT_MASK.ButtonPress | EVENT_MASK.KeyPress;
  const look = { backgroundPixel: 0xffffff, eventMask };
  drawing.CreateWindow(window, x.root, 0, 0, TRIAL.width, TRIAL.height, 0, 0, 0, 0, look);
  drawing.CreateGC(pen, window, { foreground: 0 });
  x.client.ChangeProperty(0, window, await x.atom('WM_NAME'), await x.atom('STRING'), 8, Buffer.from(TRIAL.title));

  const lines = new Set<string>([TRIAL.heading, TRIAL.button]);
  const painted = new Promise<void>((resolve) => {
    x.client.on('event', ({ name }) => {
      if (name === 'ButtonPress') lines.add(TRIAL.clicked);
      if (name === 'KeyPress') lines.add(TRIAL.pressed);
      [...lines].forEach((line, row) => drawing.PolyText8(window, pen, MARGIN, LINE_PITCH * (row + 1), [line]));
      resolve();
    });
  });
  x.client.MapWindow(window);
  await painted;
  // A reply proves that the server has drawn all that was sent before it.
  await x.property(window, 'WM_NAME');
  return window;
}

import type { Calendar } from '../apps/dates/calendar.js';
import { Scene } from '../apps/scene.js';
import type { Shelf } from '../apps/shelf.js';
import type { Desktop, WindowInfo } from '../capture/desktop.js';
import { PanewrightError } from '../core/errors.js';
import type { Frame } from '../core/frame.js';
import { requireListedApp } from '../guard/visibility.js';
import { layOut } from '../layout/lay-out.js';
import type { Screen } from '../layout/screen.js';
import type { View } from '../layout/view.js';
import type { Ocr, ReadOptions } from '../ocr/ocr.js';
import type { Refs } from './refs.js';

/** One window that may be seen, and what it is understood by. */
export interface Subject {
  readonly desktop: Desktop;
  readonly window: WindowInfo;
  readonly shelf: Shelf;
  readonly calendar: Calendar;
  /** The only apps that the policy lets it show. */
  readonly listedApps: readonly string[] | undefined;
}

/** Makes a session's views. It keeps the last reading, from which OCR reuses what did not change. */
export class Viewer {
  private previous: (NonNullable<ReadOptions['previous']> & { readonly screen: Screen }) | undefined;

  constructor(
    private readonly engines: () => Promise<Ocr>,
    private readonly refs: Refs | undefined,
  ) {}

  open({ desktop, window, shelf, calendar, listedApps }: Subject, signal: AbortSignal): View {
    let lastRead: Frame;
    let scene: Scene | undefined;
    const read: View['read'] = async (frame, check) => {
      lastRead = frame;
      const { previous } = this;
      const reading = await (await this.engines()).read(frame, signal, { previous, check });
      const screen = reading === previous?.reading ? previous.screen : layOut(frame, reading);
      this.previous = { frame, reading, screen };
      if (scene?.screen.panes !== screen.panes) scene = new Scene(frame, screen, window, shelf, calendar);
      return scene.screen;
    };
    return {
      window,
      read,
      readPicture: async (picture) => (await this.engines()).read(picture, signal),
      capture: async () => {
        const frame = await desktop.capture(window, signal);
        if (listedApps) requireListedApp(Scene.of({ screen: await read(frame) }).recognition, listedApps);
        return frame;
      },
      refer: (element) => this.refs?.add(window.id, element, lastRead),
      lookUp: (ref) => {
        if (this.refs) return this.refs.get(window.id, ref, lastRead);
        throw new PanewrightError(
          'bad_argument',
          'Refs do not outlive a command.',
          'Give the target that find printed.',
        );
      },
    };
  }
}

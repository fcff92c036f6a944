import { isDeepStrictEqual } from 'node:util';
import type { Calendar } from '../apps/dates/calendar.js';
import { Scene } from '../apps/scene.js';
import type { Shelf } from '../apps/shelf.js';
import type { Desktop, WindowInfo } from '../capture/desktop.js';
import type { ControlTree } from '../core/control.js';
import { PanewrightError } from '../core/errors.js';
import { isSameFrame, type Frame } from '../core/frame.js';
import { withoutPrompts } from '../guard/off-limits.js';
import { requireListedApp } from '../guard/visibility.js';
import { layOut } from '../layout/lay-out.js';
import { paintedOver, replacedIn, withControls } from '../layout/native/merge.js';
import { nativeOf } from '../layout/native/tree.js';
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

interface Understood extends NonNullable<ReadOptions['previous']> {
  /** `frame` is what OCR was given, and this is what the window showed. */
  readonly shown: Frame;
  readonly tree: ControlTree | undefined;
  readonly screen: Screen;
}

/** Makes a session's views. It keeps the last reading, from which OCR reuses what did not change. */
export class Viewer {
  private previous: Understood | undefined;
  /** The native window that was last seen to show a profile's app, whose readers need the true place of every word. */
  private showsApp: string | undefined;

  constructor(
    private readonly engines: () => Promise<Ocr>,
    private readonly refs: Refs | undefined,
  ) {}

  open(subject: Subject, signal: AbortSignal, asksControls = true): View {
    const { desktop, window, shelf, calendar, listedApps } = subject;
    // To its client, a remote session is one picture.
    const source = asksControls && window.client === undefined ? desktop.controls : undefined;
    let lastRead: Frame;
    let scene: Scene | undefined;
    let tree: ControlTree | undefined;
    const read: View['read'] = async (frame, check) => {
      lastRead = frame;
      // A program that let one question time out would cost as much at every look.
      const given =
        tree?.capped === 'silence' ? { ...tree, controls: [] } : await source?.read(window, { kind: 'window' }, signal);
      tree = given && withoutPrompts(given);
      const sceneOf = async (): Promise<Scene> => {
        const screen = await this.understand(frame, tree, this.showsApp === window.id, signal, check);
        return scene?.screen.panes === screen.panes ? scene : new Scene(frame, screen, window, shelf, calendar);
      };
      scene = await sceneOf();
      if (!scene.screen.native) return scene.screen;
      const [was, is] = [this.showsApp === window.id, scene.recognition.recognised.length > 0];
      this.showsApp = is ? window.id : undefined;
      if (is && !was) scene = await sceneOf();
      return scene.screen;
    };
    return {
      window,
      read,
      isNative: source !== undefined,
      pixelsOnly: () => this.open(subject, signal, false),
      controls: async (query) => {
        const found = await source?.read(window, query, signal);
        return { controls: found?.controls ?? [], isWhole: found?.capped === undefined };
      },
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

  private async understand(
    shown: Frame,
    tree: ControlTree | undefined,
    readsEveryWord: boolean,
    signal: AbortSignal,
    check?: boolean,
  ): Promise<Screen> {
    const { previous } = this;
    const native = tree && (tree.controls.length > 0 || tree.capped) ? nativeOf(tree) : undefined;
    const replaced = native ? replacedIn(native, readsEveryWord) : [];
    const frame = paintedOver(shown, replaced);
    const reading = await (await this.engines()).read(frame, signal, { previous, check });
    const isAsBefore =
      reading === previous?.reading &&
      isDeepStrictEqual(tree, previous.tree) &&
      (!native || isSameFrame(shown, previous.shown));
    const screen = isAsBefore
      ? previous.screen
      : { ...layOut(shown, withControls(reading, shown, replaced)), ...(native && { native }) };
    this.previous = { frame, reading, shown, tree, screen };
    return screen;
  }
}

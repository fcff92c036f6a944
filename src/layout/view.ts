import type { WindowInfo } from '../capture/desktop.js';
import type { Control, ControlQuery } from '../core/control.js';
import type { Frame } from '../core/frame.js';
import type { Box } from '../core/geometry.js';
import type { Reading } from '../ocr/reading.js';
import type { RefLookup } from './candidates.js';
import { regionBox, type Region } from './region.js';
import type { Element, Screen } from './screen.js';

/** One allowed window, for the length of one call and under that call's signal. */
export interface View {
  readonly window: WindowInfo;
  readonly lookUp: RefLookup;
  /** Gives a ref for an element of the frame that was read last; none where refs would not outlive the call. */
  refer(element: Element): number | undefined;
  capture(): Promise<Frame>;
  /** With `check`, the second reader goes over every line too. */
  read(frame: Frame, check?: boolean): Promise<Screen>;
  /** Reads a picture that is not a frame of the window, such as cells cut out of one. */
  readPicture(picture: Frame): Promise<Reading>;
  /** It may have native controls, which can change while its picture does not. */
  readonly isNative: boolean;
  /** What lies in a control, whether it shows or not. `isWhole` is false when a limit cut the list short. */
  controls(query: ControlQuery): Promise<{ readonly controls: readonly Control[]; readonly isWhole: boolean }>;
  /** The same window with no controls, for work that reads frame after frame. */
  pixelsOnly(): View;
}

/** Reads the frame only if the region is a pane or has a name. */
export async function placeRegion(view: View, frame: Frame, region: Region): Promise<Box> {
  return regionBox(region, 'name' in region ? await view.read(frame) : frame);
}

/** One frame, with what was read in it. */
export interface Sight {
  readonly frame: Frame;
  readonly screen: Screen;
}

export async function look(view: View): Promise<Sight> {
  const frame = await view.capture();
  return { frame, screen: await view.read(frame) };
}

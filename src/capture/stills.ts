import type { Frame } from '../core/frame.js';
import { loadImage } from './image-file.js';
import { isBlank, stateError } from './window-state.js';

/** A blinking caret goes back and forth between two. */
const MOST_KEPT = 2;

/** Image files as the frames of a window. */
export class Stills {
  private kept: { readonly file: string; readonly frame: Promise<Frame> }[] = [];

  load(file: string): Promise<Frame> {
    const still = this.kept.find((each) => each.file === file) ?? { file, frame: loadImage(file) };
    this.kept = [still, ...this.kept.filter((each) => each !== still)].slice(0, MOST_KEPT);
    return still.frame;
  }

  /** Fails as a capture would. */
  async show(file: string): Promise<Frame> {
    const frame = await this.load(file);
    if (isBlank(frame)) throw stateError('blank');
    return frame;
  }
}

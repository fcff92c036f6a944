import type { Size } from '../../core/geometry.js';
import type { Connection } from './connection.js';
import { EVENT_MASK, type Image, type XEvent } from './protocol.js';
import { askEach, childrenOf } from './windows.js';

const REDIRECT_AUTOMATIC = 0;
const Z_PIXMAP = 2;
const ALL_PLANES = 0xffffffff;

/**
 * Has the server keep whole pictures of windows, covered or not (the Composite extension).
 * The screen looks the same, and all is undone when the connection closes.
 */
export class Offscreen {
  /** Each redirected window, and each window inside one, to that redirected window. */
  private readonly owners = new Map<number, number>();
  private readonly exposed = new Set<number>();

  constructor(private readonly x: Connection) {
    x.client.on('event', (event) => this.notice(event));
  }

  /**
   * Reads the window itself, not a named pixmap, which would go stale at every restore and resize.
   * `repainting` says that, since the last read, the program was asked to draw a part that the server lacked.
   */
  async read(window: number, { width, height }: Size): Promise<Image & { repainting: boolean }> {
    if (this.owners.get(window) !== window) await this.redirect(window);
    const image = await this.x
      .request<Image>((done) => this.x.client.GetImage(Z_PIXMAP, window, 0, 0, width, height, ALL_PLANES, done))
      .catch((error: unknown) => {
        // It may have gone before we listened, and the next window with this id would then pass for redirected.
        this.owners.delete(window);
        throw error;
      });
    return { ...image, repainting: this.exposed.delete(window) };
  }

  private async redirect(window: number): Promise<void> {
    const composite = await this.x.extension('composite');
    for (const part of await this.treeOf(window)) {
      this.owners.set(part, window);
      this.x.client.ChangeWindowAttributes(part, { eventMask: EVENT_MASK.Exposure | EVENT_MASK.StructureNotify });
    }
    composite.RedirectWindow(window, REDIRECT_AUTOMATIC);
  }

  private async treeOf(window: number): Promise<number[]> {
    const branches = await askEach(await childrenOf(this.x, window), (child) => this.treeOf(child));
    return [window, ...branches.flat()];
  }

  private notice({ name, wid }: XEvent): void {
    const owner = this.owners.get(wid);
    if (owner === undefined) return;
    if (name === 'Expose') this.exposed.add(owner);
    if (name === 'DestroyNotify') {
      this.owners.delete(wid);
      this.exposed.delete(wid);
    }
  }
}

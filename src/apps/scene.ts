import type { WindowInfo } from '../capture/desktop.js';
import type { Frame } from '../core/frame.js';
import { boundsOf, intersection, type Box, type Point } from '../core/geometry.js';
import { isInLongField } from '../layout/field.js';
import type { ItemQuery, Names } from '../layout/names.js';
import { findPicture } from '../layout/picture/find-picture.js';
import { notShown } from '../layout/region.js';
import type { Element, Screen } from '../layout/screen.js';
import type { Sight, View } from '../layout/view.js';
import { fitsWindow, spotIn } from './calibration.js';
import type { Calendar } from './dates/calendar.js';
import { elementsFor } from './item-search.js';
import { plainRules, type ReaderName } from './profile.js';
import type { Contents, Piece, Reader, Setting } from './readers/reader.js';
import { READERS } from './readers/readers.js';
import { recognise, type Recognition } from './recognise.js';
import { placeRegion, regionNamed, type Declared } from './regions.js';
import type { Shelf } from './shelf.js';

/** A region where it is on one screen, ready to be read. */
export interface Place {
  readonly name: string;
  readonly box: Box;
  readonly reader: Reader;
  readonly setting: Setting;
}

/** One frame as the profiles see it. It works out only what it is asked, and that once. */
export class Scene implements Names, Sight {
  readonly screen: Screen;
  private readonly boxes = new Map<string, Box | undefined>();
  private readonly finds = new Map<string, readonly Box[]>();
  private readonly pictures = new Map<string, Element[]>();
  private seen: Recognition | undefined;

  constructor(
    readonly frame: Frame,
    bare: Screen,
    private readonly window: WindowInfo,
    private readonly shelf: Shelf,
    private readonly calendar: Calendar,
  ) {
    this.screen = { ...bare, names: this };
  }

  static of({ screen }: Pick<Sight, 'screen'>): Scene {
    if (screen.names instanceof Scene) return screen.names;
    throw new Error('This screen was not read through a session.');
  }

  get recognition(): Recognition {
    return (this.seen ??= recognise(this.shelf.profiles, this.window, this.screen));
  }

  place(name: string): Place | undefined {
    const declared = regionNamed(name, this.shelf.profiles, () => this.recognition);
    const box = declared && this.boxOf(declared);
    if (!box) return undefined;
    const { rules } = declared;
    return { name: declared.name, box, reader: READERS[rules.reader], setting: { ...this.calendar, rules } };
  }

  requirePlace(name: string): Place {
    const place = this.place(name);
    if (place) return place;
    throw notShown(name);
  }

  region(name: string): Box | undefined {
    return this.place(name)?.box;
  }

  items(region: string, query: ItemQuery): Element[] {
    const place = this.place(region);
    if (!place) return [];
    const { reader, box, setting } = place;
    return elementsFor(assembled(place, reader.scan(this, box, setting)), query, setting.rules.key);
  }

  spot(name: string): Point {
    return spotIn(this.shelf.calibration, name, this.frame);
  }

  image(name: string): Element[] {
    return this.pictures.getOrInsertComputed(name, () => findPicture(this.frame, this.shelf.pictures.named(name)));
  }

  hasSpot(name: string): boolean {
    const { spots } = this.shelf.calibration;
    return Object.hasOwn(spots, name) && fitsWindow(spots[name], this.frame);
  }

  isInLongField(text: Box): boolean {
    return isInLongField(this.frame, text);
  }

  found(reader: ReaderName): readonly Box[] {
    return this.finds.getOrInsertComputed(reader, () =>
      READERS[reader].find(this, boundsOf(this.frame), plainRules(reader)),
    );
  }

  private boxOf({ name, profile, rules }: Declared): Box | undefined {
    const { regions } = this.shelf.calibration;
    if (Object.hasOwn(regions, name) && fitsWindow(regions[name], this.frame)) {
      const [x, y, width, height] = regions[name].box;
      return intersection({ x, y, width, height }, boundsOf(this.frame));
    }
    if (!this.boxes.has(name)) {
      // A region that hangs on itself does not show.
      this.boxes.set(name, undefined);
      this.boxes.set(
        name,
        placeRegion(this, rules, (other) => this.region(`${profile.name}.${other}`)),
      );
    }
    return this.boxes.get(name);
  }
}

export function assembled({ reader, setting }: Place, pieces: readonly Piece[]): Contents {
  return reader.assemble(
    pieces.toSorted((a, b) => a.box.y - b.box.y || a.box.x - b.box.x),
    setting,
  );
}

/** With the closer look that its reader may take. */
export async function piecesIn({ reader, box, setting }: Place, sight: Sight, view: View): Promise<Piece[]> {
  const pieces = reader.scan(sight, box, setting);
  return (await reader.refine?.(pieces, sight, (picture) => view.readPicture(picture))) ?? pieces;
}

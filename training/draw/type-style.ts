import { assetPath, type Family } from '../assets/assets.js';
import type { FontKind } from '../assets/font-list.js';
import type { Random } from '../random.js';
import { Face, type Glyph, type Rasterisation, type ShapedGlyph } from './freetype.js';

/** Text is drawn this many times too wide and then filtered down, as ClearType does. */
export const OVERSAMPLING = 6;

/** One screen's way of drawing text. */
export interface Rendering {
  readonly hinting: Rasterisation['hinting'];
  /** GDI's ClearType smooths only from left to right. */
  readonly smoothVertically: boolean;
  /** In oversampled columns: the width of the filter, and how far red and blue lie from green. */
  readonly filterWidth: number;
  readonly fringe: number;
  readonly wholePixels: boolean;
  readonly gamma: number;
}

const PIXELATED: Rendering = {
  hinting: 'monochrome',
  smoothVertically: false,
  filterWidth: 6,
  fringe: 0,
  wholePixels: true,
  gamma: 1,
};

export function pickRendering(random: Random): Rendering {
  const gamma = random.real(0.65, 1.35);
  const fringe = random.chance(0.55) ? 2 : 0;
  return random.weighted<Rendering>([
    [3, { hinting: 'unhinted', smoothVertically: true, filterWidth: 6, fringe, wholePixels: false, gamma }],
    [
      4,
      {
        hinting: 'light',
        smoothVertically: true,
        filterWidth: fringe ? random.pick([6, 8]) : 6,
        fringe,
        wholePixels: random.chance(0.5),
        gamma,
      },
    ],
    [2, { hinting: 'native', smoothVertically: true, filterWidth: 6, fringe, wholePixels: random.chance(0.5), gamma }],
    [
      3,
      {
        hinting: random.pick(['native', 'light', 'full']),
        smoothVertically: false,
        filterWidth: 6,
        fringe: 2,
        wholePixels: random.chance(0.7),
        gamma,
      },
    ],
    [1, { hinting: 'full', smoothVertically: true, filterWidth: 6, fringe, wholePixels: true, gamma }],
    [0.5, PIXELATED],
  ]);
}

const faces = new Map<string, Face>();

export function faceOf(file: string): Face {
  return faces.getOrInsertComputed(file, () => new Face(assetPath('fonts', file)));
}

export function pickFamily(random: Random, families: readonly Family[], kind: FontKind): Family {
  return random.weighted(families.filter((family) => family.kind === kind).map((family) => [family.weight, family]));
}

/** A face at one size, drawn one way. Measures are in oversampled columns unless they say otherwise. */
export class TypeStyle {
  readonly rendering: Rendering;
  /** In pixels. */
  readonly capHeight: number;
  readonly em: number;
  /** How many oversampled columns a column of a glyph's bitmap covers. */
  readonly columnWidth: number;
  /** GDI makes a bitmap font bold by drawing it again this much further right. */
  readonly smear: number;
  readonly #how: Rasterisation;
  readonly #glyphs = new Map<number, Glyph>();
  readonly #shaped: boolean;
  readonly #tracking: number;
  readonly #spaceScale: number;

  constructor(
    random: Random,
    private readonly face: Face,
    kind: FontKind,
    size: number,
    rendering: Rendering,
  ) {
    const isBitmap = kind.startsWith('bitmap');
    const isMono = /mono/i.test(kind);
    const pixelated = isBitmap || (rendering.hinting === 'monochrome' && size >= 11);
    this.rendering = pixelated
      ? PIXELATED
      : rendering.hinting === 'monochrome'
        ? { ...rendering, hinting: 'light', smoothVertically: true }
        : rendering;
    this.columnWidth = pixelated ? OVERSAMPLING : 1;
    // Each font stands in for its unseen relatives too: narrower, wider, lighter, heavier.
    const vary = !pixelated && random.chance(0.45);
    const hasStrikes = isBitmap && face.strikeCount > 0;
    // Outlines traced from 16-pixel cells. Those with doubled rows can be squashed into shorter console fonts.
    const cellHeight = isBitmap && !hasStrikes ? (face.path.includes('-2y') ? random.int(8, 12) : 16) : undefined;
    this.#how = {
      size: hasStrikes ? random.int(0, face.strikeCount - 1) : (cellHeight ?? size),
      hinting: hasStrikes ? 'strike' : cellHeight ? 'unhinted' : this.rendering.hinting,
      smooth: this.rendering.smoothVertically,
      stretch: pixelated ? 16 / (cellHeight ?? 16) : OVERSAMPLING * (vary ? random.real(0.88, 1.1) : 1),
      slant: !pixelated && random.chance(0.025) ? 0.2 : 0,
      embolden: vary ? OVERSAMPLING * size * random.real(-0.008, 0.025) : 0,
    };
    this.capHeight = this.glyph(face.glyphsOf('H')[0].id).top || Math.round(0.7 * size);
    this.em = isBitmap ? Math.round(this.capHeight / 0.7) : size;
    this.#shaped = kind === 'foreign' || (!pixelated && !isMono && random.chance(0.65));
    this.smear = pixelated && !cellHeight && face.isPlain && random.chance(0.15) ? OVERSAMPLING : 0;
    this.#tracking = this.smear > 0 && !isMono ? this.smear : vary ? OVERSAMPLING * size * random.real(-0.02, 0.04) : 0;
    this.#spaceScale = isMono || pixelated ? 1 : random.real(0.92, 1.2);
  }

  glyphsOf(text: string): ShapedGlyph[] {
    return this.#shaped ? this.face.shape(text) : this.face.glyphsOf(text);
  }

  glyph(id: number): Glyph {
    return this.#glyphs.getOrInsertComputed(id, () => this.face.rasterise(id, this.#how));
  }

  advanceOf({ id, text, advance }: ShapedGlyph): number {
    const natural =
      advance === undefined ? this.glyph(id).advance * this.columnWidth : advance * this.#how.size * this.#how.stretch;
    const spaced = (text === ' ' ? natural * this.#spaceScale : natural) + this.#tracking + this.#how.embolden;
    return this.rendering.wholePixels ? Math.round(spaced / OVERSAMPLING) * OVERSAMPLING : spaced;
  }
}

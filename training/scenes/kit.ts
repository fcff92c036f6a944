import { grow, type Box } from '../../src/core/geometry.js';
import { ICON_SIZE, type Assets, type Family } from '../assets/assets.js';
import type { FontKind } from '../assets/font-list.js';
import { TextRun, type Canvas, type Colour } from '../draw/canvas.js';
import { faceOf, pickFamily, pickRendering, TypeStyle, type Rendering } from '../draw/type-style.js';
import type { Random } from '../random.js';
import { Writer, type Language } from '../text/writer.js';
import { anyColour, mix, Theme } from './theme.js';

/** One pane's fonts, colours and words, and the small controls that panes are built of. */
export class Kit {
  readonly theme: Theme;
  readonly writer: Writer;
  readonly body: TypeStyle;
  readonly #family: Family;
  readonly #rendering: Rendering;
  readonly #size: number;

  constructor(
    readonly random: Random,
    readonly canvas: Canvas,
    private readonly assets: Assets,
    monospace: boolean,
    private readonly smallest: number,
  ) {
    const language = random.weighted<Language>([
      [74, 'english'],
      [22, 'european'],
      [2, 'cyrillicGreek'],
      [monospace ? 0 : 2, 'otherScripts'],
    ]);
    const bitmap = smallest <= 10 && random.chance(monospace ? 0.22 : 0.09);
    const kind: FontKind =
      language === 'otherScripts'
        ? 'foreign'
        : monospace
          ? bitmap
            ? 'bitmapMono'
            : 'mono'
          : bitmap
            ? 'bitmap'
            : 'text';
    this.theme = Theme.pick(random, monospace ? 0.7 : 0.3);
    this.writer = new Writer(random, assets.corpus, language);
    this.#family = pickFamily(random, assets.families, kind);
    this.#rendering = pickRendering(random);
    this.#size = random.weighted([
      [1, random.real(9, 11)],
      [10, random.real(11, 15)],
      [5, random.real(15, 21)],
      [2, random.real(21, 30)],
      [0.8, random.real(30, 48)],
    ]);
    this.body = this.style(1, 0.85);
  }

  /** The pane's font at another size, and perhaps in another weight. */
  style(scale: number, plainShare: number = 0.5): TypeStyle {
    const { random } = this;
    const faces = this.#family.files.map(faceOf);
    const plain = faces.filter((face) => face.isPlain && !/light|semi|medium|wks?l|wksb|[356]00/i.test(face.path));
    const others = faces.filter((face) => !/italic/i.test(face.path) || random.chance(0.35));
    const face = random.pick(plain.length > 0 && random.chance(plainShare) ? plain : others);
    const size = Math.max(this.smallest, this.#size * scale);
    const style = new TypeStyle(
      random,
      face,
      this.#family.kind,
      this.#rendering.hinting === 'unhinted' ? size : Math.round(size),
      this.#rendering,
    );
    return style.capHeight >= 6 ? style : this.style(scale * 1.1, plainShare);
  }

  /** Whole pixels, from a range given in ems of the body text. */
  ems(low: number, high: number = low): number {
    return Math.round(this.body.em * this.random.real(low, high));
  }

  /** Draws text centred on a row, sometimes underlined or with a caret, and returns its width. */
  label(text: string | TextRun, x: number, middle: number, colour: Colour, style: TypeStyle = this.body): number {
    const { random, canvas } = this;
    const run = typeof text === 'string' ? new TextRun(style, text) : text;
    const { capHeight, em } = run.style;
    const baseline = Math.round(middle + capHeight / 2);
    const stroke = Math.max(1, Math.round(em / 16));
    canvas.text(run, x, baseline, colour);
    if (random.chance(0.04))
      canvas.fill(
        { x, y: baseline + random.int(1, 2) * stroke, width: random.chance(0.8) ? run.width : em >> 1, height: stroke },
        colour,
      );
    if (random.chance(0.04)) {
      const height = Math.round(em * random.real(1.15, 1.4));
      canvas.fill(
        {
          x: random.pick([x - 1, x, x + run.width, x + run.width]),
          y: Math.round(middle - height / 2) + 1,
          width: stroke,
          height,
        },
        this.theme.text,
      );
    }
    return run.width;
  }

  icon(x: number, middle: number, size: number, theme: Theme = this.theme): void {
    const { random, canvas } = this;
    const box = { x, y: Math.round(middle - size / 2), width: size, height: size };
    const bytes = 4 * ICON_SIZE ** 2;
    const start = bytes * random.int(0, this.assets.icons.length / bytes - 1);
    if (random.chance(0.05))
      canvas.rounded(grow(box, -Math.round(size * random.real(0.1, 0.25))), size, theme.readable());
    else canvas.icon(this.assets.icons.subarray(start, start + bytes), box, theme.ink());
  }

  avatar(x: number, middle: number, size: number): void {
    const { random, canvas } = this;
    const box = { x, y: Math.round(middle - size / 2), width: size, height: size };
    const theme = new Theme(random, anyColour(random));
    canvas.rounded(box, random.pick([size, size, size, 4]), theme.background);
    const initials = new TextRun(
      this.body,
      this.writer
        .name()
        .replace(/[^A-Z]/g, '')
        .slice(0, 2),
    );
    if (random.chance(0.3) && initials.width < 0.75 * size)
      this.label(initials, x + ((size - initials.width) >> 1), middle, theme.text);
    else this.smudges(grow(box, -Math.round(size / 7)), random.int(1, 7));
  }

  /** Soft and hard patches of colour: a photograph, as far as the finder can tell. */
  smudges(box: Box, count: number): void {
    const { random, canvas } = this;
    for (let index = 0; index < count; index++) {
      const extent = Math.min(box.width, box.height, random.pick([12, 30, 90]));
      const [width, height] = [random.int(3, extent), random.int(3, extent)];
      const patch = {
        x: box.x + random.int(0, box.width - width),
        y: box.y + random.int(0, box.height - height),
        width,
        height,
      };
      const [hardness, shear, grain] = [random.pick([1, 3, 12]), random.real(-0.6, 0.6), random.pick([0, 0, 0.5])];
      canvas.paint(patch, mix(anyColour(random), this.theme.background, random.next() / 2), (x, y) => {
        const v = (2 * y + 1) / height - 1;
        const u = (2 * x + 1) / width - 1 + shear * v;
        return Math.min(1, hardness * (1 - u * u - v * v)) * (1 - grain * random.next());
      });
    }
  }

  /** Draws a button, pill or field around `box`, and returns the theme inside it. */
  frame(box: Box): Theme {
    const { random, canvas, theme } = this;
    const radius = random.pick([0, 0, 2, 4, 6, box.height]);
    const inner = random.weighted([
      [4, theme],
      [3, theme.tinted()],
      [2, theme.inverted()],
    ]);
    if (inner !== theme) canvas.rounded(box, radius, inner.background);
    if (inner === theme || random.chance(0.3))
      canvas.rounded(box, radius, random.pick([theme.border, theme.muted, theme.accent]), random.pick([1, 1, 1, 2]));
    return inner;
  }
}

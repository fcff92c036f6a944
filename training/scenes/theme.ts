import type { Colour } from '../draw/canvas.js';
import type { Random } from '../random.js';

const grey = (level: number): Colour => [level, level, level];
const brightness = ([red, green, blue]: Colour): number => (red + 2 * green + blue) / 4;

export const mix = (from: Colour, to: Colour, share: number): Colour => [
  from[0] + (to[0] - from[0]) * share,
  from[1] + (to[1] - from[1]) * share,
  from[2] + (to[2] - from[2]) * share,
];

export const anyColour = (random: Random): Colour => [random.int(0, 255), random.int(0, 255), random.int(0, 255)];

/** A background and the colours that can be read on it. */
export class Theme {
  readonly text: Colour;
  readonly muted: Colour;
  readonly accent: Colour;
  readonly border: Colour;

  constructor(
    private readonly random: Random,
    readonly background: Colour,
  ) {
    const strongest = grey(brightness(background) > 135 ? 0 : 255);
    this.text = mix(background, strongest, random.real(0.75, 1));
    this.muted = mix(background, strongest, random.real(0.3, 0.7));
    this.accent = this.readable();
    this.border = mix(background, strongest, random.pick([0.06, 0.1, 0.15, 0.2, 0.3, 0.5, 1]));
  }

  static pick(random: Random, darkShare: number): Theme {
    const dark = random.chance(darkShare);
    const plain = grey(dark ? random.int(0, 55) : random.pick([255, 255, random.int(225, 255)]));
    return new Theme(
      random,
      mix(
        plain,
        anyColour(random),
        random.weighted([
          [7, 0],
          [2, 0.12],
          [1, 0.9],
        ]),
      ),
    );
  }

  readable(): Colour {
    for (;;) {
      const colour = anyColour(this.random);
      if (Math.abs(brightness(colour) - brightness(this.background)) >= 65) return colour;
    }
  }

  ink(): Colour {
    return this.random.weighted([
      [6, this.text],
      [2.5, this.muted],
      [1.5, this.accent],
    ]);
  }

  /** For a bubble, a stripe or a hovered row. */
  tinted(): Theme {
    return new Theme(
      this.random,
      mix(this.background, this.random.pick([this.text, this.accent]), this.random.real(0.03, 0.2)),
    );
  }

  /** For a selection or a filled button. */
  inverted(): Theme {
    return new Theme(this.random, this.accent);
  }
}

import sharp, { type Sharp } from 'sharp';
import type { Frame } from '../../src/core/frame.js';
import { boundsOf, grow, type Box } from '../../src/core/geometry.js';
import type { Assets } from '../assets/assets.js';
import { Canvas } from '../draw/canvas.js';
import { Random } from '../random.js';
import type { LabelledScreen } from '../truth.js';
import { Kit } from './kit.js';
import { document, list, picture, table, terminal, toolbar, type Pane } from './panes.js';
import { anyColour } from './theme.js';

export const SCENE_SIZE = { width: 1024, height: 640 };

/** A made-up screen as it was drawn. No font on it is smaller than `smallest` pixels. */
export function drawScene(random: Random, assets: Assets, smallest: number = 9): LabelledScreen {
  const canvas = new Canvas(SCENE_SIZE.width, SCENE_SIZE.height);
  for (const box of tile(random, boundsOf(canvas), 3)) {
    const pane = random.weighted<Pane>([
      [4, document],
      [4, list],
      [4.5, table],
      [4.5, terminal],
      [4, toolbar],
      [0.7, picture],
    ]);
    const kit = new Kit(random, canvas, assets, pane === terminal || random.chance(0.03), smallest);
    canvas.clipped(box, () => {
      canvas.fill(box, kit.theme.background);
      if (random.chance(0.1)) {
        const [across, down] = [random.real(0, 0.02), random.real(0, 0.03)];
        canvas.paint(box, anyColour(random), (x, y) => 0.09 * (1 + Math.sin(x * across + 2 * Math.sin(y * down))));
      }
      const content = grow(box, -random.pick([2, 6, 10, 16]), -random.pick([0, 2, 4]));
      canvas.clipped(content, () => pane(kit, content));
    });
  }
  return canvas.finish();
}

function tile(random: Random, box: Box, depth: number): Box[] {
  if (depth === 0 || (depth === 1 && random.chance(0.5))) return [box];
  const sideBySide = box.width > box.height * random.real(1.2, 3);
  const cut = Math.round((sideBySide ? box.width : box.height) * random.real(0.3, 0.7));
  const halves = sideBySide
    ? [
        { ...box, width: cut },
        { ...box, x: box.x + cut, width: box.width - cut },
      ]
    : [
        { ...box, height: cut },
        { ...box, y: box.y + cut, height: box.height - cut },
      ];
  return halves.flatMap((half) => tile(random, half, depth - 1));
}

/** A scene as it might reach us: perhaps rescaled, perhaps through a lossy codec. */
export async function degradedScene(seed: number, assets: Assets): Promise<LabelledScreen> {
  const random = Random.forSeed(seed);
  const scale = random.weighted([
    [7, 1],
    [2.8, random.real(0.5, 0.98)],
    [0.6, random.real(1.05, 1.6)],
  ]);
  const { frame, letters } = drawScene(random, assets, Math.max(9, random.pick([6.8, 8, 8.5]) / scale));
  const [width, height] = [Math.round(frame.width * scale), Math.round(frame.height * scale)];
  const resized = imageOf(frame).resize(width, height, {
    fit: 'fill',
    kernel: random.pick(['linear', 'cubic', 'lanczos3', 'mitchell']),
  });
  const encode = random.weighted<((image: Sharp) => Sharp) | undefined>([
    [5.5, undefined],
    [2.7, (image) => image.jpeg({ quality: random.int(45, 92), optimiseCoding: false })],
    // WebP's transform and prediction are close kin to those of an H.264 key frame.
    [1.8, (image) => image.webp({ quality: random.int(20, 85), effort: 0 })],
  ]);
  const image = encode ? sharp(await encode(resized).toBuffer()) : resized;
  const [across, down] = [width / frame.width, height / frame.height];
  return {
    frame: { width, height, pixels: await image.ensureAlpha().raw().toBuffer() },
    letters: letters.map((letter) => ({
      ...letter,
      left: letter.left * across,
      right: letter.right * across,
      baseline: letter.baseline * down,
      capHeight: letter.capHeight * down,
    })),
  };
}

const imageOf = ({ width, height, pixels }: Frame): Sharp =>
  sharp(pixels, { raw: { width, height, channels: 4 } }).removeAlpha();

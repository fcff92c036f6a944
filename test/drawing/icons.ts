import { readdirSync, readFileSync } from 'node:fs';
import sharp from 'sharp';
import type { Frame } from '../../src/core/frame.js';
import type { Box } from '../../src/core/geometry.js';
import { packageFile } from '../../src/core/package-file.js';

export interface Theme {
  readonly ink: string;
  readonly background: string;
}

export const THEMES = {
  light: { ink: '#424242', background: '#f5f5f5' },
  dark: { ink: '#d6d6d6', background: '#292929' },
  accent: { ink: '#5b5fc7', background: '#ebebeb' },
} satisfies Record<string, Theme>;

export interface Icon {
  readonly name: string;
  /** Pixels at 100%. */
  readonly size: number;
  /** SVG that fills a square of `size` at the origin. */
  draw(theme: Theme): string;
}

/** As the package writes them: a path's data, or an element with React's names for its attributes. */
type Shape = string | [tag: string, attributes: Record<string, string> | null, ...children: Shape[]];

function svgOf(shape: Shape): string {
  if (typeof shape === 'string') return `<path d="${shape}"/>`;
  const [tag, attributes, ...children] = shape;
  const written = Object.entries(attributes ?? {}).map(
    ([name, value]) =>
      `${name.replace(/(?<=^(stop|fill|clip))[A-Z]/, (letter) => `-${letter.toLowerCase()}`)}="${value}"`,
  );
  return `<${tag} ${written.join(' ')}>${children.map(svgOf).join('')}</${tag}>`;
}

/** Microsoft's icons for Teams and Outlook in one size and style. They are in the order of their names, so look-alikes are neighbours. */
export function fluentIcons(size: number, style: 'Regular' | 'Filled' | 'Color'): Icon[] {
  const folder = packageFile('node_modules/@fluentui/react-icons/lib/sizedIcons');
  const definition = new RegExp(`createFluentIcon\\('(\\w+)${size}${style}', "${size}", (\\[.*\\])`, 'g');
  const found = readdirSync(folder)
    .filter((name) => name.endsWith('.js'))
    .flatMap((name) => [...readFileSync(`${folder}/${name}`, 'utf8').matchAll(definition)]);
  return found
    .map(([, name, paths]) => ({
      name,
      size,
      draw: ({ ink }: Theme) => `<g fill="${ink}">${(JSON.parse(paths) as Shape[]).map(svgOf).join('')}</g>`,
    }))
    .sort((a, b) => a.name.localeCompare(b.name, 'en'));
}

/** Icons in rows, an icon's width apart, with the cell that each stands in. */
export async function iconSheet(
  icons: readonly Icon[],
  scale: number,
  theme: Theme,
  { width, height } = { width: 1920, height: 1080 },
): Promise<{ frame: Frame; cells: Box[] }> {
  const { size } = icons[0];
  const pitch = Math.round(2 * size * scale);
  const columns = Math.floor(width / pitch);
  const cells = icons.map((_, index) => ({
    x: (index % columns) * pitch,
    y: Math.floor(index / columns) * pitch,
    width: pitch,
    height: pitch,
  }));
  const drawn = icons.map((icon, index) => {
    const [x, y] = [cells[index].x + pitch / 4, cells[index].y + pitch / 4];
    return `<g transform="translate(${x} ${y}) scale(${scale})">${icon.draw(theme)}</g>`;
  });
  const svg = `<svg xmlns="http://www.w3.org/2000/svg" width="${width}" height="${height}"><rect width="100%" height="100%" fill="${theme.background}"/>${drawn.join('')}</svg>`;
  const pixels = new Uint8Array(await sharp(Buffer.from(svg)).ensureAlpha().raw().toBuffer());
  return { frame: { width, height, pixels }, cells };
}

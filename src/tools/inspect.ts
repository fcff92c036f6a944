import { z } from 'zod';
import { PanewrightError } from '../core/errors.js';
import { grow } from '../core/geometry.js';
import type { Block, Screen } from '../layout/screen.js';
import { look } from '../layout/view.js';
import { requireFree, writeOut } from './cli/out-file.js';
import { counted } from './reply.js';
import { Sketch, type Colour } from './sketch.js';
import { defineTool, windowArg } from './tool.js';

const GREEN: Colour = [0, 170, 60];
const RED: Colour = [230, 30, 30];
const BLUE: Colour = [0, 90, 255];
const ORANGE: Colour = [230, 120, 0];
const TEAL: Colour = [0, 150, 160];
const MAGENTA: Colour = [200, 0, 120];

const blocksOf = ({ panes }: Screen): Block[] => panes.flatMap(({ blocks }) => blocks);

/** Each stage draws itself and says what it drew. */
const STAGES = {
  lines(sketch: Sketch, screen: Screen): string {
    const lines = blocksOf(screen).flatMap(({ rows }) => rows.flat());
    for (const { box } of lines) sketch.outline(grow(box, 1), GREEN);
    const doubtful = lines.flatMap(({ words }) => words).filter(({ uncertain }) => uncertain);
    for (const { box } of doubtful) sketch.outline(grow(box, 1), RED);
    return `${counted(lines.length, 'line')} in green, ${counted(doubtful.length, 'doubtful word')} in red`;
  },
  panes(sketch: Sketch, { panes }: Screen): string {
    panes.forEach(({ box }, index) => {
      sketch.outline(box, BLUE, 2);
      sketch.label({ x: box.x, y: box.y + box.height }, index + 1, BLUE);
    });
    return `${counted(panes.length, 'pane')} in blue`;
  },
  order(sketch: Sketch, screen: Screen): string {
    const blocks = blocksOf(screen);
    blocks.forEach(({ kind, box }, index) => {
      const colour = kind === 'table' ? TEAL : ORANGE;
      sketch.outline(grow(box, 3), colour, kind === 'table' ? 2 : 1);
      sketch.label(grow(box, 3), index + 1, colour);
    });
    return `${counted(blocks.length, 'block')} numbered in reading order, text in orange and tables in teal`;
  },
  refs(sketch: Sketch, { elements }: Screen): string {
    const shapes = elements.filter(({ role }) => role === 'icon' || role === 'box');
    shapes.forEach(({ box }, index) => {
      sketch.outline(box, MAGENTA);
      sketch.label(box, index + 1, MAGENTA);
    });
    return `${counted(shapes.length, 'icon or box', 'icons and boxes')} in magenta`;
  },
};
const STAGE_NAMES = Object.keys(STAGES) as (keyof typeof STAGES)[];

/** Reading a page of frames takes longer than a call usually may. */
const PAGE_MS = 1_800_000;

type Inspection = { readonly legend: readonly string[] } & ({ readonly png: string } | { readonly html: string });

/** For a person at the command line; it is not in the catalogue, so no agent pays for its description. */
export const inspect = defineTool({
  name: 'inspect',
  description: 'Show how a window or a recording is read: as a page to explore, or drawn onto a picture.',
  effect: 'observes',
  args: z.strictObject({
    out: z.string().min(1).describe('the file to write: a page if it ends in .html, or else a PNG'),
    force: z.boolean().optional().describe('overwrite that file'),
    stage: z.enum(STAGE_NAMES).optional().describe('in a picture, draw only this stage'),
    from: z.int().min(1).optional().describe("on a page, begin at this entry of the recording's timeline"),
    window: windowArg,
  }),
  extraMs: ({ out }) => (isPage(out) ? PAGE_MS : 0),

  async run(session, { stage, from, window, ...file }, signal): Promise<Inspection> {
    if ((isPage(file.out) ? stage : from) !== undefined)
      throw new PanewrightError('bad_argument', '--stage is for a picture, and --from for a page.', 'Leave it out.');
    requireFree(file);
    session.warmUp();
    if (isPage(file.out)) {
      const { inspectPage } = await import('./inspector/inspect-page.js');
      const { legend, html } = await inspectPage(session, { window, from }, signal);
      // It holds all that a recording does, and so is as private.
      await writeOut(html, file, 0o600);
      return { legend, html: file.out };
    }
    const { frame, screen } = await look(await session.view(window, signal));
    const sketch = new Sketch(frame);
    const legend = (stage ? [stage] : STAGE_NAMES).map((name) => `${name}: ${STAGES[name](sketch, screen)}`);
    await writeOut(await (await import('../capture/image-file.js')).encodePng(sketch), file);
    return { legend, png: file.out };
  },

  reply: ({ legend }) => ({ summary: legend.join('\n') }),
});

const isPage = (path: string): boolean => /\.html?$/i.test(path);

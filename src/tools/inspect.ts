import { z } from 'zod';
import { grow } from '../core/geometry.js';
import type { Block, Screen } from '../layout/screen.js';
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

/** For a person at the command line; it is not in the catalogue, so no agent pays for its description. */
export const inspect = defineTool({
  name: 'inspect',
  description: 'Draw each stage of reading a window onto a full-size picture of it.',
  effect: 'observes',
  args: z.strictObject({ stage: z.enum(STAGE_NAMES).optional().describe('draw only this stage'), window: windowArg }),
  verb: { writesPng: true },

  async run(session, { stage, window }, signal): Promise<{ legend: string[]; png: Uint8Array }> {
    session.warmUp();
    const view = await session.view(window, signal);
    const frame = await view.capture();
    const screen = await view.read(frame);
    const sketch = new Sketch(frame);
    const legend = (stage ? [stage] : STAGE_NAMES).map((name) => `${name}: ${STAGES[name](sketch, screen)}`);
    return { legend, png: await (await import('../capture/image-file.js')).encodePng(sketch) };
  },

  reply: ({ legend, png }) => ({ summary: legend.join('\n'), png }),
});

/** The kinds of pane that a screen is tiled with. Each fills its box, and may run past its edges. */
import { bottom, right, type Box } from '../../src/core/geometry.js';
import { TextRun } from '../draw/canvas.js';
import type { Kit } from './kit.js';
import { anyColour } from './theme.js';

export type Pane = (kit: Kit, box: Box) => void;

export const document: Pane = (kit, box) => {
  const { random, canvas, writer, body } = kit;
  const [emphasis, heading] = [kit.style(1, 0), kit.style(random.real(1.1, 2), 0.3)];
  const pitch = kit.ems(1.12, 1.6);
  for (let y = box.y + kit.ems(-0.5, 1); y < bottom(box); y += kit.ems(0.2, 1.2)) {
    const x = box.x + kit.ems(0.3, 3);
    if (random.chance(0.3)) {
      kit.label(writer.label(), x, y + 0.7 * heading.em, kit.theme.ink(), heading);
      y += Math.round(1.4 * heading.em);
    }
    const rows = random.int(1, 5);
    const theme = random.chance(0.25)
      ? kit.frame({ x: x - kit.ems(0.7), y, width: box.width, height: rows * pitch + kit.ems(0.8) })
      : kit.theme;
    const bullet = random.weighted([
      [12, ''],
      [1, '• '],
      [1, `${random.int(1, 12)}. `],
    ]);
    const ink = theme.ink();
    for (let row = 0; row < rows; row++, y += pitch) {
      const middle = y + pitch / 2 + kit.ems(0.4);
      let pen = x + kit.label(`${bullet}${writer.sentence()} `, x, middle, ink);
      if (random.chance(0.1)) kit.icon(pen, middle, kit.ems(1.2), theme);
      else if (random.chance(0.6)) {
        pen += kit.label(`${writer.label()} `, pen, middle, theme.ink(), random.pick([body, emphasis]));
        canvas.text(new TextRun(body, writer.sentence()), pen, Math.round(middle + body.capHeight / 2), ink);
      }
    }
    y += kit.ems(0.8);
  }
};

export const list: Pane = (kit, box) => {
  const { random, canvas, writer, body } = kit;
  const [title, small] = [kit.style(random.real(1, 1.15)), kit.style(random.real(0.8, 1), 0.9)];
  const rows = random.pick([1, 1, 2, 3]);
  const pitch = kit.ems(1.2, 1.5);
  const height = rows * pitch + kit.ems(0, 1.2);
  const picture = Math.min(height, rows > 1 ? kit.ems(1.8, 2.8) : kit.ems(0.9, 1.6));
  const [pictures, gap, detail] = [random.pick([0, 1, 1, 1, 2]), kit.ems(0.2, 0.9), writer.column()];
  for (let y = box.y - kit.ems(0, 1); y < bottom(box); y += height) {
    const theme = random.weighted([
      [10, kit.theme],
      [1, kit.theme.tinted()],
      [1, kit.theme.inverted()],
    ]);
    if (theme !== kit.theme) canvas.rounded({ ...box, y, height }, 4, theme.background);
    if (random.chance(0.1)) canvas.fill({ x: box.x + 2, y, width: 3, height }, theme.accent);
    let x = box.x + kit.ems(0.5) + (rows === 1 ? random.int(0, 2) * body.em : 0);
    x = Math.round(x);
    for (let index = 0; index < pictures; index++, x += picture + gap) {
      if (rows > 1 && random.chance(0.7)) kit.avatar(x, y + height / 2, picture);
      else kit.icon(x, y + height / 2, picture, theme);
    }
    for (let row = 0; row < rows; row++) {
      const middle = y + (height - (rows - 1) * pitch) / 2 + row * pitch;
      const value = new TextRun(small, random.chance(0.6 / (row + 1)) ? detail() : '');
      const valueX = right(box) - value.width - kit.ems(0.6);
      const text = row === 0 ? random.pick([writer.name(), writer.label(), writer.label()]) : writer.sentence();
      canvas.clipped({ ...box, width: valueX - box.x - kit.ems(0.6) }, () =>
        kit.label(text, x, middle, theme.ink(), row === 0 ? random.pick([body, title]) : small),
      );
      if (valueX > x) kit.label(value, valueX, middle, theme.ink());
    }
  }
};

export const table: Pane = (kit, box) => {
  const { random, canvas, writer, body } = kit;
  const header = kit.style(1, 0.3);
  const [height, padding] = [kit.ems(1.2, 2.2), Math.max(2, kit.ems(0.1, 0.7))];
  const [ruledAcross, ruledDown, stripe] = [
    random.chance(0.65),
    random.chance(0.55),
    random.chance(0.35) ? kit.theme.tinted() : kit.theme,
  ];
  const columns = [];
  for (let x = box.x, width: number; x < right(box); x += width) {
    const value = writer.column();
    width = Math.max(...random.times(4, 4, () => new TextRun(body, value()).width)) + 2 * padding + kit.ems(0, 3);
    columns.push({
      x,
      width,
      value,
      alignment: random.pick([0, 0, 1, 1, 0.5]),
      filled: random.pick([1, 1, 0.5]),
      hasIcon: random.chance(0.08),
    });
  }
  for (let y = box.y, row = 0; y < bottom(box); y += height, row++) {
    const theme = random.chance(0.07) ? kit.theme.inverted() : row % 2 === 0 ? stripe : kit.theme;
    canvas.fill({ ...box, y, height }, theme.background);
    if (ruledAcross) canvas.fill({ ...box, y, height: 1 }, kit.theme.border);
    for (const { x, width, value, alignment, filled, hasIcon } of columns) {
      if (ruledDown) canvas.fill({ x, y, width: 1, height }, kit.theme.border);
      if (!random.chance(filled)) continue;
      const run = row === 0 ? new TextRun(header, writer.label()) : new TextRun(body, value());
      const indent = hasIcon ? kit.ems(1.5) : 0;
      if (hasIcon) kit.icon(x + padding, y + height / 2, kit.ems(1.2), theme);
      const slack = Math.max(0, width - 2 * padding - indent - run.width);
      canvas.clipped({ x, y, width: width - padding, height }, () =>
        kit.label(
          run,
          x + padding + indent + Math.round(slack * alignment),
          y + height / 2,
          random.chance(0.85) ? theme.text : theme.ink(),
        ),
      );
    }
  }
};

export const terminal: Pane = (kit, box) => {
  const { random, canvas, writer, body, theme } = kit;
  const pitch = Math.max(body.capHeight + 3, kit.ems(1.02, 1.4));
  const cell = new TextRun(body, 'M').width;
  const colours = random.times(4, 4, () => theme.readable());
  const colourful = random.pick([0, 0.15, 0.5]);
  for (
    let baseline = box.y + kit.ems(0.5, 1.5);
    baseline < bottom(box) + pitch;
    baseline += pitch * random.pick([1, 1, 1, 1, 1, 1, 2])
  ) {
    const line = writer.terminalLine();
    const top = baseline - ((pitch + body.capHeight) >> 1);
    let x = box.x + 3 + cell * random.pick([0, 0, 0, 0, 2, 6]);
    let joined = false;
    for (const part of random.chance(colourful) ? line.split(/(?<=[ :>])/) : [line]) {
      const run = new TextRun(body, part);
      const highlight = random.chance(0.03) ? theme.inverted() : undefined;
      if (highlight) canvas.fill({ x, y: top, width: run.width, height: pitch }, highlight.background);
      canvas.text(
        run,
        x,
        baseline,
        highlight?.text ?? (random.chance(colourful + 0.1) ? random.pick([...colours, theme.muted]) : theme.text),
        joined,
      );
      x += run.width;
      joined = !part.endsWith(' ');
    }
    if (random.chance(0.06))
      canvas.fill(
        { x: x + random.pick([0, cell]), y: top, width: random.pick([1, 2, cell]), height: pitch },
        theme.text,
      );
  }
};

export const toolbar: Pane = (kit, box) => {
  const { random, canvas, writer } = kit;
  const styles = [kit.body, kit.body, kit.style(random.real(0.8, 1.1))];
  for (let y = box.y + kit.ems(0.2), height: number; y < bottom(box); y += height + kit.ems(0.2, 1)) {
    const [stacked, framed, iconShare] = [random.chance(0.2), random.pick([0, 0, 0.3, 1]), random.pick([0, 0.6, 1])];
    const [iconSize, gap, spacing, style] = [
      kit.ems(1, stacked ? 2.6 : 1.6),
      kit.ems(0.25, 0.7),
      kit.ems(0.5, 2.2),
      random.pick(styles),
    ];
    height = kit.ems(1.45, 2.6) + (stacked ? iconSize : 0);
    for (let x = box.x + kit.ems(0.3, 1), width: number; x < right(box); x += width + spacing) {
      const run = new TextRun(
        style,
        random.weighted([
          [12, writer.label()],
          [2, writer.column()()],
          [4 * iconShare, ''],
        ]),
      );
      const hasIcon = !stacked && (run.width === 0 || random.chance(iconShare));
      const [hasArrow, padding] = [!stacked && random.chance(0.15), random.chance(framed) ? kit.ems(0.3, 1) : 0];
      const indent = hasIcon ? iconSize + gap : 0;
      width = Math.max(stacked ? iconSize : 0, indent + run.width + (hasArrow ? gap + kit.ems(0.9) : 0)) + 2 * padding;
      const theme = padding > 0 ? kit.frame({ x, y, width, height }) : kit.theme;
      const middle = y + (height + (stacked ? iconSize : 0)) / 2;
      if (stacked) kit.icon(x + ((width - iconSize) >> 1), y + iconSize / 2 + 2, iconSize, theme);
      if (hasIcon) kit.icon(x + padding, middle, iconSize, theme);
      kit.label(run, x + padding + indent, middle, theme.ink());
      if (hasArrow) kit.icon(x + padding + indent + run.width + gap, middle, kit.ems(0.9), theme);
      if (random.chance(0.1)) canvas.fill({ x: x + width + (spacing >> 1), y, width: 1, height }, theme.border);
    }
  }
};

export const picture: Pane = (kit, box) => {
  const { random, canvas } = kit;
  if (random.chance(0.6))
    return kit.smudges(box, Math.round((box.width * box.height) / random.pick([300, 1000, 4000])));
  const width = random.int(3, 14);
  const colours = random.times(1, 4, () => anyColour(random));
  for (let foot = box.y + 60; foot < bottom(box); foot += 80) {
    for (let x = box.x; x < right(box); x += width + random.pick([1, 2, width, 30])) {
      const height = random.int(4, 60);
      canvas.fill({ x, y: foot - height, width, height }, random.pick(colours));
    }
  }
};

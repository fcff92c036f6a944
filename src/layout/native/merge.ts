/** Controls take the place of their own pixels, so that OCR reads only what they leave blank. */
import type { Control } from '../../core/control.js';
import { brightness, packedPixels, type Frame } from '../../core/frame.js';
import {
  bottom,
  boundsOf,
  boxFromEdges,
  centre,
  containsPoint,
  grow,
  intersection,
  right,
  type Box,
} from '../../core/geometry.js';
import type { Line, Reading, Word } from '../../ocr/reading.js';
import { colourIn, greyOf } from '../colours.js';
import { lineOf } from '../lines.js';
import { COMMANDS, shownText, type Native } from './tree.js';

/** Pixels at a control's edge that hold its border. */
const BORDER = 3;
/** Grey levels. */
const FAINTEST_INK = 48;

/** With `readsEveryWord`, only those that must not be read. */
export function replacedIn({ speaking, passwords }: Native, readsEveryWord: boolean): Control[] {
  const told = readsEveryWord ? [] : speaking.filter(({ role }) => !COMMANDS.includes(role));
  return [...new Set([...told, ...passwords])];
}

/** The frame with each control's box in its own background colour. */
export function paintedOver(frame: Frame, controls: readonly Control[]): Frame {
  if (controls.length === 0) return frame;
  const painted = { ...frame, pixels: new Uint8Array(frame.pixels) };
  const pixels = packedPixels(painted);
  for (const control of controls) {
    const box = intersection(control.box, boundsOf(frame));
    if (!box) continue;
    const [colour] = new Uint32Array(Uint8Array.of(...colourIn(frame, box), 255).buffer);
    for (let y = box.y; y < bottom(box); y++)
      pixels.fill(colour, y * frame.width + box.x, y * frame.width + right(box));
  }
  return painted;
}

/** The reading of a frame that was painted over, with the controls' own text in their places. */
export function withControls(reading: Reading, frame: Frame, controls: readonly Control[]): Reading {
  if (controls.length === 0) return reading;
  const isFree = (box: Box): boolean => !controls.some((control) => containsPoint(control.box, centre(box)));
  const spoken = controls.flatMap((control): Line[] => {
    const [box, text] = [intersection(control.box, boundsOf(frame)), shownText(control)];
    const words = box && containsPoint(box, centre(control.box)) ? wordsOver(text, inkedPartOf(frame, box)) : [];
    return words.length > 0 ? [lineOf(words, 1)] : [];
  });
  return {
    lines: [...reading.lines.filter(({ box }) => isFree(box)), ...spoken].sort((a, b) => a.box.y - b.box.y),
    marks: reading.marks.filter(isFree),
  };
}

/** Each word gets its share of the box. */
export function wordsOver(text: string, box: Box): Word[] {
  const xAt = (index: number): number => box.x + Math.round((box.width * index) / text.length);
  return [...text.matchAll(/\S+/g)].map(({ 0: word, index }) => ({
    text: word,
    box: { ...box, x: xAt(index), width: Math.max(1, xAt(index + word.length) - xAt(index)) },
    uncertain: false,
  }));
}

/** A label's box is often far wider than its text. */
function inkedPartOf(frame: Frame, box: Box): Box {
  const [pixels, background] = [packedPixels(frame), greyOf(colourIn(frame, box))];
  const inside = grow(box, -BORDER);
  let [left, top, end, foot] = [Infinity, Infinity, 0, 0];
  for (let y = inside.y; y < bottom(inside); y++) {
    for (let x = inside.x; x < right(inside); x++) {
      if (Math.abs(brightness(pixels[y * frame.width + x]) - background) < FAINTEST_INK) continue;
      [left, top, end, foot] = [Math.min(left, x), Math.min(top, y), Math.max(end, x + 1), y + 1];
    }
  }
  return end > left ? boxFromEdges(left, top, end, foot) : box;
}

import { cropFrame, type Frame } from '../core/frame.js';
import { boxFromEdges } from '../core/geometry.js';
import { isBlank } from './window-state.js';

/**
 * A program that is unaware of DPI may print at its own size, `stretch` times too small, in the top left corner of a
 * black frame. This enlarges such a picture as Windows does on screen, so that its coordinates are the desktop's.
 */
export async function fillPadding(frame: Frame, stretch: number): Promise<Frame> {
  const { width, height } = frame;
  const drawn = { width: Math.round(width / stretch), height: Math.round(height / stretch) };
  // One pixel is left out of the padding, since Windows may round the other way.
  const padding = [boxFromEdges(drawn.width + 1, 0, width, height), boxFromEdges(0, drawn.height + 1, width, height)];
  if (!padding.every((box) => box.width > 0 && box.height > 0 && isBlack(cropFrame(frame, box)))) return frame;
  const { default: sharp } = await import('sharp');
  const pixels = await sharp(frame.pixels, { raw: { width, height, channels: 4 } })
    .extract({ left: 0, top: 0, ...drawn })
    .resize(width, height, { fit: 'fill' })
    .toBuffer();
  return { width, height, pixels };
}

function isBlack(frame: Frame): boolean {
  return frame.pixels.subarray(0, 3).every((level) => level === 0) && isBlank(frame);
}

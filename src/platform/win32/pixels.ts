import { area, type Size } from '../../core/geometry.js';
import * as api from './api.js';

const PW_CLIENTONLY = 1;
/** Without this flag, whatever is drawn through the GPU prints black. */
const PW_RENDERFULLCONTENT = 2;
const DIB_RGB_COLORS = 0;
const SRCCOPY = 0xcc0020;

export type Part = 'client' | 'whole';

/** BGRA, top row first; black where the call failed. Blocks for as long as the window's program does. */
export function printWindow(window: number, part: Part, size: Size): Uint8Array {
  const flags = PW_RENDERFULLCONTENT | (part === 'client' ? PW_CLIENTONLY : 0);
  return drawOnBitmap(size, (target) => api.PrintWindow(window, target, flags));
}

/** The same from the window's own device context, which holds only what GDI drew. */
export function copyWindowDC(window: number, part: Part, size: Size): Uint8Array {
  if (!window) throw new Error('window 0 stands for the whole screen, which is never captured');
  return drawOnBitmap(size, (target) => {
    const source = part === 'client' ? api.GetDC(window) : api.GetWindowDC(window);
    api.BitBlt(target, 0, 0, size.width, size.height, source, 0, 0, SRCCOPY);
    api.ReleaseDC(window, source);
  });
}

function drawOnBitmap(size: Size, draw: (target: number) => unknown): Uint8Array {
  const pixels = new Uint8Array(area(size) * 4);
  const header = {
    biSize: api.sizeOf('BITMAPINFOHEADER'),
    biWidth: size.width,
    biHeight: -size.height,
    biPlanes: 1,
    biBitCount: 32,
    rest: [],
  };
  const bits: [bigint] = [0n];
  const target = api.CreateCompatibleDC(0);
  const bitmap = api.CreateDIBSection(target, header, DIB_RGB_COLORS, bits, 0, 0);
  try {
    if (!bitmap) throw new Error(`Windows made no bitmap of ${size.width}x${size.height}`);
    api.SelectObject(target, bitmap);
    draw(target);
    api.GdiFlush();
    api.RtlMoveMemory(pixels, bits[0], pixels.length);
    return pixels;
  } finally {
    // In this order: a bitmap cannot be deleted while a device context holds it.
    api.DeleteDC(target);
    api.DeleteObject(bitmap);
  }
}

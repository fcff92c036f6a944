import type { Box } from '../../core/geometry.js';
import * as api from './api.js';
import { readBox } from './windows.js';

const DPI_AWARENESS_CONTEXT_PER_MONITOR_AWARE = -3;
const MDT_EFFECTIVE_DPI = 0;
const MONITOR_DEFAULTTONEAREST = 2;
const MONITORINFOF_PRIMARY = 1;

/**
 * Makes this thread's coordinates physical pixels on every monitor; node.exe starts unaware of DPI.
 * Version 2 of the mode differs only for the caller's own windows, and needs a newer Windows.
 */
export function usePhysicalPixels(): void {
  if (!api.SetThreadDpiAwarenessContext(DPI_AWARENESS_CONTEXT_PER_MONITOR_AWARE)) {
    throw new Error(`Windows refused per-monitor DPI awareness (error ${api.GetLastError()})`);
  }
}

export function monitors(): { box: Box; primary: boolean; scale: number }[] {
  const handles: number[] = [];
  api.EnumDisplayMonitors(0, null, (monitor) => handles.push(monitor), 0);
  return handles.map((monitor) => {
    const info: api.MONITORINFO = { cbSize: api.sizeOf('MONITORINFO') };
    api.GetMonitorInfoW(monitor, info);
    return {
      box: readBox((rect) => Object.assign(rect, info.rcMonitor)),
      primary: ((info.dwFlags ?? 0) & MONITORINFOF_PRIMARY) !== 0,
      scale: dpiOf(monitor) / 96,
    };
  });
}

/** How much Windows enlarges a window whose program draws for another DPI than its monitor's. */
export function stretchOf(window: number): number {
  const drawnFor = api.GetDpiForWindow(window);
  return drawnFor ? dpiOf(api.MonitorFromWindow(window, MONITOR_DEFAULTTONEAREST)) / drawnFor : 1;
}

function dpiOf(monitor: number): number {
  const dpi: [number] = [96];
  return api.GetDpiForMonitor(monitor, MDT_EFFECTIVE_DPI, dpi, [0]) === 0 ? dpi[0] : 96;
}

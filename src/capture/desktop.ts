import type { ControlQuery, ControlTree } from '../core/control.js';
import type { Frame } from '../core/frame.js';
import type { Box } from '../core/geometry.js';

export const WINDOW_STATES = ['normal', 'minimized', 'hung', 'protected', 'closed', 'blank'] as const;
export type WindowState = (typeof WINDOW_STATES)[number];

export interface WindowInfo {
  /** Stays the same while the window lives. */
  readonly id: string;
  /** Untrusted text. */
  readonly title: string;
  /** The program's file name, such as `mstsc.exe` or `xfreerdp`. */
  readonly process: string;
  readonly pid: number | undefined;
  readonly className: string;
  /** The client area, in physical desktop pixels. */
  readonly box: Box;
  /** As far as it shows without a capture: `blank` is known only from the error that `capture` throws. */
  readonly state: WindowState;
  /** The remote-desktop client that draws this window, if it is one. */
  readonly client: string | undefined;
  /** For a dialog on Windows, the id of the window that it belongs to. */
  readonly owner?: string;
}

export interface Monitor {
  readonly box: Box;
  readonly primary: boolean;
  /** 1 is 96 DPI. */
  readonly scale: number;
}

/** Reads native controls. Gives nothing where a window has none to give, or what the query names has gone. */
export interface ControlReader {
  read(window: WindowInfo, query: ControlQuery, signal: AbortSignal): Promise<ControlTree | undefined>;
  close(): void;
}

/** A source of windows and their pixels: Win32, X11 or a replay. It applies no policy. */
export interface Desktop {
  readonly kind: 'win32' | 'x11' | 'replay';
  windows(signal: AbortSignal): Promise<WindowInfo[]>;
  monitors(signal: AbortSignal): Promise<Monitor[]>;
  /**
   * A fresh frame of the client area, with the window's own menus and pop-ups drawn in.
   * Any state but `normal` throws an error whose code is that state.
   */
  capture(window: WindowInfo, signal: AbortSignal): Promise<Frame>;
  /** Only where windows can have native controls. */
  readonly controls?: Pick<ControlReader, 'read'>;
  close(): Promise<void>;
}

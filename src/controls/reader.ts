import type { ControlReader } from '../capture/desktop.js';

export const openControlReader = (): ControlReader => ({
  read: () => Promise.resolve(undefined),
  close: () => undefined,
});

/** A click this soon after another, at the same place, counts with it. Windows and Chromium have it so by default. */
export const DOUBLE_CLICK_MS = 500;

/** What the networks take and give. Training imports these too, so the two cannot drift apart. */
import { UNKNOWN_SCRIPT } from '../reading.js';
import type { StripShape } from '../strip.js';

export const SHAPE: StripShape = { height: 20, capHeight: 11, baseline: 15 };

/** Strip columns for each step of a network, and for each of its outputs. */
export const STEP = 4;
export const COLUMNS_PER_OUTPUT = 2;

/**
 * Blank columns between strips that are packed side by side. The networks mask them after every layer and no layer
 * reaches further, so a strip reads the same whatever lies next to it.
 */
export const GAP = 8;

export const toWholeSteps = (columns: number): number => Math.ceil(columns / STEP) * STEP;

const ASCII = Array.from({ length: 95 }, (_, index) => String.fromCharCode(32 + index)).join('');
/** Accents are read apart from their letters, so that every letter profits from what is learnt of each. */
const ACCENTS = '\u0300\u0301\u0302\u0303\u0304\u0306\u0307\u0308\u030a\u030b\u030c\u0326\u0327\u0328';
const LETTERS = 'ßæÆøØœŒđĐðþÞłŁıħĦ';
const SYMBOLS = '€£¥¢₹₽₺—«»„•·°§©®±×÷µ¿¡²³½←→✓❯';

/** Output class 0 is the CTC blank; class n is `ALPHABET[n]`. */
export const ALPHABET = `\0${ASCII}${ACCENTS}${LETTERS}${SYMBOLS}${UNKNOWN_SCRIPT}`;

import { readFileSync } from 'node:fs';
import { gunzipSync } from 'node:zlib';
import { workPath } from '../work-folder.js';
import type { FontKind } from './font-list.js';

export interface Family {
  readonly kind: FontKind;
  readonly weight: number;
  readonly files: readonly string[];
}

export interface Corpus {
  /** Labels and messages of a real program's interface. */
  readonly interface: Record<'english' | 'european' | 'cyrillicGreek' | 'otherScripts', readonly string[]>;
  readonly prose: readonly string[];
  readonly code: readonly string[];
  readonly words: readonly string[];
  readonly names: readonly string[];
  /** Fills screens with characters that look alike, in codes where no context tells them apart. */
  readonly favoursLookalikes?: boolean;
}

/** Icons are squares of RGBA, one after another. Pure black stands for the text colour. */
export const ICON_SIZE = 48;

export interface Assets {
  readonly families: readonly Family[];
  readonly corpus: Corpus;
  readonly icons: Uint8Array;
}

export const assetPath = (...parts: string[]): string => workPath('assets', ...parts);

export function loadAssets(): Assets {
  return {
    families: JSON.parse(readFileSync(assetPath('families.json'), 'utf8')) as Family[],
    corpus: JSON.parse(readFileSync(assetPath('corpus.json'), 'utf8')) as Corpus,
    icons: gunzipSync(readFileSync(assetPath('icons.gz'))),
  };
}

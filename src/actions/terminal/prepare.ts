import { distance } from 'fastest-levenshtein';
import type { Frame } from '../../core/frame.js';
import { centre } from '../../core/geometry.js';
import type { Line } from '../../guard/command-line.js';
import { textIn } from '../../layout/field.js';
import type { View } from '../../layout/view.js';
import { notAtPrompt, ownPromptIn, type OwnPrompt } from './choose.js';
import type { Shell } from './shell.js';

/** The share of the setup line that OCR may misread. The shell checks it exactly. */
const MOST_MISREAD = 0.15;

/** The line that prepares a tab. No glyphs are known yet, so OCR reads its echo. */
export function setupLine({ frame: seen, textArea: box, blank }: OwnPrompt, { setup: text }: Shell, view: View): Line {
  const isErased = async (frame: Frame): Promise<boolean> =>
    ownPromptIn({ frame, screen: await view.read(frame) }, box) !== undefined;
  return {
    text,
    box,
    seen,
    isErased,
    ready: async (frame) => {
      if (await isErased(frame)) return centre(blank);
      throw notAtPrompt();
    },
    echoes: async (frame) => {
      const [wanted, shown] = [text, textIn(await view.read(frame), box)].map((each) => each.replace(/\s/g, ''));
      // A small terminal shows only the end of it.
      const length = Math.min(wanted.length, Math.max(shown.length, wanted.length >> 1));
      return distance(wanted.slice(-length), shown.slice(-length)) <= MOST_MISREAD * length;
    },
  };
}

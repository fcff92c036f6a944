import { DOUBT_MARK } from '../layout/text.js';
import { UNKNOWN_SCRIPT } from '../ocr/reading.js';

/** Explains the marks that `screenText` holds, and no others. */
export function doubtNotes(screenText: readonly string[]): string[] {
  const notes = [
    [DOUBT_MARK, `${DOUBT_MARK} follows a word that may be misread.`],
    [
      UNKNOWN_SCRIPT,
      `${UNKNOWN_SCRIPT} stands for a word in a script that no loaded engine knows; start Panewright with --lang, such as --lang rus.`,
    ],
  ];
  return notes.filter(([mark]) => screenText.some((line) => line.includes(mark))).map(([, note]) => note);
}

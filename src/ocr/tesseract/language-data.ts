import { createRequire } from 'node:module';
import { dirname } from 'node:path';
import { PanewrightError } from '../../core/errors.js';

/** The folder that holds a language's data. tesseract.js itself would wait for ever for data that is not there. */
export function languageFolder(language: string): string {
  if (!/^[a-z]{3}(_[a-z]+)*$/.test(language)) {
    throw new PanewrightError(
      'bad_argument',
      `${JSON.stringify(language)} is not a Tesseract language code.`,
      'Use a code such as rus, jpn or chi_sim.',
    );
  }
  const packageName = `@tesseract.js-data/${language}`;
  try {
    return dirname(createRequire(import.meta.url).resolve(`${packageName}/4.0.0_best_int/${language}.traineddata.gz`));
  } catch (cause) {
    throw new PanewrightError(
      'language_missing',
      `No OCR data is installed for the language ${language}.`,
      `Run "npm install ${packageName}" where Panewright is installed.`,
      { cause },
    );
  }
}

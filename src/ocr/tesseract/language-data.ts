import { existsSync } from 'node:fs';
import { createRequire } from 'node:module';
import { dirname, resolve } from 'node:path';
import { PanewrightError } from '../../core/errors.js';

/** The options that tell tesseract.js where a language's data is. Left to itself it would download and cache it. */
export interface LanguageData {
  readonly langPath: string;
  readonly gzip: boolean;
  readonly cacheMethod: 'none';
}

/** Looks for the language's npm package, then in the folder that `TESSDATA_PREFIX` names. */
export function findLanguageData(language: string): LanguageData {
  if (!/^[a-z]{3}(_[a-z]+)*$/.test(language)) {
    throw new PanewrightError(
      'bad_argument',
      `${JSON.stringify(language)} is not a Tesseract language code.`,
      'Use a code such as rus, jpn or chi_sim.',
    );
  }
  const packageName = `@tesseract.js-data/${language}`;
  const fileName = `${language}.traineddata`;
  const packaged = (createRequire(import.meta.url).resolve.paths(packageName) ?? []).map((modules) =>
    resolve(modules, packageName, '4.0.0_best_int', `${fileName}.gz`),
  );
  const { TESSDATA_PREFIX } = process.env;
  const file = [...packaged, ...(TESSDATA_PREFIX ? [resolve(TESSDATA_PREFIX, fileName)] : [])].find(existsSync);
  if (file) return { langPath: dirname(file), gzip: file.endsWith('.gz'), cacheMethod: 'none' };
  throw new PanewrightError(
    'language_missing',
    `No OCR data is installed for the language ${language}.`,
    `Run "npm install ${packageName}" where Panewright is installed, or set TESSDATA_PREFIX to a folder that has ${fileName}.`,
  );
}

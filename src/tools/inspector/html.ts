import { createHash } from 'node:crypto';
import { readFile } from 'node:fs/promises';
import { packageFile } from '../../core/package-file.js';
import type { Report, Sheet } from './report.js';

const hashOf = (text: string): string => `'sha256-${createHash('sha256').update(text).digest('base64')}'`;

/** With no `<` left in it, nothing from a screen can end the element or open a comment. */
function dataElement(id: string, value: unknown): string {
  return `<script type="application/json" id="${id}">${JSON.stringify(value).replaceAll('<', '\\u003c')}</script>`;
}

/** One file. Its policy lets only its own script and style run, and nothing be fetched. */
export async function pageOf(report: Report, sheets: readonly Sheet[]): Promise<string> {
  const [body, style, script] = await Promise.all(
    ['body.html', 'style.css', 'main.js'].map((name) => readFile(packageFile(`dist/inspector/${name}`), 'utf8')),
  );
  const policy = `default-src 'none'; img-src data:; style-src ${hashOf(style)}; script-src ${hashOf(script)}; base-uri 'none'; form-action 'none'`;
  return [
    '<!doctype html><html lang="en"><meta charset="utf-8">',
    `<meta http-equiv="Content-Security-Policy" content="${policy}">`,
    '<meta name="viewport" content="width=device-width, initial-scale=1"><title>Panewright inspector</title>',
    `<style>${style}</style>`,
    body,
    dataElement('report', report),
    ...sheets.map((sheet, index) => dataElement(`sheet-${index}`, sheet)),
    `<script>${script}</script></html>`,
  ].join('\n');
}

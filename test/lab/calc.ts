import { mkdir, readFile, stat, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { findWindow, xdotool, type Display } from './display.js';
import { run, stopProcess, until } from './lab.js';

export type Rows = readonly (readonly string[])[];

export interface Calc {
  /** Has Calc save the sheet, and gives the file: flat OpenDocument XML. */
  save(): Promise<string>;
  close(): Promise<void>;
}

/** No tips, no splash and no question on saving. All else is as it is installed. */
const SETTINGS = [
  ['Office.Common/Misc', 'ShowTipOfTheDay', 'false'],
  ['Office.Common/Misc', 'FirstRun', 'false'],
  ['Office.Common/Save/Document', 'WarnAlienFormat', 'false'],
  ['Setup/Product', 'ooSetupLastVersion', '99.9'],
];

const NAMESPACES = Object.entries({
  office: 'office',
  table: 'table',
  text: 'text',
  style: 'style',
  fo: 'xsl-fo-compatible',
}).map(([prefix, name]) => `xmlns:${prefix}="urn:oasis:names:tc:opendocument:xmlns:${name}:1.0"`);

function cellXml(text: string): string {
  if (text === '') return '<table:table-cell/>';
  const type = String(Number(text)) === text ? `"float" office:value="${text}"` : '"string"';
  const escaped = text.replaceAll('&', '&amp;').replaceAll('<', '&lt;');
  return `<table:table-cell office:value-type=${type}><text:p>${escaped}</text:p></table:table-cell>`;
}

/** Each column is as wide as its longest text needs. */
function sheetXml(rows: Rows): string {
  const widths = rows[0].map((_, column) => rows.reduce((most, row) => Math.max(most, row[column].length), 6));
  const styles = widths.map(
    (width, column) =>
      `<style:style style:name="c${column}" style:family="table-column">` +
      `<style:table-column-properties style:column-width="${2.3 * width + 3}mm"/></style:style>`,
  );
  return `<?xml version="1.0" encoding="UTF-8"?>
<office:document ${NAMESPACES.join(' ')} office:version="1.3" office:mimetype="application/vnd.oasis.opendocument.spreadsheet">
<office:automatic-styles>${styles.join('')}</office:automatic-styles>
<office:body><office:spreadsheet><table:table table:name="Orders">
${widths.map((_, column) => `<table:table-column table:style-name="c${column}"/>`).join('')}
${rows.map((row) => `<table:table-row>${row.map(cellXml).join('')}</table:table-row>`).join('\n')}
</table:table></office:spreadsheet></office:body></office:document>`;
}

/** LibreOffice Calc, filling the display, with these rows in a new file. */
export async function startCalc(display: Display, rows: Rows, env: Record<string, string> = {}): Promise<Calc> {
  const { lab, size } = display;
  const folder = lab.folder('calc');
  const [file, profile] = [join(folder, 'orders.fods'), join(folder, 'profile')];
  await writeFile(file, sheetXml(rows));
  await mkdir(join(profile, 'user'), { recursive: true });
  const settings = SETTINGS.map(
    ([path, name, value]) =>
      `<item oor:path="/org.openoffice.${path}"><prop oor:name="${name}"><value>${value}</value></prop></item>`,
  );
  await writeFile(
    join(profile, 'user', 'registrymodifications.xcu'),
    `<oor:items xmlns:oor="http://openoffice.org/2001/registry">${settings.join('')}</oor:items>`,
  );

  // The launcher would leave the program running when it is stopped. Its other job is to start it again once it
  // has made a new profile.
  const args = [`-env:UserInstallation=${pathToFileURL(profile).href}`, '--nologo', '--norestore'];
  const options = { env: { ...display.env, SAL_USE_VCLPLUGIN: 'gtk3', LC_ALL: 'C.UTF-8', ...env } };
  const command = '/usr/lib/libreoffice/program/soffice.bin';
  await run(command, [...args, '--headless', '--terminate_after_init'], options).catch(() => undefined);
  const program = lab.start(command, [...args, file], options);
  const window = await findWindow(display, 'orders.fods - LibreOffice Calc');
  await xdotool(display, 'windowsize', window, size.width, size.height - 22, 'windowmove', window, 0, 0);

  const save = async (): Promise<string> => {
    const { mtimeMs } = await stat(file);
    await xdotool(display, 'key', 'ctrl+s');
    return until('Calc to save', async () => {
      const xml = (await stat(file)).mtimeMs > mtimeMs && (await readFile(file, 'utf8'));
      return xml && xml.includes('</office:document>') && xml;
    });
  };
  return { save, close: () => stopProcess(program) };
}

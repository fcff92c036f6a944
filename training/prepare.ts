/** Gathers the fonts, text and icons that scenes are made of. */
import { allFakers } from '@faker-js/faker';
import { mo } from 'gettext-parser';
import { copyFileSync, mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { basename } from 'node:path';
import { gzipSync } from 'node:zlib';
import sharp from 'sharp';
import { assetPath, ICON_SIZE, type Corpus, type Family } from './assets/assets.js';
import { filesOf } from './assets/download.js';
import { FONT_FAMILIES } from './assets/font-list.js';
import { Random } from './random.js';

const random = Random.forSeed(1);
const sample = <T>(items: readonly T[], count: number): T[] => items.filter(() => random.chance(count / items.length));
const tidy = (texts: string[]): string[] =>
  [...new Set(texts.map((text) => text.replace(/\s+/g, ' ').trim()))].filter(Boolean);
const textOf = (file: string): string => readFileSync(file, 'utf8');

function copyFonts(): Family[] {
  return FONT_FAMILIES.map(([kind, weight, source, pattern]) => {
    const paths = filesOf(source, pattern);
    for (const path of paths) copyFileSync(path, assetPath('fonts', basename(path)));
    return { kind, weight, files: [...new Set(paths.map((path) => basename(path)))] };
  });
}

function interfaceText(languages: string, countEach: number): string[] {
  return languages.split(' ').flatMap((language) => {
    const messages = filesOf(`apt:libreoffice-l10n-${language}`, /\.mo$/)
      .flatMap((file) => Object.values(mo.parse(readFileSync(file)).translations))
      .flatMap((context) => Object.values(context).filter(({ msgid }) => msgid !== ''))
      .map(({ msgstr }) => msgstr[0].replace(/[~_]|%PRODUCTNAME|\$\(\w+\)/g, ''));
    return sample(tidy(messages), countEach);
  });
}

function names(): string[] {
  const locales = [
    'de',
    'fr',
    'es',
    'it',
    'pt_PT',
    'nl',
    'sv',
    'da',
    'nb_NO',
    'fi',
    'pl',
    'cs_CZ',
    'hu',
    'ro',
    'tr',
    'en_IN',
    'en_NG',
    'en_IE',
  ] as const;
  return [...locales, ...Array<'en'>(10).fill('en')].flatMap((locale, index) => {
    const faker = allFakers[locale];
    faker.seed(index);
    return Array.from({ length: 1200 }, () => `${faker.person.firstName()} ${faker.person.lastName()}`);
  });
}

function corpus(): Corpus {
  const sources = [
    ...filesOf('npm:winstrap', /\.(scss|hbs|json)$/),
    ...filesOf('npm:typescript@6', /^(lib\.(dom|es5)\.d\.ts|typescript\.d\.ts)$/),
  ];
  return {
    interface: {
      english: interfaceText('en-gb', Infinity),
      european: [
        ...interfaceText('de fr es', 8000),
        ...interfaceText('it pt nl sv da nb fi pl cs sk hu ro hr sl tr lt lv et is ca', 2500),
      ],
      cyrillicGreek: interfaceText('ru el', 2500),
      otherScripts: interfaceText('ja zh-cn ko ar he hi th', 1000),
    },
    prose: tidy(
      filesOf(
        'apt:fortunes',
        /^(computers|cookie|education|people|science|work|wisdom|linux|sports|food|law|news)$/,
      ).flatMap((file) => textOf(file).split('\n%\n')),
    ),
    code: sample(
      tidy(sources.flatMap((file) => textOf(file).split('\n'))).filter((line) => line.length < 160),
      20000,
    ),
    words: tidy(filesOf('apt:wamerican', /^american-english$/).flatMap((file) => textOf(file).split('\n'))).filter(
      (word) => !word.includes("'"),
    ),
    names: names(),
  };
}

/** Icons are labelled as no text, so those that show letters stay out. */
const LETTERED =
  /text_|number_|letter|font|fps|hd_|_hd|gif|math|translate|local_lang|hexagon_three|multiplier|network_check|cellular_\d|code_|currency|style|^\w_/;

async function icons(): Promise<Buffer> {
  const pictures = [
    ...sample(filesOf('npm:@fluentui/svg-icons', /_(16|20|24)_regular\.svg$/), 1500),
    ...sample(filesOf('npm:@fluentui/svg-icons', /_(16|24)_filled\.svg$/), 350),
    ...sample(filesOf('npm:@fluentui/svg-icons', /_24_color\.svg$/), 150),
    ...sample(filesOf('apt:famfamfam-silk', /\.png$/), 350),
    ...sample(filesOf('apt:tango-icon-theme', /\.png$/), 250),
  ].filter((file) => !LETTERED.test(basename(file)));
  // A few shapes stand beside text on nearly every screen.
  const common = filesOf(
    'npm:@fluentui/svg-icons',
    /^(chevron_(down|right|left|up)|caret_(down|right)|dismiss|search|add|more_(horizontal|vertical)|checkmark(_circle)?|checkbox_(un)?checked|radio_button|square|circle|info|folder|document|mail|arrow_(reply|forward|left|right|up|down|clockwise)|settings|star|navigation|filter|attach|flag|delete|emoji|send)_(12|16|20|24)_regular\.svg$/,
  );
  const squares: Buffer[] = [];
  for (const file of [...pictures, ...Array<string[]>(8).fill(common).flat()]) {
    squares.push(
      await sharp(file)
        .resize(ICON_SIZE, ICON_SIZE, { fit: 'fill', kernel: 'nearest' })
        .toColourspace('srgb')
        .ensureAlpha()
        .raw()
        .toBuffer(),
    );
  }
  return Buffer.concat(squares);
}

mkdirSync(assetPath('fonts'), { recursive: true });
writeFileSync(assetPath('families.json'), JSON.stringify(copyFonts()));
writeFileSync(assetPath('corpus.json'), JSON.stringify(corpus()));
writeFileSync(assetPath('icons.gz'), gzipSync(await icons()));

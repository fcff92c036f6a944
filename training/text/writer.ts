import { ALPHABET } from '../../src/ocr/screen-model/format.js';
import type { Corpus } from '../assets/assets.js';
import type { Random } from '../random.js';
import { amount, code, date, integer, scramble, time } from './values.js';

export type Language = keyof Corpus['interface'];

const PUNCTUATION = '!"#$%&\'()*+,-./:;<=>?@[\\]^_`{|}~';
const SPECIALS =
  ALPHABET.replace(/[\0-~\p{M}\uFFFD]/gu, '') +
  'ÀÁÂÄÅÇÈÉÊËÍÎÏÑÓÔÕÖÚÜÝČĎĘĞİĽŃŐŘŚŞŠŤŮŰŽŻȘȚàâãåèêëìîïòôõùûÿőűąėįųāēīūģķļņ';
const EXTENSIONS = 'txt md json exe dll log xlsx docx pdf png js ts cs py yml xml csv ps1 sh html sys ini zip'.split(
  ' ',
);
const FOLDERS = [
  'Users',
  'Windows',
  'System32',
  'Program Files',
  'AppData',
  'Local',
  'src',
  'bin',
  'lib',
  'usr',
  'etc',
  'home',
  'temp',
  'Documents',
  'en-US',
  'x64',
];
const COMMANDS =
  'git npm ls cd cat grep sudo docker ssh curl dotnet python dir echo Get-Item Set-Location Select-Object winget az make'.split(
    ' ',
  );
const OFFICE_WORDS =
  "Microsoft Windows Office Teams Outlook Excel PowerShell OneDrive SharePoint Azure Inbox Chat Calendar Calls Files Apps Search Reply Send Activity Drafts API ID IT AI OK URL SQL PDF RE: FW: I I'll I'm All Info Items".split(
    ' ',
  );

const capitalised = (word: string): string => word.charAt(0).toUpperCase() + word.slice(1);

/** Makes up the kinds of text that screens hold. */
export class Writer {
  constructor(
    private readonly random: Random,
    private readonly corpus: Corpus,
    private readonly language: Language,
  ) {}

  word(): string {
    const { random, corpus } = this;
    const word = random.chance(0.5)
      ? random.pick(corpus.words)
      : random.pick(random.pick(corpus.interface.english).split(' '));
    return word.replace(/[^A-Za-z]/g, '').toLowerCase() || 'data';
  }

  name(): string {
    // In most fonts only what comes around it tells a capital I from a small L, so names with one get extra turns.
    const draws = this.random.chance(0.12) ? 60 : 1;
    const names = this.random.times(draws, draws, () => this.random.pick(this.corpus.names));
    const name = names.find((each) => each.includes('I')) ?? names[0];
    return this.random.chance(0.25) ? this.random.pick(name.split(' ')) : name;
  }

  label(): string {
    const { random } = this;
    const words = random.pick(this.corpus.interface[this.language]).split(' ').slice(0, random.int(1, 4)).join(' ');
    return random.weighted<() => string>([
      [20, () => words],
      [1.5, () => words.toUpperCase()],
      [3, () => capitalised(this.word())],
      [1.5, () => this.word()],
      [3, () => this.name()],
      [1.5, () => random.pick(OFFICE_WORDS)],
      [1, () => `${words} (${integer(random)})`],
      [0.7, () => words.slice(0, random.int(3, 16)).trim() + random.pick(['...', '…'])],
      [1.5, () => this.identifier()],
    ])();
  }

  sentence(): string {
    const { random, corpus } = this;
    const source = this.language === 'english' && random.chance(0.6) ? corpus.prose : corpus.interface[this.language];
    const all = [random.pick(source), random.pick(source)].sort((a, b) => b.length - a.length)[0].split(' ');
    const start = random.int(0, Math.max(0, all.length - 12));
    return all
      .slice(start, start + 24)
      .map((word) =>
        random.chance(0.1)
          ? `${this.#insert()}${random.pick(['', '', '', '', ',', '.', '.', ';', '?', ':'])} ${word}`
          : word,
      )
      .join(' ');
  }

  /** Makes one kind of value, as a table's column holds. */
  column(): () => string {
    const { random } = this;
    if (this.#wantsLookalikes()) return () => this.#lookalikes();
    return random.weighted<() => string>([
      [4, () => integer(random)],
      [5, () => amount(random)],
      [2.5, () => date(random)],
      [1.5, () => time(random)],
      [1, () => `${date(random)} ${time(random)}`],
      [4, () => code(random)],
      [2, () => this.name()],
      [4, () => this.label()],
      [1, () => this.address()],
      [1, () => this.path()],
      [0.4, () => (random.chance(0.5) ? '-' : integer(random))],
      [0.4, () => random.pick('ABCDEFGHIJKLMNOPQRSTUVWXYZ')],
    ]);
  }

  identifier(): string {
    const words = this.random.times(1, 3, () => this.word());
    const joined = this.random.pick([
      words.join('_'),
      words.join('-'),
      words.join('.'),
      words.map(capitalised).join(''),
      words.map(capitalised).join('.'),
      words[0] + words.slice(1).map(capitalised).join(''),
      words.join('_').toUpperCase(),
    ]);
    return this.random.chance(0.2) ? joined + this.random.pick(['', '_', '-']) + integer(this.random) : joined;
  }

  path(): string {
    const { random } = this;
    const parts = random.times(0, 4, () => (random.chance(0.5) ? random.pick(FOLDERS) : this.identifier()));
    const file = random.chance(0.6) ? [`${this.identifier()}.${random.pick(EXTENSIONS)}`] : [];
    return random.pick([
      `${random.pick('CCCDE')}:\\${[...parts, ...file].join('\\')}`,
      random.pick(['/', '~/', './', '']) + [...parts, ...file].join('/'),
      file.join('') || '..',
    ]);
  }

  address(): string {
    const { random } = this;
    const host = `${this.word()}.${random.pick(['com', 'com', 'org', 'net', 'io', 'de', 'co.uk', 'local'])}`;
    if (random.chance(0.5))
      return `${random.chance(0.6) ? this.name().toLowerCase().replace(/ /g, '.') : this.identifier()}@${host}`;
    const query = random.chance(0.2) ? `?${this.word()}=${code(random)}&${this.word()}=1` : '';
    return `${random.pick(['https://', 'http://', 'www.', 'https://www.'])}${host}${random.times(0, 2, () => `/${this.identifier()}`).join('')}${query}`;
  }

  terminalLine(): string {
    const { random } = this;
    if (this.#wantsLookalikes())
      return random.times(2, 5, () => random.pick(['', '', `${this.word()}=`]) + this.#lookalikes()).join(' ');
    const pad = (): string => ' '.repeat(random.pick([1, 1, 1, 2, 3, 6]));
    const json = (): string =>
      `"${this.identifier()}": ${random.pick([`"${this.#insert()}"`, integer(random), 'true', 'null', `[${integer(random)}, false]`, '{}'])}`;
    const argument = (): string =>
      random.pick([
        `--${this.word()}`,
        `-${random.pick('abcdfhlnprtvxACFILOR')}`,
        `-${capitalised(this.word())}`,
        this.path(),
        this.word(),
        `"${this.label()}"`,
        `$${this.identifier()}`,
        `/${this.word()}:<${this.word()}>`,
        random.pick(['|', '&&', '>', '2>&1', '*', '=', '->']),
      ]);
    const prompt = (): string =>
      random.pick([
        `PS C:\\${this.identifier()}\\${this.identifier()}> `,
        `C:\\${this.identifier()}>`,
        `${this.word()}@${this.identifier()}:~/${this.word()}$ `,
        `[root@${this.word()} ~]# `,
        '$ ',
        '❯ ',
        '>>> ',
      ]);
    const mode = (): string =>
      random.pick([
        'd----',
        '-a---',
        'd-----',
        '-a----',
        'd-r--',
        '-rw-r--r--',
        'drwxr-xr-x',
        '-rwxr-xr-x',
        'lrwxrwxrwx',
        '<DIR>',
      ]);
    return random.weighted<() => string>([
      [4, () => prompt() + [random.pick(COMMANDS), ...random.times(0, 4, argument)].join(' ')],
      [2, () => [mode(), date(random), time(random), integer(random), this.path()].join(pad())],
      [3, () => random.times(2, 6, () => this.column()() + pad()).join('')],
      [3, () => random.pick(this.corpus.code)],
      [4, () => this.sentence()],
      [1.5, () => `{${random.times(1, 3, json).join(', ')}}`],
      [1.5, () => `${this.identifier()}${random.pick(['=', ': ', ' = ', ' : '])}${this.column()()}`],
      [
        1.5,
        () =>
          `${random.pick(['info:', 'warn:', '[ERROR]', '[INFO]', '✓', '*', '-', '#'])} ${this.identifier()}${random.pick(['[0]', '()', ':', ''])} ${this.sentence()}`,
      ],
      [1, () => random.times(2, 8, () => this.#jumble()).join(' ')],
      [
        0.3,
        () => random.times(1, 4, () => random.pick('--=_*#.').repeat(random.int(2, 9)) + pad() + this.word()).join(' '),
      ],
    ])();
  }

  #wantsLookalikes(): boolean {
    return this.corpus.favoursLookalikes === true && this.random.chance(0.6);
  }

  #lookalikes(): string {
    const { random } = this;
    return random.weighted<() => string>([
      [5, () => scramble(random, '00OOO11llII55SS88BB2Z6Gabckox479XYDQ', 4, 14)],
      [2, () => scramble(random, '0123456789ABCDEF0158B', 5, 8)],
      [1, () => scramble(random, '0123456789abcdef111', 6, 10)],
      [2, () => random.pick('$$$€£') + scramble(random, '123355689', 1) + scramble(random, '00058', 1, 3)],
      [
        1.5,
        () =>
          random
            .pick(['(_)', '{_}', '[_]', '<_>', "'_'", '"_"', '(_),', '_:', '_;'])
            .replace('_', () => random.pick([code(random), this.word()])),
      ],
      [2, () => random.times(40, 40, () => this.name()).find((name) => /I|[öõôüũäã]/.test(name)) ?? this.name()],
    ])();
  }

  #insert(): string {
    const { random } = this;
    return random.weighted<() => string>([
      [8, () => this.column()()],
      [2, () => this.name()],
      [1.5, () => random.pick(OFFICE_WORDS)],
      [1.5, () => random.pick(['-', '-', '–', '—', '/', '&', '•', '·', '|', '+', '=', '→', '>', '×', '©'])],
      [
        1.5,
        () =>
          random
            .pick(['(_)', '"_"', '“_”', '‘_’', '[_]', '<_>', '«_»', '„_“', '¿_?', '_’s', '_®'])
            .replace('_', () => this.label()),
      ],
      [1.5, () => this.#jumble()],
    ])();
  }

  /** Any character beside any other, so that rare ones are learnt too. */
  #jumble(): string {
    const { random } = this;
    const letters = 'abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789';
    return random.chance(0.5)
      ? scramble(random, letters + PUNCTUATION, 1, 8)
      : scramble(random, letters + SPECIALS, 2, 6);
  }
}

import type { PackageName } from './download.js';

/** `bitmap` and `bitmapMono` fonts come in fixed sizes. `foreign` ones draw scripts that the model must only notice. */
export type FontKind = 'text' | 'mono' | 'bitmap' | 'bitmapMono' | 'foreign';

/** The weight is a family's share of the screens of its kind. Those nearest to Windows' own fonts weigh most. */
export type FontFamily = readonly [kind: FontKind, weight: number, source: PackageName, files: RegExp];

const google = (name: string): PackageName => `npm:@expo-google-fonts/${name}`;
const GOOGLE_TEXT = /_(300Light|400Regular(_Italic)?|600SemiBold|700Bold)\.ttf$/;
const GOOGLE_MONO = /_(400Regular|700Bold)\.ttf$/;
const FOUR_STYLES = '-(Regular|Bold|Italic|BoldItalic)\\.ttf$';

export const FONT_FAMILIES: readonly FontFamily[] = [
  ['text', 30, 'npm:winstrap', /^selawk.*\.ttf$/],
  ['text', 6, 'apt:fonts-open-sans', /-(Light|Regular|Italic|Semibold|Bold|BoldItalic)\.ttf$/],
  ['text', 3, 'apt:fonts-noto-core', new RegExp(`^NotoSans${FOUR_STYLES}`)],
  ['text', 9, 'apt:fonts-crosextra-carlito', /\.ttf$/],
  ['text', 8, 'apt:fonts-liberation2', /^LiberationSans-/],
  ['text', 4, 'apt:fonts-wine', /^tahoma/],
  ['text', 3, 'apt:fonts-dejavu-core', /^DejaVuSans(-Bold)?\.ttf$/],
  ['text', 1, 'apt:fonts-dejavu-extra', /^DejaVuSansCondensed(-Bold)?\.ttf$/],
  ['text', 4, 'apt:fonts-inter', /^Inter-(Regular|Italic|Medium|Bold)\.otf$/],
  ['text', 3, 'apt:fonts-roboto-unhinted', /^Roboto(-(Light|Regular|Italic|Medium|Bold)|Condensed-Regular)\.ttf$/],
  ['text', 1.5, 'apt:fonts-lato', /^Lato-(Regular|Bold)\.ttf$/],
  ['text', 1, 'apt:fonts-cantarell', /-(Regular|Bold)\.otf$/],
  ['text', 1.5, 'apt:fonts-clear-sans', /-(Regular|Medium|Bold)\.ttf$/],
  ['text', 1, 'apt:fonts-paratype', /^PT[SC][57]5F\.ttf$/],
  ['text', 1, 'apt:fonts-oxygen', /^Oxygen-Sans.*\.ttf$/],
  ['text', 0.5, 'apt:fonts-go', /^Go-(Regular|Bold)\.ttf$/],
  ['text', 0.5, 'apt:fonts-comic-neue', /-(Regular|Bold)\.otf$/],
  ['text', 2, 'apt:fonts-texgyre', /^texgyre(heros|heroscn|adventor)-(regular|bold)\.otf$/],
  ['text', 2, google('source-sans-3'), GOOGLE_TEXT],
  ['text', 2, google('hind'), GOOGLE_TEXT],
  ['text', 1.5, google('fira-sans'), GOOGLE_MONO],
  ['text', 1, google('ubuntu'), GOOGLE_MONO],
  ['text', 1, google('libre-franklin'), GOOGLE_MONO],
  ['text', 1, google('ibm-plex-sans'), GOOGLE_MONO],
  ['text', 1, google('nunito-sans'), GOOGLE_TEXT],
  ['text', 0.7, google('montserrat'), GOOGLE_MONO],
  ['text', 1, google('figtree'), GOOGLE_MONO],
  ['text', 1, google('sarabun'), GOOGLE_TEXT],
  ['text', 1.5, google('public-sans'), GOOGLE_TEXT],
  ['text', 2.5, 'apt:fonts-liberation2', /^LiberationSerif-/],
  ['text', 1, 'apt:fonts-crosextra-caladea', /\.ttf$/],
  ['text', 1, google('gelasio'), GOOGLE_TEXT],
  ['text', 0.5, 'apt:fonts-dejavu-core', /^DejaVuSerif(-Bold)?\.ttf$/],
  ['text', 1.5, 'apt:fonts-texgyre', /^texgyre(schola|pagella|bonum)-(regular|bold)\.otf$/],

  [
    'mono',
    10,
    'npm:@fontsource/cascadia-mono',
    /-latin-(300-normal|400-normal|400-italic|600-normal|700-normal)\.woff$/,
  ],
  ['mono', 5, 'apt:fonts-dejavu-core', /^DejaVuSansMono(-Bold)?\.ttf$/],
  ['mono', 4, google('inconsolata'), /_(400Regular|500Medium|700Bold)\.ttf$/],
  ['mono', 2, 'apt:fonts-inconsolata', /\.otf$/],
  ['mono', 3, 'apt:fonts-liberation2', /^LiberationMono-(Regular|Bold)/],
  ['mono', 2, 'apt:fonts-noto-mono', /\.ttf$/],
  ['mono', 1, 'apt:fonts-hack', /^Hack-(Regular|Bold)\.ttf$/],
  ['mono', 1, 'apt:fonts-jetbrains-mono', /^JetBrainsMono-(Regular|Bold)\.ttf$/],
  ['mono', 1, 'apt:fonts-anonymous-pro', /^Anonymous Pro( B)?\.ttf$/],
  ['mono', 1, 'apt:fonts-mononoki', /-(Regular|Bold)\.ttf$/],
  ['mono', 0.5, 'apt:fonts-paratype', /^PTM55F\.ttf$/],
  ['mono', 1.5, 'apt:fonts-texgyre', /^texgyrecursor-(regular|bold)\.otf$/],
  ['mono', 2, google('source-code-pro'), GOOGLE_MONO],
  ['mono', 2, google('ubuntu-mono'), GOOGLE_MONO],
  ['mono', 2, google('fira-mono'), GOOGLE_MONO],
  ['mono', 1, google('ibm-plex-mono'), GOOGLE_MONO],
  ['mono', 1, google('roboto-mono'), GOOGLE_MONO],
  ['mono', 1, google('courier-prime'), GOOGLE_MONO],
  ['mono', 0.5, google('red-hat-mono'), GOOGLE_MONO],

  ['bitmap', 5, 'apt:fonts-wine', /^tahoma/],
  ['bitmap', 4, 'apt:fonts-wine', /^ms_sans_serif\.ttf$/],
  ['bitmap', 0.7, 'apt:fonts-wine', /^system\.ttf$/],
  ['bitmap', 2, 'apt:xfonts-75dpi', /^(helv[RB](10|12|14)|tim[RB](12|14)|lu[RB]S(10|12))\.pcf\.gz$/],
  ['bitmapMono', 3, 'apt:xfonts-base', /^(6x1[023]|6x13B|7x1[34]B?|8x13B?|9x1[58]B?|10x20)\.pcf\.gz$/],
  ['bitmapMono', 2, 'apt:xfonts-base', /^cl(B8x1[0246]|R[678]x1[24])\.pcf\.gz$/],
  ['bitmapMono', 1, 'apt:fonts-terminus-otb', /-(normal|bold)\.otb$/],
  ['bitmapMono', 2, 'apt:fonts-wine', /^(fixedsys|courier)\.ttf$/],
  ['bitmapMono', 4, 'apt:fonts-pc', /^Px_(IBM_(VGA8|VGA9|EGA8|MDA|CGA-2y)|AmstradPC1512-2y)\.ttf$/],

  ['foreign', 1, 'apt:fonts-wqy-microhei', /\.ttc$/],
  ['foreign', 1, 'apt:fonts-noto-core', /^NotoSans(Arabic|Hebrew|Devanagari|Thai)-Regular\.ttf$/],
];

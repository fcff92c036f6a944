import js from '@eslint/js';
import { defineConfig, globalIgnores } from 'eslint/config';
import typescript from 'typescript-eslint';

/** A folder of `src` imports only from the folders before it. */
const layers = [
  'core',
  'platform',
  'capture',
  'controls',
  'input',
  'ocr',
  'layout',
  'apps',
  'guard',
  'actions',
  'tools',
];

const onlyPlatformLoadsKoffi = { regex: '^koffi$', message: 'Only src/platform loads koffi.' };
const onlyGuardImportsInput = { regex: '^\\.\\.?/(\\.\\./)*input/', message: 'All input passes through src/guard.' };

function forbiddenIn(layer) {
  const later = layers.slice(layers.indexOf(layer) + 1);
  return [
    {
      regex: `^(\\.\\./)+(${[...later.map((name) => `${name}/`), 'index', 'cli'].join('|')})`,
      message: `src/${layer} imports only from the layers before it.`,
    },
    ...(layer === 'guard' || layer === 'input' ? [] : [onlyGuardImportsInput]),
  ];
}

const forbid = (files, patterns) => ({ files: [files], rules: { 'no-restricted-imports': ['error', { patterns }] } });

export default defineConfig(
  globalIgnores(['dist', 'training/work']),
  js.configs.recommended,
  typescript.configs.strict,
  { rules: { 'no-undef': 'off', eqeqeq: 'error' } },
  {
    files: ['{src,bench,training}/**/*.ts'],
    extends: [typescript.configs.strictTypeChecked],
    languageOptions: { parserOptions: { projectService: true } },
    rules: {
      '@typescript-eslint/explicit-function-return-type': ['error', { allowExpressions: true }],
      // Source states its types, also where a default value implies one.
      '@typescript-eslint/no-unnecessary-type-annotations': 'off',
      '@typescript-eslint/restrict-template-expressions': ['error', { allowNumber: true }],
      '@typescript-eslint/no-confusing-void-expression': [
        'error',
        { ignoreArrowShorthand: true, ignoreVoidReturningFunctions: true },
      ],
    },
  },
  forbid('src/*.ts', [onlyPlatformLoadsKoffi, onlyGuardImportsInput]),
  layers.map((layer) => forbid(`src/${layer}/**`, [onlyPlatformLoadsKoffi, ...forbiddenIn(layer)])),
  forbid('src/platform/**', forbiddenIn('platform')),
);

// Puts into dist what the compiler does not.
import { copyFileSync, mkdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { buildSync } from 'esbuild';

// onnxruntime-web is 145 MB, of which the screen model needs two files.
const target = 'dist/onnxruntime';
mkdirSync(target, { recursive: true });
for (const file of ['ort.wasm.bundle.min.mjs', 'ort-wasm-simd-threaded.wasm']) {
  copyFileSync(`node_modules/onnxruntime-web/dist/${file}`, `${target}/${file}`);
}

// Its npm package has no licence file, and its licence is ours with another holder.
const licence = readFileSync('LICENSE', 'utf8').replace(/^Copyright.*$/m, 'Copyright (c) Microsoft Corporation');
writeFileSync(`${target}/LICENSE`, licence);

// The inspector's page is one file, so its modules become one script.
buildSync({
  entryPoints: ['main.js', 'style.css', 'body.html'].map((name) => `src/tools/inspector/page/${name}`),
  bundle: true,
  loader: { '.html': 'copy' },
  outdir: 'dist/inspector',
});

// A command spends a fifth of its start on opening its 230 modules. `packageFile` needs its chunk two folders deep.
rmSync('dist/chunks', { recursive: true, force: true });
buildSync({
  entryPoints: ['src/cli.ts'],
  bundle: true,
  splitting: true,
  packages: 'external',
  format: 'esm',
  platform: 'node',
  target: 'node26',
  outdir: 'dist',
  chunkNames: 'chunks/[name]-[hash]',
});

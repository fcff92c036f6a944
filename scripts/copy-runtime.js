// onnxruntime-web is 145 MB, of which the screen model needs two files. The build copies those into the package.
import { copyFileSync, mkdirSync, readFileSync, writeFileSync } from 'node:fs';

const target = 'dist/onnxruntime';
mkdirSync(target, { recursive: true });
for (const file of ['ort.wasm.bundle.min.mjs', 'ort-wasm-simd-threaded.wasm']) {
  copyFileSync(`node_modules/onnxruntime-web/dist/${file}`, `${target}/${file}`);
}

// Its npm package has no licence file, and its licence is ours with another holder.
const licence = readFileSync('LICENSE', 'utf8').replace(/^Copyright.*$/m, 'Copyright (c) Microsoft Corporation');
writeFileSync(`${target}/LICENSE`, licence);

import { readFile } from 'node:fs/promises';

export interface Tensor {
  readonly shape: readonly number[];
  readonly values: Int8Array | Float32Array;
}

interface Entry {
  readonly dtype: 'I8' | 'F32';
  readonly shape: number[];
  readonly data_offsets: [start: number, end: number];
}

/** A safetensors file: the length of a JSON table of contents, the table, and the numbers. */
export async function readTensors(path: string): Promise<Map<string, Tensor>> {
  const file = await readFile(path);
  const start = 8 + file.readUInt32LE(0);
  const entries = Object.entries(JSON.parse(file.toString('utf8', 8, start)) as Record<string, Entry>);
  return new Map(
    entries.map(([name, { dtype, shape, data_offsets }]) => {
      const { buffer } = new Uint8Array(file.subarray(start).subarray(...data_offsets));
      return [name, { shape, values: dtype === 'I8' ? new Int8Array(buffer) : new Float32Array(buffer) }];
    }),
  );
}

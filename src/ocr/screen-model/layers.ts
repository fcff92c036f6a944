import { packageFile } from '../../core/package-file.js';
import { ALPHABET, COLUMNS_PER_OUTPUT, SHAPE, STEP } from './format.js';
import { PANEL, PIXELS, type Convolution, type Features, type Machine, type Mixing } from './machine.js';
import { readTensors, type Tensor } from './tensors.js';

/** The stem pads by one pixel. The strips come with that margin, and each of its layers leaves one for the next. */
export const MARGIN = 1;
/** The number of columns must be a multiple of this. */
export const COLUMNS_AT_A_TIME = STEP * PIXELS;

const STEM_STRIDES = [2, 2, 1];

interface Block {
  readonly along: Mixing;
  readonly widen: Convolution;
  readonly narrow: Convolution;
}

/** The recogniser of `training/network.py`, under the names that its layers have there. */
export class Layers {
  private readonly stem: Convolution[] = [];
  private readonly columns: Convolution;
  private readonly blocks: Block[] = [];
  private readonly halves: Convolution;
  private readonly classify: Convolution;

  private constructor(
    private readonly machine: Machine,
    tensors: ReadonlyMap<string, Tensor>,
  ) {
    const tensor = (name: string): Tensor => {
      const found = tensors.get(name);
      if (!found) throw new Error(`the model has no ${name}`);
      return found;
    };
    const convolution = (name: string): Convolution => {
      const [weights, scales, biases] = ['weights', 'scales', 'biases'].map((part) => tensor(`${name}.${part}`));
      const [panels, height, width] = weights.shape;
      const at = machine.store(weights.values);
      rescale(machine.view(at, weights.values.length), scales.values);
      return { kernel: { width, height }, weights: at, biases: machine.store(biases.values), channels: panels * PANEL };
    };
    for (let index = 0; tensors.has(`stem.${index}.0.weights`); index++) this.stem.push(convolution(`stem.${index}.0`));
    this.columns = convolution('columns.0');
    for (let index = 0; tensors.has(`blocks.${index}.0.weights`); index++) {
      const { shape, values } = tensor(`blocks.${index}.0.weights`);
      this.blocks.push({
        along: { taps: shape[0], weights: machine.store(values) },
        widen: convolution(`blocks.${index}.1.0`),
        narrow: convolution(`blocks.${index}.2`),
      });
    }
    this.halves = convolution('halves.0');
    this.classify = convolution('classify');
  }

  static async load(machine: Machine, name: string): Promise<Layers> {
    return new Layers(machine, await readTensors(packageFile(`model/${name}.safetensors`)));
  }

  /** `mask` has a 1 for each step that is part of a strip. The scores hold until the machine is next used. */
  scores(strips: Float32Array, mask: Float32Array): Float32Array {
    const { machine } = this;
    const steps = mask.length;
    return machine.briefly(() => {
      const maskAt = machine.store(mask);
      const features = this.row(steps, this.columns.channels);
      machine.briefly(() => machine.convolve(this.throughStem(strips), this.columns, features, 'rectified'));
      for (const { along, widen, narrow } of this.blocks) {
        machine.briefly(() => {
          const [mixed, hidden] = [this.row(steps, features.channels), this.row(steps, widen.channels)];
          machine.mix(features, maskAt, along, mixed);
          machine.convolve(mixed, widen, hidden, 'rectified');
          machine.convolve(hidden, narrow, features, 'added');
        });
      }
      const outputs = (steps * STEP) / COLUMNS_PER_OUTPUT;
      const [halves, scores] = [this.row(steps, this.halves.channels), this.row(outputs, ALPHABET.length)];
      machine.convolve(features, this.halves, halves, 'rectified');
      const heads = { ...halves, width: outputs, channels: (halves.channels * steps) / outputs };
      machine.convolve(heads, this.classify, scores, 'plain');
      return machine.view(scores.at, outputs * ALPHABET.length);
    });
  }

  private throughStem(strips: Float32Array): Features {
    const { machine, stem } = this;
    const rows = SHAPE.height + 2 * MARGIN;
    const picture = { at: machine.store(strips), width: strips.length / rows, height: rows, channels: 1 };
    return stem.reduce((input: Features, layer, index) => {
      const [stride, margin] = [STEM_STRIDES[index], index < stem.length - 1 ? MARGIN : 0];
      const [width, height] = [input.width, input.height].map((side) => (side - 2 * MARGIN) / stride + 2 * margin);
      const output = { at: machine.reserve(width * height * layer.channels), width, height, channels: layer.channels };
      machine.convolve(input, layer, output, 'rectified', { stride, margin });
      return output;
    }, picture);
  }

  private row(width: number, channels: number): Features {
    return { at: this.machine.reserve(width * channels), width, height: 1, channels };
  }
}

/** Weights are stored as bytes, with a scale for each output channel. */
function rescale(weights: Float32Array, scales: Tensor['values']): void {
  const inPanel = (weights.length / scales.length) * PANEL;
  for (let first = 0, at = 0; first < scales.length; first += PANEL) {
    for (const end = at + inPanel; at < end; at++) weights[at] *= scales[first + (at % PANEL)];
  }
}

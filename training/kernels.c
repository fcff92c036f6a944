// The two loops in which the recognisers spend their time, for WebAssembly with SIMD. pack.py compiles them.
// A picture is stored row by row, with each pixel's channels together. All strides count floats.
#include <wasm_simd128.h>

// Four pixels by eight channels is as many sums as x86-64 can keep in its registers.
enum { PIXELS = 4, PANEL = 8, LANES = 4 };
enum Ending { PLAIN, RECTIFIED, ADDED };

#define EXPORTED(name) __attribute__((export_name(#name))) name
#define UNROLLED _Pragma("clang loop unroll(full)") for

static inline v128_t plus_product(v128_t sum, v128_t a, v128_t b) { return wasm_f32x4_add(sum, wasm_f32x4_mul(a, b)); }

// One row of a convolution: `width` pixels, a multiple of four. Each sees `rows` runs of `run` floats.
// The weights lie in panels of eight output channels: [panel][row][run][8].
void EXPORTED(convolve)(const float *input, int pixel_stride, int row_stride, int rows, int run, const float *weights,
                        const float *biases, float *output, int width, int channels, enum Ending ending) {
  // The last panel may be part empty. It goes first, so that what it spills into the next pixel is overwritten.
  for (int first = (channels - 1) / PANEL * PANEL; first >= 0; first -= PANEL) {
    for (int x = 0; x < width; x += PIXELS) {
      v128_t sums[PIXELS][2];
      UNROLLED(int pixel = 0; pixel < PIXELS; pixel++) {
        UNROLLED(int half = 0; half < 2; half++) sums[pixel][half] = wasm_v128_load(biases + first + half * LANES);
      }

      const float *weight = weights + first * rows * run;
      for (int row = 0; row < rows; row++) {
        const float *seen = input + x * pixel_stride + row * row_stride;
        for (const float *end = seen + run; seen < end; seen++, weight += PANEL) {
          const v128_t low = wasm_v128_load(weight), high = wasm_v128_load(weight + LANES);
          UNROLLED(int pixel = 0; pixel < PIXELS; pixel++) {
            const v128_t value = wasm_v128_load32_splat(seen + pixel * pixel_stride);
            sums[pixel][0] = plus_product(sums[pixel][0], value, low);
            sums[pixel][1] = plus_product(sums[pixel][1], value, high);
          }
        }
      }

      UNROLLED(int pixel = 0; pixel < PIXELS; pixel++) {
        UNROLLED(int half = 0; half < 2; half++) {
          float *to = output + (x + pixel) * channels + first + half * LANES;
          v128_t sum = sums[pixel][half];
          if (ending == RECTIFIED) sum = wasm_f32x4_pmax(sum, wasm_f32x4_const_splat(0));
          if (ending == ADDED) sum = wasm_f32x4_add(sum, wasm_v128_load(to));
          wasm_v128_store(to, sum);
        }
      }
    }
  }
}

// Mixes each channel along one row, over the `taps` pixels around each. Those with a mask of 0 count as empty.
void EXPORTED(mix)(const float *input, const float *mask, const float *weights, int taps, float *output, int width,
                   int channels) {
  for (int x = 0; x < width; x++, output += channels) {
    for (int at = 0; at < channels; at += LANES) wasm_v128_store(output + at, wasm_f32x4_const_splat(0));
    for (int tap = 0, from = x - taps / 2; tap < taps; tap++, from++) {
      if (from < 0 || from >= width || mask[from] == 0) continue;
      for (int at = 0; at < channels; at += LANES) {
        const v128_t value = wasm_v128_load(input + from * channels + at);
        const v128_t weight = wasm_v128_load(weights + tap * channels + at);
        wasm_v128_store(output + at, plus_product(wasm_v128_load(output + at), value, weight));
      }
    }
  }
}

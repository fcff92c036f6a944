/** Seeded choices (mulberry32): one seed gives one scene, on any machine. */
export class Random {
  private constructor(private state: number) {}

  /** Neighbouring seeds start far apart. */
  static forSeed(seed: number): Random {
    return new Random(Math.imul(seed, 0x9e3779b1));
  }

  /** From 0 up to 1. */
  next(): number {
    this.state = (this.state + 0x6d2b79f5) | 0;
    let bits = Math.imul(this.state ^ (this.state >>> 15), this.state | 1);
    bits ^= bits + Math.imul(bits ^ (bits >>> 7), bits | 61);
    return ((bits ^ (bits >>> 14)) >>> 0) / 2 ** 32;
  }

  real(low: number, high: number): number {
    return low + this.next() * (high - low);
  }

  /** Both ends included. */
  int(low: number, high: number): number {
    return Math.floor(this.real(low, high + 1));
  }

  chance(probability: number): boolean {
    return this.next() < probability;
  }

  pick<T>(choices: ArrayLike<T>): T {
    return choices[this.int(0, choices.length - 1)];
  }

  weighted<T>(choices: readonly (readonly [weight: number, choice: T])[]): T {
    let remaining = this.next() * choices.reduce((sum, [weight]) => sum + weight, 0);
    return (choices.find(([weight]) => (remaining -= weight) < 0) ?? choices[0])[1];
  }

  times<T>(low: number, high: number, make: () => T): T[] {
    return Array.from({ length: this.int(low, high) }, make);
  }
}

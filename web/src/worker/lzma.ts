// Unpacks the engine. LZMA makes it a fifth smaller than gzip, which is all that browsers can undo.
//
// This reads the `.lzma` files of our own build, which state their length. A range coder gives one
// bit at a time, each by a probability that learns from the bits before it. The bits spell either
// a literal byte, or a length and a distance from which to copy.

/** Probabilities are counted in 2048ths, and each begins at a half. */
const probabilities = (count: number): Uint16Array => new Uint16Array(count).fill(1024);

class RangeDecoder {
  #range = 0xffffffff;
  #code: number;
  #at = 5;

  constructor(private readonly bytes: Uint8Array) {
    this.#code = new DataView(bytes.buffer, bytes.byteOffset).getUint32(1);
  }

  bit(model: Uint16Array, index: number): number {
    const chance = model[index] ?? 0;
    const bound = (this.#range >>> 11) * chance;
    const isOne = this.#code >= bound;
    model[index] = isOne ? chance - (chance >> 5) : chance + ((2048 - chance) >> 5);
    return this.#narrow(isOne, bound, isOne ? this.#range - bound : bound);
  }

  /** A number whose bits are as likely to be 0 as 1. */
  plain(bits: number): number {
    let value = 0;
    for (let left = bits; left > 0; left--) {
      const half = this.#range >>> 1;
      value = 2 * value + this.#narrow(this.#code >= half, half, half);
    }
    return value;
  }

  /** A number, highest bit first, each bit by the probability for those before it. */
  tree(model: Uint16Array, offset: number, bits: number): number {
    let node = 1;
    while (node < 1 << bits) node = 2 * node + this.bit(model, offset + node);
    return node - (1 << bits);
  }

  /** The same, lowest bit first. */
  reversedTree(model: Uint16Array, offset: number, bits: number): number {
    const forward = this.tree(model, offset, bits);
    let value = 0;
    for (let bit = 0; bit < bits; bit++) value = 2 * value + ((forward >> bit) & 1);
    return value;
  }

  #narrow(isOne: boolean, bound: number, range: number): number {
    if (isOne) this.#code -= bound;
    this.#range = range;
    if (range < 1 << 24) {
      this.#range *= 256;
      this.#code = this.#code * 256 + (this.bytes[this.#at++] ?? 0);
    }
    return isOne ? 1 : 0;
  }
}

/** Reads the lengths of copies, less 2: short, middling or long. */
function lengthReader(coder: RangeDecoder): (phase: number) => number {
  const [choice, short, long] = [probabilities(2), probabilities(256), probabilities(256)];
  return (phase) => {
    if (!coder.bit(choice, 0)) return coder.tree(short, 16 * phase, 3);
    if (!coder.bit(choice, 1)) return 8 + coder.tree(short, 16 * phase + 8, 3);
    return 16 + coder.tree(long, 0, 8);
  };
}

/** Reads the distances of copies, less 1: a slot gives the two highest bits and their place. */
function distanceReader(coder: RangeDecoder): (length: number) => number {
  const [slots, near, lowest] = [probabilities(256), probabilities(128), probabilities(16)];
  return (length) => {
    const slot = coder.tree(slots, 64 * Math.min(length, 3), 6);
    if (slot < 4) return slot;
    const bits = (slot >> 1) - 1;
    const base = (2 | (slot & 1)) << bits;
    if (slot < 14) return base + coder.reversedTree(near, base - slot, bits);
    return base + 16 * coder.plain(bits - 4) + coder.reversedTree(lowest, 0, 4);
  };
}

/** After a copy, the byte that it would have gone on with is a guess, until a bit differs. */
function readLiteral(coder: RangeDecoder, model: Uint16Array, guess: number | undefined): number {
  let [node, guessed] = [1, guess];
  for (let shift = 7; shift >= 0; shift--) {
    const expected = guessed === undefined ? -1 : (guessed >> shift) & 1;
    const bit = coder.bit(model, 256 * (expected + 1) + node);
    if (bit !== expected) guessed = undefined;
    node = 2 * node + bit;
  }
  return node - 256;
}

/** Takes the usual settings: 3 bits of the byte before a literal, and 2 bits of the position. */
export function unpack(file: Uint8Array): Uint8Array<ArrayBuffer> {
  const out = new Uint8Array(new DataView(file.buffer, file.byteOffset).getUint32(5, true));
  const coder = new RangeDecoder(file.subarray(13));
  const literals = Array.from({ length: 8 }, () => probabilities(0x300));
  const [isCopy, isLong, isRecent] = [probabilities(48), probabilities(48), probabilities(48)];
  const [newLength, repeatedLength] = [lengthReader(coder), lengthReader(coder)];
  const newDistance = distanceReader(coder);
  /** The last four distances, newest first. */
  const recent = [0, 0, 0, 0];
  /** Sums up the last few items. From 7 on, the last was a copy. */
  let state = 0;
  for (let at = 0; at < out.length; ) {
    const [phase, wasCopy] = [at & 3, state >= 7];
    if (!coder.bit(isCopy, 4 * state + phase)) {
      const model = literals[(out[at - 1] ?? 0) >> 5] as Uint16Array;
      out[at] = readLiteral(coder, model, wasCopy ? out[at - 1 - (recent[0] ?? 0)] : undefined);
      at += 1;
      state = state < 10 ? Math.max(state - 3, 0) : state - 6;
      continue;
    }
    // Up to four ones in a row: none for a new distance, or else which recent one to repeat.
    let ones = 0;
    while (ones < 4 && coder.bit(isRecent, 4 * state + ones)) ones++;
    let length = 1;
    if (ones === 0) {
      length = 2 + newLength(phase);
      recent.unshift(newDistance(length - 2));
      recent.pop();
      state = wasCopy ? 10 : 7;
    } else if (ones === 1 && !coder.bit(isLong, 4 * state + phase)) {
      state = wasCopy ? 11 : 9;
    } else {
      recent.unshift(...recent.splice(ones - 1, 1));
      length = 2 + repeatedLength(phase);
      state = wasCopy ? 11 : 8;
    }
    const distance = 1 + (recent[0] ?? 0);
    for (const end = at + length; at < end; at++) out[at] = out[at - distance] ?? 0;
  }
  return out;
}

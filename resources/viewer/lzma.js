// Unpacks the .lzma format of xz, as its specification by Igor Pavlov describes it. Browsers have no decoder for it, and
// it makes the module in a live page a fifth smaller than theirs would.

const HEADER_SIZE = 13;
const END_MARKER = 0xffffffff;

/** @param {number} count */
function evenChances(count) {
  return new Uint16Array(count).fill(1024);
}

class LzmaBits {
  #bytes;
  #offset = HEADER_SIZE + 5;
  #range = 0xffffffff;
  #code;

  /** @param {Uint8Array} bytes */
  constructor(bytes) {
    this.#bytes = bytes;
    this.#code = new DataView(bytes.buffer, bytes.byteOffset).getUint32(HEADER_SIZE + 1);
  }

  /** @type {(chances: Uint16Array, index: number) => number} */
  bit(chances, index) {
    const chance = chances[index];
    const bit = this.#split((this.#range >>> 11) * chance, false);
    chances[index] = bit ? chance - (chance >> 5) : chance + ((2048 - chance) >> 5);
    return bit;
  }

  /** @param {number} count */
  direct(count) {
    let value = 0;
    for (; count > 0; --count) value = 2 * value + this.#split(this.#range >>> 1, true);
    return value;
  }

  /** @type {(chances: Uint16Array, first: number, count: number, isReversed?: boolean) => number} */
  tree(chances, first, count, isReversed = false) {
    let node = 1;
    let reversed = 0;
    for (let i = 0; i < count; ++i) {
      node = 2 * node + this.bit(chances, first + node);
      reversed |= (node & 1) << i;
    }
    return isReversed ? reversed : node - (1 << count);
  }

  /** @type {(bound: number, isEven: boolean) => number} */
  #split(bound, isEven) {
    const bit = this.#code >= bound ? 1 : 0;
    this.#range = bit && !isEven ? this.#range - bound : bound;
    if (bit) this.#code -= bound;
    if (this.#range < 1 << 24) {
      if (this.#offset >= this.#bytes.length) throw new RangeError("The page is cut short");
      this.#range *= 256;
      this.#code = this.#code * 256 + this.#bytes[this.#offset++];
    }
    return bit;
  }
}

/** @type {(bits: LzmaBits, chances: Uint16Array, position: number) => number} */
function readLength(bits, chances, position) {
  if (!bits.bit(chances, 0)) return 2 + bits.tree(chances, 2 + 8 * position, 3);
  return bits.bit(chances, 1) ? 18 + bits.tree(chances, 258, 8) : 10 + bits.tree(chances, 130 + 8 * position, 3);
}

/** @type {(bytes: Uint8Array) => Uint8Array<ArrayBuffer>} The stream must end with a marker, as those of xz do. */
export function unpackLzma(bytes) {
  const [contextBits, literalMask, positionMask] = [bytes[0] % 9, (1 << Math.floor(bytes[0] / 9) % 5) - 1, (1 << Math.floor(bytes[0] / 45)) - 1];
  const bits = new LzmaBits(bytes);
  const literals = evenChances((768 * (literalMask + 1)) << contextBits);
  const [isMatch, isRepeat, isLongRepeat, repeats, slots, lowBits, alignment, matchLengths, repeatLengths] = Array.from({ length: 9 }, () => evenChances(514));
  let out = new Uint8Array(4 * bytes.length + 512);
  let size = 0;
  let state = 0;
  const distances = [0, 0, 0, 0];

  function readLiteral() {
    const first = 768 * (((size & literalMask) << contextBits) + ((out[size - 1] ?? 0) >> (8 - contextBits)));
    let symbol = 1;
    for (let match = out[size - distances[0] - 1], agrees = state >= 7; symbol < 256; match <<= 1) {
      const expected = (match >> 7) & 1;
      symbol = 2 * symbol + bits.bit(literals, first + (agrees ? (1 + expected) << 8 : 0) + symbol);
      agrees &&= (symbol & 1) === expected;
    }
    return symbol;
  }

  /** @param {number} length */
  function readDistance(length) {
    const slot = bits.tree(slots, 64 * Math.min(length - 2, 3), 6);
    if (slot < 4) return slot;
    const count = (slot >> 1) - 1;
    const base = (2 + (slot & 1)) * 2 ** count;
    return base + (slot < 14 ? bits.tree(lowBits, base - slot, count, true) : 16 * bits.direct(count - 4) + bits.tree(alignment, 0, 4, true));
  }

  for (;;) {
    if (size + 273 > out.length) {
      const larger = new Uint8Array(2 * out.length);
      larger.set(out);
      out = larger;
    }
    const position = size & positionMask;
    if (!bits.bit(isMatch, 16 * state + position)) {
      out[size] = readLiteral();
      ++size;
      state = state < 4 ? 0 : state < 10 ? state - 3 : state - 6;
      continue;
    }
    let length;
    if (!bits.bit(isRepeat, state)) {
      length = readLength(bits, matchLengths, position);
      distances.copyWithin(1, 0)[0] = readDistance(length);
      if (distances[0] === END_MARKER) return out.subarray(0, size);
      state = state < 7 ? 7 : 10;
    } else {
      let which = 0;
      while (which < 3 && bits.bit(repeats, 12 * which + state)) ++which;
      const isShort = which === 0 && !bits.bit(isLongRepeat, 16 * state + position);
      distances.unshift(...distances.splice(which, 1));
      length = isShort ? 1 : readLength(bits, repeatLengths, position);
      state = state >= 7 ? 11 : isShort ? 9 : 8;
    }
    for (; length > 0; --length, ++size) out[size] = out[size - distances[0] - 1];
  }
}

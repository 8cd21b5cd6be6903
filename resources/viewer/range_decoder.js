export const SIZE_MODELS = 8;

const TOP = 1 << 24;
const MAX_INTEGER_BITS = 53;

/** Decodes what the server's RangeEncoder writes. Probability models are numbered, and start with no counts. */
export class RangeDecoder {
  #bytes;
  #offset = 0;
  #range = 0xffffffff;
  #code = 0;
  #counts;

  /**
   * @param {Uint8Array} bytes
   * @param {number} modelCount
   */
  constructor(bytes, modelCount) {
    this.#bytes = bytes;
    this.#counts = new Uint32Array(2 * modelCount);
    for (let i = 0; i < 4; ++i) this.#shift();
  }

  /** @param {number} model */
  bit(model) {
    const zeros = this.#counts[2 * model];
    const ones = this.#counts[2 * model + 1];
    const bit = this.#take(1 + Math.floor((4094 * (2 * zeros + 1)) / (2 * (zeros + ones) + 2)));
    ++this.#counts[2 * model + bit];
    return bit;
  }

  /**
   * @param {number} nonZero
   * @param {number} negative
   * @param {number} size The first of SIZE_MODELS models.
   */
  integer(nonZero, negative, size) {
    if (!this.bit(nonZero)) return 0;
    const sign = this.bit(negative) ? -1 : 1;
    let lowerBits = 0;
    while (this.bit(size + Math.min(lowerBits, SIZE_MODELS - 1))) {
      if (++lowerBits > MAX_INTEGER_BITS) throw new RangeError("The poses are damaged");
    }
    let magnitude = 1;
    for (; lowerBits > 0; --lowerBits) magnitude = magnitude * 2 + this.#take(2048);
    return sign * magnitude;
  }

  /** @param {number} chanceOfZero In 4096ths. */
  #take(chanceOfZero) {
    const bound = (this.#range >>> 12) * chanceOfZero;
    const bit = this.#code >= bound ? 1 : 0;
    if (bit) {
      this.#code -= bound;
      this.#range -= bound;
    } else {
      this.#range = bound;
    }
    for (; this.#range < TOP; this.#range *= 256) this.#shift();
    return bit;
  }

  #shift() {
    this.#code = this.#code * 256 + (this.#offset < this.#bytes.length ? this.#bytes[this.#offset++] : 0);
  }
}

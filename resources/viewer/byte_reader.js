/** @typedef {[number, number]} Point */

const utf8 = new TextDecoder();

/** Reads the protocol's byte-level types. Reading past the end throws a RangeError. */
export class ByteReader {
  #bytes;
  #view;
  #offset = 0;

  /** @param {Uint8Array} bytes */
  constructor(bytes) {
    this.#bytes = bytes;
    this.#view = new DataView(bytes.buffer, bytes.byteOffset, bytes.byteLength);
  }

  get done() {
    return this.#offset >= this.#bytes.length;
  }

  byte() {
    return this.#view.getUint8(this.#offset++);
  }

  varint() {
    let value = 0;
    for (let weight = 1; ; weight *= 128) {
      const byte = this.byte();
      value += (byte & 127) * weight;
      if (byte < 128) return value;
    }
  }

  real() {
    this.#offset += 4;
    return this.#view.getFloat32(this.#offset - 4, true);
  }

  /** @returns {Point} */
  point() {
    return [this.real(), this.real()];
  }

  block() {
    const size = this.varint();
    if (size > this.#bytes.length - this.#offset) throw new RangeError("The message is cut short");
    this.#offset += size;
    return this.#bytes.subarray(this.#offset - size, this.#offset);
  }

  text() {
    return utf8.decode(this.block());
  }

  /**
   * A count, and then that many items.
   * @template T
   * @param {() => T} readItem
   */
  list(readItem) {
    const items = [];
    for (let count = this.varint(); count > 0; --count) items.push(readItem());
    return items;
  }
}

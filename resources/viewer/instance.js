// Calls topple.wasm, whose functions are those of io/runtime/topple.h and io/runtime/wasm/viewer_interface.cpp.

/** @typedef {string | Uint8Array | ArrayBuffer} SceneText */
/** @typedef {number | bigint | boolean | string | Uint8Array} Argument */

export const TOO_OLD = "This browser is too old to run the scene. It needs Chrome 95, Firefox 113, Safari 16.4 or later.";

/** WASI's error for a file that is not open, which none is. */
const BAD_FILE = 8;
/** Room for a ToppleValue, or for a count. */
const RESULT_SIZE = 24;
const Value = { TYPE: 0, NUMBER: 8, TEXT: 16 };

export class ToppleError extends Error {
  name = "ToppleError";
}

/** @type {(scene: SceneText) => Uint8Array} */
function bytesOfScene(scene) {
  if (typeof scene === "string") return new TextEncoder().encode(scene);
  if (ArrayBuffer.isView(scene)) return new Uint8Array(scene.buffer, scene.byteOffset, scene.byteLength);
  if (scene instanceof ArrayBuffer) return new Uint8Array(scene);
  throw new ToppleError("a scene must be the text or the bytes of its file; for an object, use JSON.stringify");
}

/**
 * Returns the system calls that the C library imports. The module reaches no file and no network through them.
 * @param {WebAssembly.Module} module
 * @param {() => ArrayBuffer} memory
 */
function systemCallsOf(module, memory) {
  /** @type {Record<string, (...values: any[]) => number>} */
  const calls = Object.fromEntries(WebAssembly.Module.imports(module).map(({ name }) => [name, () => BAD_FILE]));
  calls.clock_time_get = (_clock, _precision, result) => {
    new DataView(memory()).setBigUint64(result, BigInt(Math.round(performance.now() * 1e6)), true);
    return 0;
  };
  // This only seeds the id by which viewers tell scenes apart.
  calls.random_get = (address, size) => {
    new Uint8Array(memory(), address, size).forEach((_, i, bytes) => (bytes[i] = Math.random() * 256));
    return 0;
  };
  calls.environ_sizes_get = (count, size) => {
    for (const address of [count, size]) new DataView(memory()).setUint32(address, 0, true);
    return 0;
  };
  return calls;
}

/** One run, in a WebAssembly instance of its own. So nothing that goes wrong in it can reach another. */
export class Instance {
  /** @type {Record<string, any>} */
  #exports = {};
  #run = 0;
  #result = 0;
  #hasTrapped = false;

  /** @param {BufferSource} bytes */
  static async compile(bytes) {
    if (typeof WebAssembly === "undefined") throw new ToppleError("WebAssembly is turned off in this browser, so the scene cannot run.");
    if (!("Tag" in WebAssembly)) throw new ToppleError(TOO_OLD);
    return WebAssembly.compile(bytes).catch((error) => {
      throw new ToppleError(`topple.wasm cannot be compiled. The browser may be too old, or may forbid it: ${error.message}`);
    });
  }

  /**
   * @param {WebAssembly.Module} module
   * @param {"topple_load" | "viewer_load"} loader
   * @param {SceneText} scene
   */
  static async start(module, loader, scene) {
    const bytes = bytesOfScene(scene);
    const instance = new Instance();
    const imports = { wasi_snapshot_preview1: systemCallsOf(module, () => instance.memory) };
    instance.#exports = (await WebAssembly.instantiate(module, imports)).exports;
    instance.#exports._initialize();
    instance.#result = instance.#exports.malloc(RESULT_SIZE);
    instance.#run = instance.#invoke(loader, [bytes, bytes.length]);
    return instance;
  }

  /** @returns {ArrayBuffer} Any call may replace it with a larger one. */
  get memory() {
    return this.#exports.memory.buffer;
  }

  /**
   * Calls a function with the run and the values, and throws if that returns false or NULL.
   * @type {(name: string, ...values: Argument[]) => number}
   */
  call(name, ...values) {
    return this.#invoke(name, [this.#run, ...values]);
  }

  /** @type {(name: string) => string} */
  text(name) {
    return this.textAt(this.call(name));
  }

  /** @type {(name: string, ...values: Argument[]) => Uint8Array<ArrayBuffer>} */
  bytes(name, ...values) {
    const address = this.call(name, ...values);
    return new Uint8Array(this.memory, address, this.#exports.viewer_size()).slice();
  }

  /** @type {(name: string) => [address: number, count: number]} */
  list(name) {
    const address = this.call(name, this.#result);
    return [address, new DataView(this.memory).getUint32(this.#result, true)];
  }

  /** @type {(name: string) => number | boolean | string | null} */
  value(name) {
    this.call("topple_get", name, this.#result);
    const view = new DataView(this.memory, this.#result);
    const number = view.getFloat64(Value.NUMBER, true);
    return [null, number !== 0, number, this.textAt(view.getUint32(Value.TEXT, true))][view.getUint32(Value.TYPE, true)];
  }

  /** @param {SceneText} scene */
  restore(scene) {
    const bytes = bytesOfScene(scene);
    this.call("topple_restore", bytes, bytes.length);
  }

  /** @param {number} address */
  textAt(address) {
    const bytes = new Uint8Array(this.memory, address);
    return new TextDecoder().decode(bytes.subarray(0, bytes.indexOf(0)));
  }

  /** @type {(name: string, values: Argument[]) => number} */
  #invoke(name, values) {
    if (this.#hasTrapped) throw new ToppleError("an earlier call broke off; load the scene again");
    /** @type {number[]} */
    const copies = [];
    let result;
    try {
      result = this.#exports[name](...values.map((value) => this.#lend(value, copies)));
    } catch (error) {
      if (error instanceof ToppleError) throw error;
      this.#hasTrapped = true;
      throw new ToppleError(`Topple failed inside, as it does when memory or the stack runs out: ${error}`);
    } finally {
      if (!this.#hasTrapped) copies.forEach((address) => this.#exports.free(address));
    }
    if (!result) throw new ToppleError(this.textAt(this.#exports.topple_error()));
    return result;
  }

  /**
   * Copies a text or bytes into the module's memory, with a zero at the end, and returns the address.
   * @type {(value: Argument, copies: number[]) => number | bigint | boolean}
   */
  #lend(value, copies) {
    if (typeof value !== "string" && typeof value !== "object") return value;
    const bytes = typeof value === "string" ? new TextEncoder().encode(value.replace(/\0/g, "\ufffd")) : value;
    const address = bytes.length < 2 ** 31 ? this.#exports.malloc(bytes.length + 1) : 0;
    if (!address) throw new ToppleError("there is not enough memory for this");
    copies.push(address);
    const copy = new Uint8Array(this.memory, address, bytes.length + 1);
    copy.set(bytes);
    copy[bytes.length] = 0;
    return address;
  }
}

import { ToppleError } from "../viewer/instance.js";

/** @typedef {import("../viewer/instance.js").Instance} Instance */
/** @typedef {import("./topple.js").Run} RunInterface */
/** @typedef {import("./topple.js").RunEvent} RunEvent */

// These follow the structs of topple.h, with pointers of 32 bits.
const POSE_WORDS = 4;
const EVENT_SIZE = 32;
const Event = { STEP: 0, TYPE: 8, A: 12, B: 16, IMPULSE: 20, SENSOR: 24, TEXT: 28 };

/** @type {(value: unknown, type: string, what: string) => void} */
function expectType(value, type, what) {
  if (typeof value !== type) throw new ToppleError(`${what} must be a ${type}, not ${value === null ? null : typeof value}`);
}

/** @type {(instance: Instance, address: number) => RunEvent} */
function eventAt(instance, address) {
  const view = new DataView(instance.memory, address, EVENT_SIZE);
  const step = Number(view.getBigInt64(Event.STEP, true));
  const [type, a, b, text] = [Event.TYPE, Event.A, Event.B, Event.TEXT].map((offset) => view.getUint32(offset, true));
  const sensor = view.getUint8(Event.SENSOR) ? { sensor: /** @type {const} */ (true) } : {};
  /** @type {(() => RunEvent)[]} */
  const byType = [
    () => ({ step, type: "contact", a, b, impulse: view.getFloat32(Event.IMPULSE, true), ...sensor }),
    () => ({ step, type: "separate", a, b, ...sensor }),
    () => ({ step, type: "spawn", body: a, template: b }),
    () => ({ step, type: "remove", body: a }),
    () => ({ step, type: "break", joint: a }),
    () => ({ step, type: "print", script: a, text: instance.textAt(text) }),
  ];
  return byType[type]();
}

/** @implements {RunInterface} */
export class Run {
  #instance;
  #poses = new Float32Array();

  /** @param {Instance} instance */
  constructor(instance) {
    this.#instance = instance;
  }

  /** @param {Run} run */
  static instanceOf(run) {
    return run.#instance;
  }

  get warnings() {
    return this.#instance.text("topple_warnings").split("\n").filter(Boolean);
  }

  step(count = 1) {
    expectType(count, "number", "the number of steps");
    if (!Number.isSafeInteger(count)) throw new ToppleError(`the number of steps must be a whole number, not ${count}`);
    this.#instance.call("topple_step", BigInt(count));
  }

  reset() {
    this.#instance.call("topple_reset");
  }

  /** @type {RunInterface["key"]} */
  key(name, down) {
    expectType(name, "string", "a key's name");
    if (down === undefined) throw new ToppleError("say whether the key is down, with true or false");
    this.#instance.call("topple_key", name, Boolean(down));
  }

  /** @type {RunInterface["pointer"]} */
  pointer(x, y, down) {
    if (down === undefined) throw new ToppleError("say whether the pointer is down, with true or false");
    if (down) for (const coordinate of [x, y]) expectType(coordinate, "number", "the pointer's x and y");
    this.#instance.call("topple_pointer", Number(x), Number(y), Boolean(down));
  }

  /** @type {RunInterface["play"]} */
  play(lines) {
    expectType(lines, "string", "a play-through");
    this.#instance.call("topple_play", lines);
  }

  /** @type {RunInterface["control"]} */
  control(name, value) {
    expectType(name, "string", "a control's name");
    if (typeof value !== "boolean") expectType(value, "number", `the value for "${name}"`);
    this.#instance.call("topple_control", name, value);
  }

  /** @type {RunInterface["get"]} */
  get(name) {
    expectType(name, "string", "a value's name");
    return this.#instance.value(name);
  }

  /** @type {RunInterface["set"]} */
  set(name, value) {
    expectType(name, "string", "a value's name");
    if (typeof value !== "string" && typeof value !== "boolean") expectType(value, "number", `the value for "${name}"`);
    this.#instance.call(typeof value === "string" ? "topple_set_text" : "topple_set", name, value);
  }

  poses() {
    const [address, count] = this.#instance.list("topple_poses");
    const length = count * POSE_WORDS;
    if (this.#poses.length !== length) this.#poses = new Float32Array(length);
    this.#poses.set(new Float32Array(this.#instance.memory, address, length));
    const words = new Uint32Array(this.#instance.memory, address, length);
    for (let i = 0; i < length; i += POSE_WORDS) this.#poses[i] = words[i];
    return this.#poses;
  }

  events() {
    const [address, count] = this.#instance.list("topple_events");
    return Array.from({ length: count }, (_, i) => eventAt(this.#instance, address + i * EVENT_SIZE));
  }

  report() {
    return JSON.parse(this.#instance.text("topple_report"));
  }

  save() {
    return this.#instance.text("topple_save");
  }

  /** @type {RunInterface["restore"]} */
  restore(scene) {
    this.#instance.restore(scene);
  }
}

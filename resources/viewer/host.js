import { Instance, ToppleError } from "./instance.js";

/**
 * What a viewer asks of a run. These are the stream's messages, and a few that only a run of one's own takes.
 * A key or a button has `down`. A control may have `wait`, the seconds for which a run that it begins anew stays at its start.
 * @typedef {{type: string, [key: string]: any}} Message
 */

/**
 * What the run has come to.
 * @typedef {object} Update
 * @property {Uint8Array} message The next message of the compact stream. It is empty if nothing has changed.
 * @property {number} step
 * @property {number} first The first step that can be sought.
 * @property {number} last
 * @property {boolean} running
 * @property {boolean} atRest Whether the run waits for an input, as nothing can move until then.
 * @property {number} owed The steps that real time is ahead by. It is over 1 while the device cannot keep up.
 * @property {number} speed Simulated seconds for each real one, of late.
 * @property {string | null} error Why the run halted, or refused a message.
 * @property {import("./connection.js").Reading | null} reading
 */

// These times are in seconds.
/** How long one call may step for. */
const SLICE = 0.012;
/** A run that is further behind than this does not make up the rest. */
const MAX_LAG = 0.1;
const SPEED_WINDOW = 2;

const NO_BODY = 0xffffffff;

/** Keeps a run in step with real time, obeys a viewer's messages, and encodes what is to be drawn. It needs no DOM. */
export class Host {
  running = false;
  /** A game's time goes on while all is at rest, and a lesson's does not. */
  waitsAtRest = true;
  onStep = () => {};

  #instance;
  #owed = 0;
  /** @type {Set<string | number>} The keys and buttons that have gone down or up since the last step. */
  #changed = new Set();
  /** @type {Message[]} Their further changes wait, so that a step sees even the shortest press. */
  #postponed = [];
  #showsGhost = true;
  #hasEncoded = false;
  /** @type {number | null} */
  #inspected = null;
  #speed = 1;
  #measured = { real: 0, simulated: 0 };

  /** @param {Instance} instance */
  constructor(instance) {
    this.#instance = instance;
  }

  /** @type {(module: Uint8Array<ArrayBuffer>, scene: Uint8Array) => Promise<Host>} */
  static async open(module, scene) {
    return new Host(await Instance.start(await Instance.compile(module), "viewer_load", scene));
  }

  /**
   * @param {Message[]} messages
   * @param {number} elapsed Seconds since the last call.
   * @returns {Update}
   */
  advance(messages, elapsed) {
    const errors = messages.map((message) => errorOf(() => this.#take(message)));
    const halt = this.running ? errorOf(() => this.#stepFor(elapsed)) : null;
    if (halt) this.running = false;
    if (!this.running || this.#timeline().atRest) errors.push(errorOf(() => this.#obeyPostponed()));
    errors.push(new TextDecoder().decode(this.#instance.bytes("viewer_trial_notice")));
    const message = this.#instance.bytes("viewer_frame", this.running, this.#showsGhost, !this.#hasEncoded);
    this.#hasEncoded = true;
    const { step, first, last, atRest } = this.#timeline();
    const error = halt ?? errors.find(Boolean) ?? null;
    return { message, step, first, last, running: this.running, atRest, owed: this.#owed, speed: this.#speed, error, reading: this.#reading() };
  }

  /** @param {string} key */
  picture(key) {
    return this.#instance.bytes("viewer_picture", key);
  }

  plots() {
    return this.#instance.bytes("viewer_plots");
  }

  save() {
    return this.#instance.text("topple_save");
  }

  report() {
    return JSON.parse(this.#instance.text("topple_report"));
  }

  warnings() {
    return this.#instance.text("topple_warnings");
  }

  #timeline() {
    const address = this.#instance.call("viewer_timeline");
    const [step, first, last, stepsPerSecond, isAtRest] = new Float64Array(this.#instance.memory, address, 5);
    return { step, first, last, stepsPerSecond, atRest: this.waitsAtRest && isAtRest === 1 };
  }

  /** @param {Message} message */
  #take(message) {
    if (message.type === "reset" || message.type === "seek") this.#obeyPostponed();
    if (message.down === undefined) return this.#obey(message);
    const pressed = message.key ?? message.control;
    if (this.#changed.has(pressed)) return void this.#postponed.push(message);
    this.#changed.add(pressed);
    this.#obey(message);
  }

  #obeyPostponed() {
    this.#changed.clear();
    for (const message of this.#postponed.splice(0)) this.#obey(message);
  }

  /** @param {Message} message */
  #obey(message) {
    const instance = this.#instance;
    if (this.waitsAtRest && (message.down || message.type === "grab" || message.type === "press")) this.running = true;
    switch (message.type) {
      case "play":
        if (this.#timeline().atRest) instance.call("topple_reset");
        this.running = true;
        this.#owed = 0;
        break;
      case "pause":
        this.running = false;
        break;
      case "reset":
        this.running = false;
        instance.call("topple_reset");
        break;
      case "seek":
        this.running = false;
        instance.call("viewer_seek", message.step);
        break;
      case "ghost":
        this.#showsGhost = message.shown;
        break;
      case "control":
        instance.call("viewer_control", message.control, message.value);
        if (this.#timeline().step === 0) this.#owed = -(message.wait ?? 0) * this.#timeline().stepsPerSecond;
        break;
      case "key":
        instance.call("topple_key", message.key, message.down);
        break;
      case "grab":
        instance.call("viewer_press", message.body, ...message.anchor);
        break;
      case "press":
        instance.call("viewer_press", NO_BODY, ...message.target);
        break;
      case "drag":
        instance.call("viewer_drag", ...message.target);
        break;
      case "release":
        instance.call("topple_pointer", 0, 0, false);
        break;
      case "addTrials":
        instance.call("viewer_add_trials", message.isRange);
        break;
      case "removeTrials":
        instance.call("viewer_remove_trials", message.first, message.count);
        break;
      case "chartTrials":
        instance.call("viewer_chart_trials", message.x, message.y, message.fit);
        break;
      case "inspect":
        this.#inspected = message.body;
        break;
    }
  }

  /** @param {number} elapsed */
  #stepFor(elapsed) {
    const { stepsPerSecond } = this.#timeline();
    const deadline = performance.now() + 1000 * SLICE;
    const isDelayed = this.#owed < 0;
    this.#owed = Math.min(this.#owed + elapsed * stepsPerSecond, 1 + MAX_LAG * stepsPerSecond);
    let taken = 0;
    while (this.running && this.#owed >= 1 && !this.#timeline().atRest && (taken === 0 || performance.now() < deadline)) {
      this.#instance.call("topple_step", 1n);
      --this.#owed;
      ++taken;
      this.#changed.clear();
      for (const message of this.#postponed.splice(0)) this.#take(message);
      this.onStep();
    }
    if (this.#timeline().atRest) this.#owed = 0;
    if (this.#timeline().atRest || isDelayed) [this.#speed, this.#measured] = [1, { real: 0, simulated: 0 }];
    else this.#measure(elapsed, taken / stepsPerSecond, 1 / stepsPerSecond);
  }

  /** @type {(real: number, simulated: number, stepTime: number) => void} */
  #measure(real, simulated, stepTime) {
    const sums = { real: this.#measured.real + real, simulated: this.#measured.simulated + simulated };
    this.#measured = sums.real < SPEED_WINDOW ? sums : { real: 0, simulated: 0 };
    if (sums.real >= SPEED_WINDOW) this.#speed = Math.min(1, (sums.simulated + stepTime) / sums.real);
  }

  /** @returns {Update["reading"]} */
  #reading() {
    const body = this.#inspected;
    if (body === null) return null;
    const keys = ["x", "y", "angle", "vx", "vy", "angularVelocity"];
    const [x, y, angle, vx, vy, angularVelocity] = keys.map((key) => Number(this.#instance.value(`#${body}.${key}`)));
    return { body, position: [x, y], angle, linearVelocity: [vx, vy], angularVelocity };
  }
}

/**
 * Does the work, and returns the message of what Topple refused. Any other error goes on to the caller.
 * @param {() => void} work
 */
function errorOf(work) {
  try {
    work();
    return null;
  } catch (error) {
    if (error instanceof ToppleError) return error.message;
    throw error;
  }
}

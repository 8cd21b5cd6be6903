import { csvFile } from "./dom.js";
import { startHost } from "./host_calls.js";
import { TOO_OLD } from "./instance.js";
import { Updates } from "./updates.js";

/** @typedef {import("./decoder.js").State} State */
/** @typedef {import("./host.js").Message} Message */
/** @typedef {import("./source.js").Source} Source */

/** Below this share of real time, the page says that the device is too slow. */
const SLOW = 0.8;
/** Of several such messages in a row, only the last counts. */
const SUPERSEDED = ["seek", "drag"];

/**
 * Unpacks what zlib has compressed.
 * @param {Blob} blob
 */
export async function inflate(blob) {
  if (typeof DecompressionStream === "undefined") throw new Error(TOO_OLD);
  return new Uint8Array(await new Response(blob.stream().pipeThrough(new DecompressionStream("deflate"))).arrayBuffer());
}

/**
 * A run on this device. Each frame of the screen asks it to catch up with real time, so it rests when the tab does.
 * @implements {Source}
 */
export class OwnRun {
  /** @type {Source["status"]} */
  status = "starting";
  /** @type {import("./connection.js").Reading | null} */
  reading = null;
  /** @type {import("./source.js").Timeline | null} */
  timeline = null;
  atRest = false;
  isInWorker = false;
  onChange = () => {};
  files = {
    plots: async () => csvFile(await this.call("plots")),
    scene: async () => new Blob([await this.call("save")], { type: "application/json" }),
  };
  /** @type {import("./host_calls.js").HostCall} */
  call = () => Promise.reject(new Error("The run has not started."));
  close = () => {};

  #updates = new Updates();
  /** @type {State | null} */
  #state = null;
  /** @type {Message[]} */
  #messages = [];
  #isAsking = false;
  /** The time up to which the run has been asked to step. It is NaN after a rest, which is not made up. */
  #askedUntil = NaN;
  #speed = 1;
  #remark = "";

  /**
   * Returns the first state, in which the run is paused. If it cannot start, it returns null and the notice says why.
   * @param {() => Worker} newWorker
   * @param {() => Promise<[module: Uint8Array, scene: Uint8Array]>} load
   */
  async start(newWorker, load) {
    try {
      const [host, bytes] = await Promise.all([startHost(newWorker), load()]);
      const stop = new AbortController();
      Object.assign(this, host, { close: () => (host.close(), stop.abort()) });
      document.addEventListener("visibilitychange", () => (this.#askedUntil = NaN), { signal: stop.signal });
      await this.call("open", ...bytes);
      this.#remark = await this.call("warnings");
      this.#take(await this.call("advance", [], 0));
      this.status = "open";
    } catch (error) {
      this.#fail(error);
    }
    return this.#state;
  }

  get isIdle() {
    return this.status !== "open" || (this.#messages.length === 0 && !this.timeline?.playing);
  }

  get notice() {
    const isSlow = this.timeline?.playing && this.#speed < SLOW;
    const percent = Math.max(1, Math.round(100 * this.#speed));
    return this.#remark || (isSlow ? `This device is too slow for the scene, which runs at ${percent}% of its speed.` : "");
  }

  /** @param {string} text It shows until the run is next played or reset. */
  remark(text) {
    this.#remark = text;
    this.onChange();
  }

  /** @param {Message} message */
  send(message) {
    if (message.type === "play" || message.type === "reset") this.#remark = "";
    if (SUPERSEDED.includes(message.type) && this.#messages[this.#messages.length - 1]?.type === message.type) this.#messages.pop();
    this.#messages.push(message);
    this.onChange();
  }

  /** @param {string} key */
  async picture(key) {
    return new Blob([await this.call("picture", key)]);
  }

  /** @param {number} now */
  sample(now) {
    if (!this.isIdle && !this.#isAsking) this.#ask(now);
    return this.#state;
  }

  /** @param {number} now */
  async #ask(now) {
    this.#isAsking = true;
    const elapsed = Math.max(0, now - this.#askedUntil) / 1000 || 0;
    this.#askedUntil = now;
    try {
      const update = await this.call("advance", this.#messages.splice(0), elapsed);
      this.#take(update);
      // A worker that is behind must not wait for the next frame.
      if (this.isInWorker && this.timeline?.playing && update.owed >= 1 && !document.hidden) return void this.#ask(performance.now());
    } catch (error) {
      this.#fail(error);
    }
    this.#isAsking = false;
  }

  /** @param {import("./host.js").Update} update */
  #take(update) {
    const { first, last, step, running, atRest, error } = update;
    this.#state = this.#updates.take(update);
    this.timeline = { first, last, step, playing: running && !atRest };
    this.atRest = running && atRest;
    this.reading = update.reading;
    this.#speed = update.speed;
    if (!this.timeline.playing) this.#askedUntil = NaN;
    if (error) this.#remark = error[0].toUpperCase() + error.slice(1);
    this.onChange();
  }

  /** @param {unknown} error */
  #fail(error) {
    this.status = "failed";
    this.timeline = null;
    this.remark(error instanceof Error ? error.message : String(error));
  }
}

import { ByteReader } from "./byte_reader.js";
import { Decoder } from "./decoder.js";
import { bytesOfBase64 } from "./dom.js";
import { blend } from "./playback.js";

/** @typedef {import("./decoder.js").State} State */
/** @typedef {import("./source.js").Source} Source */

/** @param {Element} element */
function bytesOf(element) {
  return bytesOfBase64(element.textContent ?? "");
}

/**
 * Plays the run that an exported page holds, in segments ("reels") that each begin with a keyframe.
 * @implements {Source}
 */
export class Replay {
  status = /** @type {const} */ ("open");
  isIdle = false;
  playing = !matchMedia("(prefers-reduced-motion: reduce)").matches;

  #reels = /** @type {HTMLElement[]} */ ([...document.querySelectorAll("script[data-first]")]);
  #first = Number(this.#reels[0].dataset.first);
  #last = Number(this.#reels[this.#reels.length - 1].dataset.last);
  /** @type {{reel: HTMLElement, states: State[]} | null} */
  #decoded = null;
  #step = this.#first;
  #sampledAt = NaN;

  get timeline() {
    return { first: this.#first, last: this.#last, step: Math.floor(this.#step), playing: this.playing };
  }

  /** @param {import("./host.js").Message} message */
  send({ type, step }) {
    if (type === "seek") this.seek(step);
    if (type === "play" && this.#step >= this.#last) this.#step = this.#first;
    if (type === "play" || type === "pause") this.playing = type === "play";
  }

  /** @param {number} step */
  seek(step) {
    this.#step = Math.max(this.#first, Math.min(this.#last, step));
    this.playing = false;
  }

  /** @param {string} key */
  async picture(key) {
    return new Blob([bytesOf(/** @type {Element} */ (document.querySelector(`script[data-picture="${btoa(key)}"]`)))]);
  }

  /** @type {(now: number) => State} */
  sample(now) {
    const { stepsPerSecond, speed } = this.#statesAround(this.#step)[0].info;
    // A tab that was hidden goes on where it was.
    if (this.playing) this.#step += (Math.min(now - this.#sampledAt || 0, 250) / 1000) * stepsPerSecond * speed;
    if (this.#step >= this.#last) this.seek(this.#last);
    this.#sampledAt = now;
    const step = Math.floor(this.#step);

    const [shown, next] = this.#statesAround(this.#step);
    const glides = this.playing && next && next.step - shown.step <= stepsPerSecond / 10;
    const poses = glides ? blend(shown, next, (this.#step - shown.step) / (next.step - shown.step)) : shown.poses;
    return { ...shown, step, poses, running: this.playing, inPast: true };
  }

  /**
   * Returns the state at or before the step, and the next one of its reel.
   * @param {number} step
   */
  #statesAround(step) {
    const reel = this.#reels.filter(({ dataset }) => Number(dataset.first) <= step).pop() ?? this.#reels[0];
    if (this.#decoded?.reel !== reel) {
      this.#decoded = { reel, states: [] };
      const decoder = new Decoder();
      for (const reader = new ByteReader(bytesOf(reel)); !reader.done; ) {
        this.#decoded.states.push(/** @type {State} */ (decoder.push(reader.block())));
      }
    }
    const { states } = this.#decoded;
    const index = states.filter((state) => state.step <= step).length - 1;
    return states.slice(index, index + 2);
  }
}

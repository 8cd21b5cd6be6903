import { ByteReader } from "./byte_reader.js";
import { Decoder } from "./decoder.js";
import { byId, setText } from "./dom.js";
import { blend } from "./playback.js";

/** @typedef {import("./decoder.js").State} State */

/** @param {Element} element */
function bytesOf(element) {
  return Uint8Array.from(atob(element.textContent ?? ""), (character) => character.charCodeAt(0));
}

/** Plays the run that an exported page holds, in segments ("reels") that each begin with a keyframe. */
export class Replay {
  playing = !matchMedia("(prefers-reduced-motion: reduce)").matches;

  #reels = /** @type {HTMLElement[]} */ ([...document.querySelectorAll("script[data-first]")]);
  #first = Number(this.#reels[0].dataset.first);
  #last = Number(this.#reels[this.#reels.length - 1].dataset.last);
  /** @type {{reel: HTMLElement, states: State[]} | null} */
  #decoded = null;
  #bar = /** @type {HTMLInputElement} */ (byId("scrub"));
  #step = this.#first;
  #sampledAt = NaN;

  constructor() {
    byId("replay").hidden = false;
    Object.assign(this.#bar, { min: this.#first, max: this.#last });
    this.#bar.addEventListener("input", () => this.seek(this.#bar.valueAsNumber));
    byId("play").addEventListener("click", () => this.#toggle());
    addEventListener("keydown", ({ key, target }) => key === " " && !(target instanceof HTMLButtonElement) && this.#toggle());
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
    if (this.#bar.valueAsNumber !== step) this.#bar.valueAsNumber = step;
    setText(byId("play"), this.playing ? "Pause" : "Play");

    const [shown, next] = this.#statesAround(this.#step);
    const glides = this.playing && next && next.step - shown.step <= stepsPerSecond / 10;
    const poses = glides ? blend(shown, next, (this.#step - shown.step) / (next.step - shown.step)) : shown.poses;
    return { ...shown, step, poses, running: this.playing, inPast: true };
  }

  #toggle() {
    if (this.#step >= this.#last) this.#step = this.#first;
    this.playing = !this.playing;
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

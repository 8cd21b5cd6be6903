import { Decoder } from "./decoder.js";
import { blend } from "./playback.js";

/** @typedef {import("./decoder.js").State} State */

/** Turns a Host's updates into states to draw. */
export class Updates {
  #decoder = new Decoder();
  /** @type {State | null} */
  #latest = null;
  /** @type {State | null} The last state of an earlier step, unless the run has jumped since. */
  #earlier = null;

  /**
   * Returns the state to draw. Steps do not fall on the screen's frames, so a running one is drawn up to a step late,
   * between the last two poses.
   * @param {import("./host.js").Update} update
   * @returns {State}
   */
  take({ message, step, running, atRest, owed }) {
    const before = this.#latest;
    const decoded = message.length > 0 ? this.#decoder.push(message) : null;
    const latest = (this.#latest = /** @type {State} */ ({ ...(decoded ?? before), step }));
    if (decoded?.jumped || !running) this.#earlier = null;
    else if (before && before.step < step) this.#earlier = before;

    const earlier = this.#earlier;
    if (!earlier || atRest || owed < 0 || owed >= 1 || earlier.poses === latest.poses) return latest;
    return { ...latest, poses: blend(latest, earlier, (1 - owed) / (step - earlier.step)) };
  }
}

/** @typedef {import("./decoder.js").State} State */

// These times are in milliseconds.
const MAX_DELAY = 1200;
const MAX_JITTER = 400;
const JITTER_HALF_LIFE = 4000;
/** The part of a second by which playback may run fast or slow to reach its delay. */
const SLEW = 0.1;
const MAX_SLEWED = 500;
const MAX_QUEUE = 300;

/**
 * Interpolates the poses between two states, in the first state's order.
 * @param {State} from
 * @param {State} to
 * @param {number} fraction
 */
export function blend(from, to, fraction) {
  const poses = from.poses.slice();
  from.bodies.forEach(({ id }, index) => {
    const other = from.bodies === to.bodies ? index : to.indexOf.get(id);
    if (other === undefined) return;
    for (let axis = 0; axis < 3; ++axis) {
      poses[3 * index + axis] += (to.poses[3 * other + axis] - poses[3 * index + axis]) * fraction;
    }
  });
  return poses;
}

/** Plays states back on the sender's clock, just late enough to always have two to draw between. */
export class Playback {
  /** @type {State[]} */
  #queue = [];
  /** Local time less the sender's, for the quickest recent message. */
  #offset = Infinity;
  #jitter = 0;
  /** The usual time between states that move something. */
  #interval = 1000 / 60;
  #movedAt = -Infinity;
  #lastGap = 0;
  /** Local time less the time being shown. */
  #behind = NaN;
  #sampledAt = -Infinity;

  /**
   * @param {State} state
   * @param {number} now
   */
  push(state, now) {
    const last = this.#queue[this.#queue.length - 1];
    const transit = now - state.clock;
    if (!last || state.clock < last.clock || (state.jumped && transit - this.#offset > MAX_DELAY)) {
      this.#queue = [];
      this.#offset = transit;
      this.#behind = NaN;
    }
    const elapsed = last ? Math.max(0, state.clock - last.clock) : 0;
    // The offset creeps upwards, to follow a sender whose clock is slower or whose route got longer.
    this.#offset = Math.min(transit, this.#offset + elapsed * 0.002);
    const lateness = Math.min(transit - this.#offset, MAX_JITTER);
    this.#jitter = Math.max(lateness, this.#jitter * 0.5 ** (elapsed / JITTER_HALF_LIFE));

    if (last && state.poses !== last.poses) {
      // One long gap is a pause in the motion, but two in a row mean a lower frame rate.
      const gap = state.clock - this.#movedAt;
      const usual = Math.min(gap, this.#lastGap);
      if (state.running && usual > 0 && usual < MAX_DELAY) this.#interval += (usual - this.#interval) * 0.3;
      this.#lastGap = gap;
      this.#movedAt = state.clock;
    }
    this.#queue.push(state);
    if (this.#queue.length > MAX_QUEUE) this.#queue.shift();
  }

  /**
   * Returns the state to draw now.
   * @param {number} now
   * @returns {State | null}
   */
  sample(now) {
    const wanted = this.#offset + Math.min(this.#interval * 1.2 + this.#jitter + 4, MAX_DELAY);
    const slew = (now - this.#sampledAt) * SLEW;
    const error = wanted - this.#behind;
    this.#behind = Math.abs(error) < MAX_SLEWED ? this.#behind + Math.max(-slew, Math.min(slew * 3, error)) : wanted;
    this.#sampledAt = now;

    const clock = now - this.#behind;
    const queue = this.#queue;
    let due = 0;
    while (due + 1 < queue.length && queue[due + 1].clock <= clock) ++due;
    const shown = queue[due];
    if (!shown) return null;
    // Messages in between, such as the camera's, must not restart a movement.
    queue.splice(0, queue.findIndex(({ poses }) => poses === shown.poses));
    const next = queue.find(({ poses }) => poses !== shown.poses);
    if (!next) queue.splice(1, queue.indexOf(shown) - 1);
    if (!next || next.jumped) return shown;

    const start = Math.max(queue[0].clock, next.clock - 2 * this.#interval);
    return clock > start ? { ...shown, poses: blend(shown, next, (clock - start) / (next.clock - start)) } : shown;
  }
}

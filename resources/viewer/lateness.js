/** Measures how far a stream is behind its sender, against the quickest message so far. */
export class Lateness {
  milliseconds = 0;

  #quickest = Infinity;
  #lastClock = -Infinity;

  /**
   * @param {number} clock The sender's time of a message.
   * @param {number} now The time at which it has arrived.
   */
  note(clock, now) {
    if (clock < this.#lastClock) this.#quickest = Infinity; // Another sender has taken over.
    // The mark creeps upwards, to follow a sender whose clock is slower.
    const drift = 0.002 * Math.max(0, clock - this.#lastClock);
    this.#quickest = Math.min(now - clock, this.#quickest + drift);
    this.#lastClock = clock;
    this.milliseconds = now - clock - this.#quickest;
  }
}

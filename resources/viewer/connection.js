import { Decoder, VersionError } from "./decoder.js";

/** @typedef {"connecting" | "open" | "lost" | "dropped" | "incompatible"} Status */

/**
 * A body's exact values, in answer to an `inspect` message.
 * @typedef {object} Reading
 * @property {number} body
 * @property {[number, number]} position
 * @property {number} angle
 * @property {[number, number]} linearVelocity
 * @property {number} angularVelocity
 */

const DROPPED_CODE = 4000;
/** The server speaks every second. A first keyframe may be large, so it gets longer. */
const SILENCE_LIMIT = 5000;
const FIRST_MESSAGE_LIMIT = 30000;
const FIRST_RETRY = 250;
const LONGEST_RETRY = 3000;

/** The compact stream, reconnected whenever it breaks or falls silent. */
export class Connection {
  /** @type {Status} */
  status = "connecting";
  /** @type {(state: import("./decoder.js").State) => void} */
  onState = () => {};
  /** @type {(reading: Reading) => void} */
  onReading = () => {};

  #url;
  /** @type {WebSocket | null} */
  #socket = null;
  #timer = 0;
  #retry = FIRST_RETRY;
  #patience = SILENCE_LIMIT;

  /** @param {URL} url */
  constructor(url) {
    this.#url = url;
    this.#open();
  }

  /** @param {object} message */
  send(message) {
    if (this.#socket?.readyState === WebSocket.OPEN) this.#socket.send(JSON.stringify(message));
  }

  /** Skips the wait for the next attempt, as when a phone is unlocked. */
  retryNow() {
    if (this.status === "lost" && !this.#socket) this.#open();
  }

  #open() {
    const decoder = new Decoder();
    const socket = (this.#socket = new WebSocket(this.#url));
    socket.binaryType = "arraybuffer";
    socket.onopen = () => this.#expectWithin(FIRST_MESSAGE_LIMIT);
    socket.onclose = ({ code }) => this.#end(code === DROPPED_CODE ? "dropped" : "lost");
    socket.onmessage = ({ data }) => {
      try {
        this.#receive(decoder, data);
      } catch (error) {
        console.error(error);
        this.#end(error instanceof VersionError ? "incompatible" : "lost");
      }
    };
    this.#expectWithin(SILENCE_LIMIT);
  }

  /**
   * @param {Decoder} decoder
   * @param {string | ArrayBuffer} data
   */
  #receive(decoder, data) {
    if (typeof data === "string") return this.onReading(JSON.parse(data));
    // A keyframe as large as the largest so far may take a slow network this long, at 50 kB a second.
    this.#patience = Math.max(this.#patience, data.byteLength / 50);
    this.#expectWithin(this.#patience);
    const state = decoder.push(data);
    if (!state) return;
    this.status = "open";
    this.#retry = FIRST_RETRY;
    this.onState(state);
  }

  /** @param {number} milliseconds */
  #expectWithin(milliseconds) {
    clearTimeout(this.#timer);
    this.#timer = setTimeout(() => this.#end("lost"), milliseconds);
  }

  /** @param {Status} status */
  #end(status) {
    clearTimeout(this.#timer);
    if (this.#socket) {
      this.#socket.onopen = this.#socket.onmessage = this.#socket.onclose = null;
      this.#socket.close();
      this.#socket = null;
    }
    this.status = status;
    if (status !== "lost") return;
    // At random, so that a crowd does not come back in the same instant.
    this.#timer = setTimeout(() => this.#open(), this.#retry * (0.5 + Math.random()));
    this.#retry = Math.min(this.#retry * 2, LONGEST_RETRY);
  }
}

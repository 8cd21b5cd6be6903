import { Decoder, VersionError } from "./decoder.js";
import { Lateness } from "./lateness.js";

/** @typedef {"connecting" | "vacant" | "open" | "silent" | "lost" | "full" | "refused" | "dropped" | "incompatible"} Status */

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
/** The server sends a message every second. A first keyframe may be large, so it gets more time. */
const SILENCE_LIMIT = 5000;
const FIRST_MESSAGE_LIMIT = 30000;
/** After this long without a first message, a relay is asked whether anybody presents in the room. */
const VACANCY_TIME = 1000;
const FIRST_RETRY = 250;
const LONGEST_RETRY = 3000;
/** A relay first replays its buffer, even if the presenter has gone. Messages within this time count as that replay. */
const REPLAY_TIME = 300;
/** A relay leaves out nothing for a slow viewer. One that is this late connects anew, which skips what was queued for it. */
const CATCH_UP_LATENESS = 6000;
/** The new connection begins with the relay's buffer, so it gets this long before it is judged. */
const CATCH_UP_INTERVAL = 10000;

/** Receives the compact stream, and reconnects whenever it breaks or falls silent. */
export class Connection {
  /** @type {Status} */
  status = "connecting";
  /** @type {(state: import("./decoder.js").State) => void} */
  onState = () => {};
  /** @type {(reading: Reading) => void} */
  onReading = () => {};
  onOpen = () => {};
  lateness = new Lateness();

  #caughtUpAt = -Infinity;
  #streamUrl;
  #pageUrl;
  /** @type {WebSocket | null} */
  #socket = null;
  #timer = 0;
  #waitsToRetry = false;
  #retry = FIRST_RETRY;
  #patience = SILENCE_LIMIT;
  #isRelayed = false;
  /** @type {{last: import("./decoder.js").State | null} | null} Null once this socket's replay is over. */
  #replay = null;

  /**
   * @param {URL} streamUrl
   * @param {URL} pageUrl Asked whether the server is back.
   */
  constructor(streamUrl, pageUrl) {
    this.#streamUrl = streamUrl;
    this.#pageUrl = pageUrl;
    this.#open();
  }

  /** @param {object} message */
  send(message) {
    if (this.#socket?.readyState === WebSocket.OPEN) this.#socket.send(JSON.stringify(message));
  }

  /** Skips the wait for the next attempt, as when a phone is unlocked. */
  retryNow() {
    if (this.#waitsToRetry) this.#probe();
  }

  /** Asks over HTTP first, as a failed handshake gives no reason, and Firefox delays further ones by up to a minute. */
  async #probe() {
    clearTimeout(this.#timer);
    this.#waitsToRetry = false;
    const abort = new AbortController();
    this.#after(SILENCE_LIMIT, () => abort.abort());
    const answer = await fetch(this.#pageUrl, { method: "HEAD", cache: "no-store", signal: abort.signal }).catch(() => null);
    if (answer?.ok) this.#open();
    else if (answer?.status === 403) this.#end("refused");
    // A proxy whose server is down may say 503 too, but names no time.
    else this.#end(answer?.status === 503 && answer.headers.has("Retry-After") ? "full" : "lost");
  }

  /** @param {WebSocket} socket */
  async #askIfVacant(socket) {
    const isWaiting = () => socket === this.#socket && this.status === "connecting" && this.#replay?.last === null;
    if (!isWaiting()) return;
    const answer = await fetch(new URL(`room${this.#pageUrl.search}`, this.#pageUrl), { method: "HEAD", cache: "no-store" }).catch(() => null);
    if (answer?.status === 403 && isWaiting()) this.status = "vacant";
  }

  #open() {
    const decoder = new Decoder();
    const socket = (this.#socket = new WebSocket(this.#streamUrl));
    this.#replay = { last: null };
    socket.binaryType = "arraybuffer";
    socket.onopen = () => {
      this.#after(FIRST_MESSAGE_LIMIT, () => this.#end(this.status));
      this.onOpen();
      setTimeout(() => this.#askIfVacant(socket), VACANCY_TIME);
    };
    socket.onclose = ({ code }) => this.#end(code === DROPPED_CODE ? "dropped" : "lost");
    socket.onmessage = ({ data }) => {
      try {
        this.#receive(decoder, data);
      } catch (error) {
        console.error(error);
        this.#end(error instanceof VersionError ? "incompatible" : "lost");
      }
    };
    this.#after(SILENCE_LIMIT, () => this.#end("lost"));
  }

  /**
   * @param {Decoder} decoder
   * @param {string | ArrayBuffer} data
   */
  #receive(decoder, data) {
    if (typeof data === "string") return this.onReading(JSON.parse(data));
    // A keyframe as large as the largest so far may take a slow network this long, at 50 kB a second.
    this.#patience = Math.max(this.#patience, data.byteLength / 50);
    const state = decoder.push(data);
    if (state) {
      this.#isRelayed = !state.info.interactive;
      this.lateness.note(state.clock, performance.now());
    }
    if (this.#replay && (this.#isRelayed || !state)) return this.#holdBack(this.#replay, state);
    this.#replay = null;
    this.#expectMore();
    if (!state) return;
    this.status = "open";
    this.#retry = FIRST_RETRY;
    this.onState(state);
    if (this.#isRelayed && this.lateness.milliseconds > CATCH_UP_LATENESS && performance.now() - this.#caughtUpAt > CATCH_UP_INTERVAL) {
      this.#caughtUpAt = performance.now();
      this.#close();
      this.#open();
    }
  }

  /** @type {(replay: {last: import("./decoder.js").State | null}, state: import("./decoder.js").State | null) => void} */
  #holdBack(replay, state) {
    if (state && !replay.last) {
      this.#after(REPLAY_TIME, () => {
        this.#replay = null;
        if (replay.last) this.onState(replay.last);
        this.#expectMore();
      });
    }
    replay.last = state ?? replay.last;
  }

  #expectMore() {
    this.#after(this.#patience / 2, () => {
      this.status = "silent";
      this.#after(this.#patience / 2, () => this.#end(this.#isRelayed ? "silent" : "lost"));
    });
  }

  /** @type {(milliseconds: number, action: () => void) => void} */
  #after(milliseconds, action) {
    clearTimeout(this.#timer);
    this.#timer = setTimeout(action, milliseconds);
  }

  #close() {
    clearTimeout(this.#timer);
    if (!this.#socket) return;
    this.#socket.onopen = this.#socket.onmessage = this.#socket.onclose = null;
    this.#socket.close();
    this.#socket = null;
  }

  /** @param {Status} status */
  #end(status) {
    this.#close();
    this.lateness = new Lateness(); // The next sender may have another clock.
    this.status = status;
    if (status === "dropped" || status === "incompatible") return;
    this.#waitsToRetry = true;
    // The delay is random, so that many viewers do not reconnect at the same instant.
    this.#after(this.#retry * (0.5 + Math.random()), () => this.#probe());
    this.#retry = Math.min(this.#retry * 2, LONGEST_RETRY);
  }
}

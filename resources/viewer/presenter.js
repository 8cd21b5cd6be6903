import { Connection } from "./connection.js";
import { Playback } from "./playback.js";

/** @typedef {import("./source.js").Source} Source */

const NOTICEABLE_LATENESS = 2000;

/**
 * The presenter's run, as a server or a relay streams it.
 * @implements {Source}
 */
export class Presenter {
  isIdle = false;
  /** @type {import("./connection.js").Reading | null} */
  reading = null;
  notice = "";
  onOpen = () => {};

  #pageUrl;
  #connection;
  #playback = new Playback();

  /** @param {URL} pageUrl */
  constructor(pageUrl) {
    this.#pageUrl = pageUrl;
    const streamUrl = this.urlOf("./", "format=compact");
    streamUrl.protocol = pageUrl.protocol === "https:" ? "wss:" : "ws:";
    const connection = (this.#connection = new Connection(streamUrl, pageUrl));
    connection.onState = (state) => this.#playback.push(state, performance.now());
    connection.onReading = (reading) => (this.reading = reading);
    connection.onOpen = () => this.onOpen();
    document.addEventListener("visibilitychange", () => connection.retryNow());
    addEventListener("online", () => connection.retryNow());
  }

  get status() {
    return this.#connection.status;
  }

  get secondsLate() {
    const { milliseconds } = this.#connection.lateness;
    return milliseconds < NOTICEABLE_LATENESS ? 0 : Math.round(milliseconds / 1000);
  }

  /**
   * Returns the address of one of the server's routes, with the page's token.
   * @type {(path: string, query?: string) => URL}
   */
  urlOf(path, query = "") {
    return new URL(`${path}?${[this.#pageUrl.search.slice(1), query].filter(Boolean).join("&")}`, this.#pageUrl);
  }

  /** @type {(path: string, query?: string) => Promise<Blob>} */
  async download(path, query) {
    const response = await fetch(this.urlOf(path, query), { cache: "no-store" }).catch(() => null);
    if (response?.status === 403) throw new Error("The presenter does not allow this.");
    if (!response?.ok) throw new Error("The presenter did not answer. Try again.");
    return response.blob();
  }

  /** @param {number} now */
  sample(now) {
    return this.#playback.sample(now);
  }

  /** @param {import("./host.js").Message} message */
  send(message) {
    this.#connection.send(message);
  }

  /** @param {string} key */
  picture(key) {
    return this.download("picture", `key=${encodeURIComponent(key)}`);
  }
}

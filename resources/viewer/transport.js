import { byId, setText } from "./dom.js";

/** @typedef {import("./source.js").Source} Source */

/** The address of a download must outlive the click, as some browsers ask the user first. */
const DOWNLOAD_TIME = 60_000;

/** The bar under a recording or a run of one's own: Play, Reset, the scrub bar and the downloads. */
export class Transport {
  #source;
  #bar = /** @type {HTMLInputElement} */ (byId("scrub"));
  #menu = /** @type {HTMLDetailsElement} */ (byId("files"));
  #title = "";
  #isScrubbing = false;

  /** @param {() => Source} source */
  constructor(source) {
    this.#source = source;
    this.#bar.addEventListener("input", () => source().send({ type: "seek", step: this.#bar.valueAsNumber }));
    this.#bar.addEventListener("pointerdown", () => {
      this.#isScrubbing = true;
      source().send({ type: "pause" });
    });
    for (const type of ["pointerup", "pointercancel"]) addEventListener(type, () => (this.#isScrubbing = false));
    byId("play").addEventListener("click", () => this.#toggle());
    byId("reset").addEventListener("click", () => source().send({ type: "reset" }));
    addEventListener("keydown", (event) => {
      const hasOwnUse = event.target instanceof Element && event.target.matches("button, summary, [type=checkbox]");
      if (event.key !== " " || hasOwnUse || !source().timeline) return;
      event.preventDefault();
      if (!event.repeat) this.#toggle();
    });
    byId("savePlots").addEventListener("click", () => this.#download(source().files?.plots(), "csv"));
    byId("saveScene").addEventListener("click", () => this.#download(source().files?.scene(), "topple.json"));
    addEventListener("pointerdown", ({ target }) => !this.#menu.contains(/** @type {Node} */ (target)) && (this.#menu.open = false));
  }

  /** @param {import("./decoder.js").State | null} state */
  show(state) {
    const { timeline, files } = this.#source();
    byId("replay").hidden = !timeline;
    byId("reset").hidden = this.#menu.hidden = !files;
    if (!timeline || !state) return;
    this.#title = state.info.title || (location.pathname.match(/([\w-]+)\.html?$/)?.[1] ?? "");
    byId("savePlots").hidden = state.info.plots.length === 0;
    setText(byId("play"), timeline.playing ? "Pause" : "Play");
    const bar = this.#bar;
    if (bar.min !== String(timeline.first) || bar.max !== String(timeline.last)) Object.assign(bar, { min: timeline.first, max: timeline.last });
    if (!this.#isScrubbing && bar.valueAsNumber !== timeline.step) bar.valueAsNumber = timeline.step;
  }

  #toggle() {
    this.#source().send({ type: this.#source().timeline?.playing ? "pause" : "play" });
  }

  /** @type {(file: Promise<Blob> | undefined, ending: string) => Promise<void>} */
  async #download(file, ending) {
    this.#menu.open = false;
    if (!file) return;
    const href = URL.createObjectURL(await file);
    const name = this.#title.replace(/[^\p{L}\p{M}\p{N}]+/gu, " ").trim().slice(0, 60) || "scene";
    Object.assign(document.createElement("a"), { href, download: `${name}.${ending}` }).click();
    setTimeout(() => URL.revokeObjectURL(href), DOWNLOAD_TIME);
  }
}

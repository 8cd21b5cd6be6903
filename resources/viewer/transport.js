import { byId, saveAs, setText } from "./dom.js";

/** @typedef {import("./source.js").Source} Source */

/** The bar at the foot of the page, with as much of Play, Reset, the scrub bar and the downloads as the source has. */
export class Transport {
  #source;
  #bar = /** @type {HTMLInputElement} */ (byId("scrub"));
  #menu = /** @type {HTMLDetailsElement} */ (byId("files"));
  #title = "";
  #isScrubbing = false;
  #isPlaying = false;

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
    const { timeline, files, status } = this.#source();
    const drivesPresenter = !timeline && Boolean(state?.info.playAllowed);
    byId("replay").hidden = !timeline && !drivesPresenter;
    byId("reset").hidden = !files && !drivesPresenter;
    this.#menu.hidden = !files;
    this.#bar.hidden = !timeline;
    this.#isPlaying = timeline?.playing ?? state?.running ?? false;
    setText(byId("play"), this.#isPlaying ? "Pause" : "Play");
    for (const id of ["play", "reset"]) byId(id).toggleAttribute("disabled", drivesPresenter && (status !== "open" || Boolean(state?.inPast)));
    if (!timeline || !state) return;
    this.#title = state.info.title || (location.pathname.match(/([\w-]+)\.html?$/)?.[1] ?? "");
    byId("savePlots").hidden = state.info.plots.length === 0;
    const bar = this.#bar;
    if (bar.min !== String(timeline.first) || bar.max !== String(timeline.last)) Object.assign(bar, { min: timeline.first, max: timeline.last });
    if (!this.#isScrubbing && bar.valueAsNumber !== timeline.step) bar.valueAsNumber = timeline.step;
  }

  #toggle() {
    this.#source().send({ type: (this.#source().timeline?.playing ?? this.#isPlaying) ? "pause" : "play" });
  }

  /** @type {(file: Promise<Blob> | undefined, ending: string) => Promise<void>} */
  async #download(file, ending) {
    this.#menu.open = false;
    if (file) saveAs(await file, this.#title, ending);
  }
}

import { Controls } from "./controls.js";
import { byId, changeDetector, setText } from "./dom.js";
import { watchKeys } from "./gestures.js";
import { showBody, showStatus } from "./overlays.js";
import { paintPlots } from "./plot.js";
import { SceneView } from "./scene_view.js";
import { DARK, themeColor } from "./surface.js";
import { Transport } from "./transport.js";
import { TrialsView } from "./trials.js";

/** @typedef {import("./decoder.js").State} State */
/** @typedef {import("./source.js").Source} Source */

const INSPECT_INTERVAL = 200;

/** The page: it ties a source of states to the canvas, the controls, the plots and the overlays. */
export class Viewer {
  source;
  controls = new Controls((message) => this.source.send(message));

  #view;
  #transport = new Transport(() => this.source);
  #trials = new TrialsView((message) => this.source.send(message));
  #plotWanted = true;
  #ghostWanted = true;
  #plotChanged = changeDetector();
  /** @type {{body: number | null, time: number}} */
  #inspected = { body: null, time: 0 };
  #isFrameDue = false;

  /** @param {Source} source */
  constructor(source) {
    this.source = source;
    const canvas = /** @type {HTMLCanvasElement} */ (byId("scene"));
    const wake = () => this.#wake();
    this.#view = new SceneView(canvas, {
      send: (message) => this.source.send(message),
      picture: (key) => this.source.picture(key),
      wake,
      takesGrabs: (state) => state.info.grabsAllowed && (this.#isOwn || (state.running && !state.inPast)),
      pans: true,
      isPage: true,
    });
    watchKeys(canvas, this.framing);
    byId("follow").addEventListener("click", () => {
      if (this.framing.isAsPresented) this.framing.following = false;
      else this.#view.reframe();
    });
    byId("plotToggle").addEventListener("click", () => {
      this.#plotWanted = this.#trials.isShown || !this.#plotWanted;
      this.#trials.hide();
    });
    byId("ghost").addEventListener("click", () => this.source.send({ type: "ghost", shown: (this.#ghostWanted = !this.#ghostWanted) }));
    byId("close").addEventListener("click", () => (this.#view.selected = null));

    for (const type of ["pointerdown", "pointermove", "pointerup", "click", "wheel", "keydown", "resize"]) addEventListener(type, wake, { passive: true });
    DARK?.addEventListener("change", wake);
    new ResizeObserver(wake).observe(canvas);
    this.use(source);
  }

  get camera() {
    return this.#view.camera;
  }

  get framing() {
    return this.#view.framing;
  }

  get pictures() {
    return this.#view.pictures;
  }

  /** What is on the screen. */
  get shown() {
    return this.#view.shown;
  }

  /** @param {Source} source It is shown from now on. */
  use(source) {
    this.controls.letGo();
    this.source = source;
    this.#ghostWanted = true;
    source.onChange = () => this.#wake();
    this.#wake();
  }

  get #isOwn() {
    return Boolean(this.source.files);
  }

  #wake() {
    if (this.#isFrameDue) return;
    this.#isFrameDue = true;
    requestAnimationFrame((now) => {
      this.#isFrameDue = false;
      this.#frame(now);
    });
  }

  /**
   * Frames stop while nothing changes, so that a scene at rest costs no battery.
   * @param {number} frameTime
   */
  #frame(frameTime) {
    if (!this.source.isIdle) this.#wake();
    // A run steps by the frames' even times. A stream's states are stamped with the time at which they arrive.
    const now = this.#isOwn ? frameTime : performance.now();
    const state = this.source.sample(now);
    showStatus(this.source, state);
    this.#transport.show(state);
    if (!state) return;
    this.controls.show(state, this.#isOwn, this.source.status === "open");
    this.#trials.show(state.info, this.#isOwn);
    this.#showPlot(state); // The plots come first, as they take room from the scene.
    if (this.#view.show(state, now)) this.#wake();
    this.#showButtons(state);
    this.#inspect(state, now);
    showBody(state, this.#view.selected, this.source.reading ?? null);
  }

  /** @param {State} state */
  #showButtons(state) {
    const [follow, ghost] = [byId("follow"), byId("ghost")];
    follow.setAttribute("aria-pressed", String(this.framing.following && !this.#isOwn));
    follow.hidden = this.#isOwn && this.framing.isAsPresented;
    follow.title = this.#isOwn ? "Show the scene as it opened" : "Follow the presenter's view";
    setText(follow, this.#isOwn ? "Fit" : this.framing.following ? "Following" : "Follow");
    ghost.setAttribute("aria-pressed", String(this.#ghostWanted));
    ghost.hidden = !this.#isOwn || (this.#ghostWanted && !state.ghostPoses);
  }

  /** @type {(state: State, now: number) => void} */
  #inspect(state, now) {
    const body = this.#view.selected;
    const isDue = body !== this.#inspected.body || (!this.#isOwn && now - this.#inspected.time >= INSPECT_INTERVAL);
    if (!isDue) return;
    this.#inspected = { body, time: now };
    if (body !== null && state.info.interactive) this.source.send({ type: "inspect", body });
  }

  /** @param {State} state */
  #showPlot(state) {
    const look = [innerWidth, innerHeight, devicePixelRatio, themeColor("canvas")];
    const isWanted = this.#plotWanted && !this.#trials.isShown; // A phone has room for only one of them.
    if (!this.#plotChanged([state.samples, state.figures, state.step, state.info, isWanted, ...look])) return;
    const hasPlots = state.info.plots.length > 0;
    byId("plotToggle").setAttribute("aria-pressed", String(isWanted));
    byId("plotToggle").hidden = !hasPlots;
    byId("plot").hidden = !hasPlots || !isWanted;
    if (!byId("plot").hidden) paintPlots(state, this.source.timeline?.last ?? Infinity);
  }
}

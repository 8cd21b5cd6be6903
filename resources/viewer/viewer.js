import { Camera } from "./camera.js";
import { Connection } from "./connection.js";
import { byId } from "./dom.js";
import { watchGestures } from "./gestures.js";
import { showBody, showStatus } from "./overlays.js";
import { paintScene } from "./painter.js";
import { Playback } from "./playback.js";
import { paintPlot } from "./plot.js";
import { bodyAt, bodyOf, boundsOf, poseOf, toLocal } from "./space.js";

/** @typedef {import("./decoder.js").State} State */
/** @typedef {import("./decoder.js").Area} Area */
/** @typedef {import("./byte_reader.js").Point} Point */

const PICK_PIXELS = 14;
/** The server refuses a grab from farther than half a metre. */
const MAX_GRAB_SLACK = 0.45;
const DRAG_INTERVAL = 20;
const INSPECT_INTERVAL = 200;
const CAMERA_EASING_TIME = 90;

/** The page: it ties the stream, the camera, the gestures and the overlays together. */
export class Viewer {
  camera = new Camera();
  /** @type {State | null} What is on the screen. */
  shown = null;
  following = true;

  #canvas = /** @type {HTMLCanvasElement} */ (byId("scene"));
  #dark = matchMedia("(prefers-color-scheme: dark)");
  #playback = new Playback();
  #connection;
  #plotWanted = true;
  /** @type {number | null} */
  #selected = null;
  /** @type {import("./connection.js").Reading | null} */
  #reading = null;
  /** @type {Point | null} */
  #dragTarget = null;
  /** @type {Area | null} What to show when nobody is presenting. */
  #overview = null;
  #frameAt = 0;
  #sceneChanged = changeDetector();
  #plotChanged = changeDetector();

  /** @param {URL} streamUrl */
  constructor(streamUrl) {
    this.#connection = new Connection(streamUrl);
    this.#connection.onState = (state) => this.#playback.push(state, performance.now());
    this.#connection.onReading = (reading) => (this.#reading = reading);
    document.addEventListener("visibilitychange", () => this.#connection.retryNow());
    addEventListener("online", () => this.#connection.retryNow());

    watchGestures(this.#canvas, {
      tap: (point) => (this.#selected = this.#pick(point, Infinity)?.id ?? null),
      move: (from, to, zoom) => {
        this.following = false;
        this.camera.move(from, to, zoom);
      },
      grab: (point) => this.#grab(point),
      drag: (point) => (this.#dragTarget = point),
      release: () => this.#connection.send({ type: "release" }),
    });
    byId("follow").addEventListener("click", () => {
      this.following = !this.following;
      if (this.shown) this.#overview = overviewOf(this.shown);
    });
    byId("plotToggle").addEventListener("click", () => (this.#plotWanted = !this.#plotWanted));
    byId("close").addEventListener("click", () => (this.#selected = null));

    setInterval(() => this.#sendDrag(), DRAG_INTERVAL);
    setInterval(() => {
      if (this.#selected === null || !this.shown?.info.interactive) return;
      this.#connection.send({ type: "inspect", body: this.#selected });
    }, INSPECT_INTERVAL);
    this.#frame();
  }

  /** @type {(point: Point, maxSlack: number) => import("./geometry.js").Body | null} */
  #pick(point, maxSlack) {
    const slack = Math.min(PICK_PIXELS / this.camera.scale, maxSlack);
    return this.shown && bodyAt(this.shown, this.camera.toWorld(point), slack);
  }

  /** @param {Point} point */
  #grab(point) {
    const state = this.shown;
    if (!state?.info.grabsAllowed || !state.running || state.inPast) return false;
    const body = this.#pick(point, MAX_GRAB_SLACK);
    if (body?.type !== "dynamic") return false;
    const anchor = toLocal(poseOf(state, body.id), this.camera.toWorld(point));
    this.#connection.send({ type: "grab", body: body.id, anchor });
    return true;
  }

  #sendDrag() {
    if (this.#dragTarget) this.#connection.send({ type: "drag", target: this.camera.toWorld(this.#dragTarget) });
    this.#dragTarget = null;
  }

  #frame() {
    requestAnimationFrame(() => this.#frame());
    const now = performance.now();
    const state = this.#playback.sample(now);
    showStatus(this.#connection.status, state);
    if (state) {
      this.#showPlot(state); // First, as the plot takes room from the scene.
      this.#aim(state, now - this.#frameAt);
      this.#paint(state);
      showBody(state, this.#selected, this.#reading);
    }
    this.shown = state;
    this.#frameAt = now;
  }

  /** @param {State} state */
  #showPlot(state) {
    const look = [innerWidth, innerHeight, devicePixelRatio, this.#dark.matches];
    if (!this.#plotChanged([state.samples, state.step, state.info, this.#plotWanted, ...look])) return;
    const hasPlots = state.info.plots.length > 0;
    byId("plotToggle").setAttribute("aria-pressed", String(this.#plotWanted));
    byId("plotToggle").hidden = !hasPlots;
    byId("plot").hidden = !hasPlots || !this.#plotWanted;
    if (!byId("plot").hidden) paintPlot(state);
  }

  /** @type {(state: State, elapsed: number) => void} */
  #aim(state, elapsed) {
    this.camera.width = this.#canvas.clientWidth;
    this.camera.height = this.#canvas.clientHeight;
    const isNewScene = state.info.scene !== this.shown?.info.scene;
    if (isNewScene || !this.#overview) {
      this.#overview = overviewOf(state);
      this.#selected = null;
      this.following = true;
    }
    if (!this.following) return;
    let area = state.camera ?? this.#overview;
    const followed = bodyOf(state, state.info.follow ?? null);
    if (followed) {
      const [x, y] = poseOf(state, followed.id);
      const [dx, dy] = [(area.high[0] - area.low[0]) / 2, (area.high[1] - area.low[1]) / 2];
      area = { low: [x - dx, y - dy], high: [x + dx, y + dy] };
    }
    this.camera.approach(area, isNewScene ? 1 : 1 - Math.exp(-elapsed / CAMERA_EASING_TIME));
  }

  /** @param {State} state */
  #paint(state) {
    const { center, scale, width, height } = this.camera;
    const look = [...center, scale, width, height, devicePixelRatio, this.#dark.matches];
    const content = [state.poses, state.joints, state.hands, state.info];
    if (!this.#sceneChanged([...content, ...look, this.#selected, this.following])) return;
    byId("follow").setAttribute("aria-pressed", String(this.following));
    paintScene(this.#canvas, this.camera, state, this.#selected);
  }
}

/**
 * Tells whether any input differs from the last call's. Painting only then spares a phone's battery.
 * @returns {(inputs: unknown[]) => boolean}
 */
function changeDetector() {
  /** @type {unknown[]} */
  let last = [];
  return (inputs) => {
    const changed = inputs.some((input, i) => input !== last[i]);
    last = inputs;
    return changed;
  };
}

/**
 * @param {State} state
 * @returns {Area}
 */
function overviewOf(state) {
  const { low, high } = boundsOf(state);
  const margin = Math.max(0.5, 0.06 * Math.max(high[0] - low[0], high[1] - low[1]));
  return { low: [low[0] - margin, low[1] - margin], high: [high[0] + margin, high[1] + margin] };
}

import { Camera } from "./camera.js";
import { Connection } from "./connection.js";
import { Controls } from "./controls.js";
import { byId } from "./dom.js";
import { Framing } from "./framing.js";
import { watchGestures, watchKeys } from "./gestures.js";
import { showBody, showStatus } from "./overlays.js";
import { paintScene } from "./painter.js";
import { Playback } from "./playback.js";
import { paintPlots } from "./plot.js";
import { bodyAt, poseOf, toLocal } from "./space.js";
import { Pictures } from "./sprites.js";

/** @typedef {import("./decoder.js").State} State */
/** @typedef {import("./byte_reader.js").Point} Point */

const PICK_PIXELS = 14;
/** The server refuses a grab from farther than half a metre. */
const MAX_GRAB_SLACK = 0.45;
const DRAG_INTERVAL = 20;
const INSPECT_INTERVAL = 200;

/** The page: it ties the stream, the camera, the gestures and the overlays together. */
export class Viewer {
  camera = new Camera();
  /** @type {State | null} What is on the screen. */
  shown = null;
  framing = new Framing(this.camera);
  pictures;

  #canvas = /** @type {HTMLCanvasElement} */ (byId("scene"));
  #dark = matchMedia("(prefers-color-scheme: dark)");
  /** @type {Pick<Playback, "sample">} */
  #playback;
  /** @type {Connection | null} */
  #connection = null;
  #controls = new Controls((message) => this.#connection?.send(message));
  #plotWanted = true;
  /** @type {number | null} */
  #selected = null;
  /** @type {import("./connection.js").Reading | null} */
  #reading = null;
  /** @type {Point | null} */
  #dragTarget = null;
  /** @type {{body: number, anchor: Point} | null} What the last press landed on. */
  #pressed = null;
  #holding = false;
  #frameAt = 0;
  #sceneChanged = changeDetector();
  #plotChanged = changeDetector();

  /**
   * @param {URL} streamUrl
   * @param {URL} pageUrl
   * @param {import("./replay.js").Replay} [replay] Takes the place of both.
   */
  constructor(streamUrl, pageUrl, replay) {
    this.pictures = new Pictures(pageUrl, replay?.picture);
    this.#playback = replay ?? this.#connect(streamUrl, pageUrl);
    watchKeys(this.#canvas, this.framing);
    watchGestures(this.#canvas, {
      press: (point) => this.#press(point),
      tap: () => (this.#selected = this.#pressed?.body ?? null),
      grab: () => this.#hold(true, { type: "grab", ...this.#pressed }),
      drag: (point) => (this.#dragTarget = point),
      release: () => this.#hold(false, { type: "release" }),
      pan: (from, to) => this.framing.pan(from, to),
      zoom: (from, to, factor) => this.framing.zoom(from, to, factor),
    });
    byId("follow").addEventListener("click", () => {
      if (this.framing.isAsPresented) this.framing.following = false;
      else if (this.shown) this.framing.follow(this.shown);
    });
    byId("plotToggle").addEventListener("click", () => (this.#plotWanted = !this.#plotWanted));
    byId("close").addEventListener("click", () => (this.#selected = null));

    setInterval(() => this.#sendDrag(), DRAG_INTERVAL);
    setInterval(() => {
      if (this.#selected === null || !this.shown?.info.interactive) return;
      this.#connection?.send({ type: "inspect", body: this.#selected });
    }, INSPECT_INTERVAL);
    this.#frame();
  }

  /** @type {(streamUrl: URL, pageUrl: URL) => Playback} */
  #connect(streamUrl, pageUrl) {
    const playback = new Playback();
    const connection = (this.#connection = new Connection(streamUrl, pageUrl));
    connection.onState = (state) => playback.push(state, performance.now());
    connection.onReading = (reading) => (this.#reading = reading);
    connection.onOpen = () => this.#controls.repeatHolds();
    byId("download").setAttribute("href", new URL(`scene.json${pageUrl.search}`, pageUrl).href);
    document.addEventListener("visibilitychange", () => connection.retryNow());
    addEventListener("online", () => connection.retryNow());
    return playback;
  }

  /**
   * Picks at once, as a fast body is gone by the time that the finger lifts.
   * @param {Point} point
   * @returns {boolean} Whether it can be grabbed.
   */
  #press(point) {
    const state = this.shown;
    const place = this.camera.toWorld(point);
    const slack = PICK_PIXELS / this.camera.scale;
    const body = state && bodyAt(state, place, slack);
    this.#pressed = body && { body: body.id, anchor: toLocal(poseOf(state, body.id), place) };
    if (body?.type !== "dynamic" || !state?.info.grabsAllowed || !state.running || state.inPast) return false;
    return slack <= MAX_GRAB_SLACK || bodyAt(state, place, MAX_GRAB_SLACK) === body;
  }

  /** @type {(holding: boolean, message: object) => void} */
  #hold(holding, message) {
    this.#holding = holding;
    this.#dragTarget = null;
    this.#connection?.send(message);
  }

  #sendDrag() {
    if (this.#dragTarget) this.#connection?.send({ type: "drag", target: this.camera.toWorld(this.#dragTarget) });
    this.#dragTarget = null;
  }

  #frame() {
    requestAnimationFrame(() => this.#frame());
    const now = performance.now();
    const state = this.#playback.sample(now);
    showStatus(this.#connection?.status ?? "open", state);
    if (state) {
      this.#controls.show(state);
      this.#showPlot(state); // The plots come first, as they take room from the scene.
      this.pictures.follow(state, state.info.scene !== this.shown?.info.scene);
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
    if (!this.#plotChanged([state.samples, state.figures, state.step, state.info, this.#plotWanted, ...look])) return;
    const hasPlots = state.info.plots.length > 0;
    byId("plotToggle").setAttribute("aria-pressed", String(this.#plotWanted));
    byId("plotToggle").hidden = !hasPlots;
    byId("plot").hidden = !hasPlots || !this.#plotWanted;
    if (!byId("plot").hidden) paintPlots(state);
  }

  /** @type {(state: State, elapsed: number) => void} */
  #aim(state, elapsed) {
    this.camera.width = this.#canvas.clientWidth;
    this.camera.height = this.#canvas.clientHeight;
    if (state.info.scene !== this.shown?.info.scene) {
      this.#selected = null;
      this.framing.follow(state);
      this.framing.aim(state, Infinity);
    } else if (!this.#holding) {
      // A camera that followed the held body would move the grab's target, and so the body, without end.
      this.framing.aim(state, elapsed);
    }
  }

  /** @param {State} state */
  #paint(state) {
    const { center, scale, width, height } = this.camera;
    const look = [...center, scale, width, height, devicePixelRatio, this.#dark.matches];
    const content = [state.poses, state.looks, state.sides, state.appearances, this.pictures.arrivals, state.hands, state.info];
    if (!this.#sceneChanged([...content, state.marks, state.trails, state.ghostPoses, ...look, this.#selected, this.framing.following])) return;
    byId("follow").setAttribute("aria-pressed", String(this.framing.following));
    paintScene(this.#canvas, this.camera, state, this.#selected, this.pictures);
  }
}

/**
 * Returns whether any input differs from the last call's. Painting only on a change saves a phone's battery.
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

import { cornersOfLooks } from "./looks.js";
import { bodyOf, boundsOf, poseOf } from "./space.js";

/** @typedef {import("./decoder.js").State} State */
/** @typedef {import("./decoder.js").Area} Area */
/** @typedef {import("./byte_reader.js").Point} Point */

const EASING_TIME = 90;
const LEAST_REACH = 10;

/** Aims the camera at what the presenter shows, with the viewer's own zoom on top, until the viewer pans away. */
export class Framing {
  following = true;

  #camera;
  /** @type {Area} What to show when nobody is presenting. */
  #overview = { low: [-5, -1], high: [5, 7] };
  /** @type {import("./camera.js").View} The presenter's view, fitted to this screen. */
  #presented = { center: [0, 0], scale: 1 };
  #followsBody = false;
  #zoom = 1;
  /** @type {Point} The offset from the middle of the presenter's view, in its pixels. */
  #shift = [0, 0];

  /** @param {import("./camera.js").Camera} camera */
  constructor(camera) {
    this.#camera = camera;
  }

  get isAsPresented() {
    return this.following && this.#zoom === 1 && this.#shift.every((part) => part === 0);
  }

  /** @param {State} state */
  follow(state) {
    this.following = true;
    this.#overview = overviewOf(state);
    this.#zoom = 1;
    this.#shift = [0, 0];
  }

  /** @type {(from: Point, to: Point) => void} */
  pan(from, to) {
    this.following = false;
    this.#camera.move(from, to, 1);
  }

  /** @type {(from: Point, to: Point, factor: number) => void} */
  zoom(from, to, factor) {
    const camera = this.#camera;
    const { center, scale } = this.#presented;
    if (this.following && this.#followsBody) {
      camera.move(camera.middle, camera.middle, factor);
    } else {
      camera.move(from, to, factor);
      this.#shift = [(camera.center[0] - center[0]) * scale, (camera.center[1] - center[1]) * scale];
    }
    this.#zoom = camera.scale / scale;
  }

  /**
   * @param {State} state
   * @param {number} elapsed Milliseconds since the last call. Infinity jumps.
   */
  aim(state, elapsed) {
    if (!this.following) return;
    const { center, scale } = (this.#presented = this.#camera.viewOf(state.camera ?? this.#overview));
    const body = bodyOf(state, state.info.follow ?? null);
    this.#followsBody = body !== undefined;
    const [x, y] = body ? poseOf(state, body.id) : center.map((part, i) => part + this.#shift[i] / scale);
    this.#camera.approach({ center: [x, y], scale: scale * this.#zoom }, 1 - Math.exp(-elapsed / EASING_TIME));
  }
}

/**
 * Whether a point has not fallen far from where the scene starts.
 * @param {[Point, Point]} home
 * @returns {(point: Point) => boolean}
 */
function isNear([low, high]) {
  const reach = Math.max(LEAST_REACH, 1.5 * (high[0] - low[0]), 1.5 * (high[1] - low[1]));
  return (point) => point.every((part, i) => Math.abs(part - (low[i] + high[i]) / 2) <= reach);
}

/**
 * @param {State} state
 * @returns {Area}
 */
function overviewOf(state) {
  const { home } = state.info;
  const corners = cornersOfLooks(state);
  const mainPart = home && boundsOf(state, corners, isNear(home));
  const { low, high } = mainPart ?? boundsOf(state, corners) ?? { low: [-5, -1], high: [5, 7] };
  const margin = Math.max(0.5, 0.06 * Math.max(high[0] - low[0], high[1] - low[1]));
  return { low: [low[0] - margin, low[1] - margin], high: [high[0] + margin, high[1] + margin] };
}

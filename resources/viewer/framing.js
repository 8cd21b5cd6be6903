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
  /** @type {{id: number, place: Point} | null} Where the followed body was when the camera was last aimed. */
  #followed = null;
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
    if (this.following && this.#followed) {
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
    const body = bodyOf(state, state.info.follow ?? null);
    const last = this.#followed;
    this.#followed = null;
    if (!this.following) return;
    if (!state.camera && !body) this.#overview = withJoinedBodies(this.#overview, state);
    const { center, scale } = (this.#presented = this.#camera.viewOf(withScribbles(state.camera ?? this.#overview, state)));
    const [x, y] = body ? focusOf(state, body.id) : center.map((part, i) => part + this.#shift[i] / scale);
    if (body) this.#followed = { id: body.id, place: [x, y] };
    // The camera moves with the body at once, as easing alone would trail a fast one out of sight.
    const [cameraX, cameraY] = this.#camera.center;
    if (last && last.id === body?.id) this.#camera.center = [cameraX + x - last.place[0], cameraY + y - last.place[1]];
    this.#camera.approach({ center: [x, y], scale: scale * this.#zoom }, 1 - Math.exp(-elapsed / EASING_TIME));
  }
}

/** @type {(state: State, followed: number) => number[]} */
function focusOf(state, followed) {
  const { followOffset = [0, 0], followLimits: [low, high] = [[-Infinity, -Infinity], [Infinity, Infinity]] } = state.info;
  return followOffset.map((offset, i) => Math.max(low[i], Math.min(high[i], poseOf(state, followed)[i] + offset)));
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

/** @type {(area: Area, points: number[][], margin: number) => Area} */
function widened(area, points, margin) {
  const [low, high] = [[...area.low], [...area.high]];
  for (const point of points) {
    for (const i of [0, 1]) [low[i], high[i]] = [Math.min(low[i], point[i] - margin), Math.max(high[i], point[i] + margin)];
  }
  return { low: [low[0], low[1]], high: [high[0], high[1]] };
}

/**
 * The presenter's screen may show more than its area, and the pen and the pointer can go there.
 * @type {(area: Area, state: State) => Area}
 */
function withScribbles(area, { trails }) {
  const scribbles = trails.filter(({ style }) => style === "pen" || style === "pointer");
  const isOutside = (/** @type {Point} */ point) => point.some((part, i) => part < area.low[i] || part > area.high[i]);
  const points = scribbles.flatMap(({ line, dots }) => [...line, ...dots]).filter((point) => point.every(Number.isFinite) && isOutside(point));
  return widened(area, points, 0.03 * (area.high[0] - area.low[0]));
}

/**
 * Widens the overview for what swings on a joint. A body that falls freely off the scene does not widen it.
 * @type {(area: Area, state: State) => Area}
 */
function withJoinedBodies(area, state) {
  const joined = new Set(state.looks.flatMap(({ spots }) => spots.map(({ body }) => body)));
  const counts = state.info.home ? isNear(state.info.home) : () => false;
  const bounds = boundsOf({ ...state, bodies: state.bodies.filter(({ id, type }) => type === "dynamic" && joined.has(id)) }, [], counts);
  return bounds ? widened(area, [bounds.low, bounds.high], 0) : area;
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

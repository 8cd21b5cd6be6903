import { distance } from "./space.js";
import { pointIn } from "./surface.js";

/** @typedef {import("./byte_reader.js").Point} Point */

/**
 * Points are in CSS pixels.
 * @typedef {object} GestureHandler
 * @property {(point: Point) => "pan" | "ready" | "grab"} press Whether it pans, may become a grab, or is one at once.
 * @property {() => void} tap
 * @property {() => void} grab
 * @property {(point: Point) => void} drag
 * @property {() => void} release
 */

/**
 * @typedef {object} Navigation
 * @property {(from: Point, to: Point) => void} pan
 * @property {(from: Point, to: Point, factor: number) => void} zoom
 */

/** How far a tap may slip, in CSS pixels. A fingertip rolls as it lands and lifts. */
const MOUSE_TAP_SLACK = 8;
const FINGER_TAP_SLACK = 14;
/** A press becomes a grab when it moves, or after this many milliseconds. */
const HOLD_TIME = 400;
const KEY_PAN = 60;
const KEY_ZOOM = 1.25;

/** @type {(points: Point[]) => Point} */
function middleOf(points) {
  const [a, b = a] = points;
  return [(a[0] + b[0]) / 2, (a[1] + b[1]) / 2];
}

/**
 * Turns mouse, wheel and fingers into taps, pans, pinches and grabs.
 * @param {HTMLElement} element
 * @param {GestureHandler} handler
 * @param {Navigation | null} navigation Without it, the wheel is left to the page.
 * @param {AbortSignal} [signal]
 */
export function watchGestures(element, handler, navigation, signal) {
  /** @type {<Type extends keyof HTMLElementEventMap>(type: Type, listener: (event: HTMLElementEventMap[Type]) => void) => void} */
  const listen = (type, listener) => element.addEventListener(type, listener, { passive: false, signal });
  /** @type {Map<number, Point>} */
  const pointers = new Map();
  let mayBeTap = false;
  /** @type {"pan" | "ready" | "grab" | "pinch"} */
  let mode = "pan";
  let holdTimer = 0;
  /** @type {(event: MouseEvent) => Point} */
  const pointOf = (event) => pointIn(element, event);
  /** @param {Point} point */
  const pull = (point) => {
    clearTimeout(holdTimer);
    if (mode === "ready") handler.grab();
    mode = "grab";
    handler.drag(point);
  };
  const letGo = () => {
    clearTimeout(holdTimer);
    if (mode === "grab") handler.release();
    // The finger that stays after a pinch must not pan, which would end following.
    mode = "pinch";
  };

  listen("pointerdown", (event) => {
    element.setPointerCapture(event.pointerId);
    const point = pointOf(event);
    pointers.set(event.pointerId, point);
    letGo();
    mayBeTap = pointers.size === 1 && event.button === 0;
    if (pointers.size === 1) mode = mayBeTap ? handler.press(point) : "pan";
    if (mode === "grab") {
      mayBeTap = false;
      handler.grab();
      handler.drag(point);
    }
    if (mode === "ready") holdTimer = setTimeout(() => pull(point), HOLD_TIME);
  });

  listen("pointermove", (event) => {
    const last = pointers.get(event.pointerId);
    const slack = event.pointerType === "mouse" ? MOUSE_TAP_SLACK : FINGER_TAP_SLACK;
    if (!last || (mayBeTap && mode !== "grab" && distance(last, pointOf(event)) < slack)) return;
    mayBeTap = false;
    const before = [...pointers.values()];
    const after = [...pointers.set(event.pointerId, pointOf(event)).values()];
    if (mode === "ready" || mode === "grab") {
      pull(pointOf(event));
    } else if (mode === "pan") {
      navigation?.pan(last, pointOf(event));
    } else if (before.length > 1) {
      const factor = (distance(after[0], after[1]) || 1) / (distance(before[0], before[1]) || 1);
      navigation?.zoom(middleOf(before), middleOf(after), factor);
    }
  });

  for (const type of /** @type {const} */ (["pointerup", "pointercancel"])) {
    listen(type, (event) => {
      if (!pointers.delete(event.pointerId)) return;
      letGo();
      if (mayBeTap && type === "pointerup") handler.tap();
      mayBeTap = false;
    });
  }

  if (!navigation) return;
  listen("wheel", (event) => {
    event.preventDefault();
    const pixels = event.deltaMode === WheelEvent.DOM_DELTA_PIXEL ? event.deltaY : event.deltaY * 33;
    // A trackpad's pinch comes as small wheel turns with Ctrl.
    const turn = Math.max(-0.5, Math.min(0.5, pixels * (event.ctrlKey ? 0.01 : 0.0015)));
    navigation.zoom(pointOf(event), pointOf(event), Math.exp(-turn));
  });
}

/**
 * Arrows pan, and plus and minus zoom.
 * @param {HTMLElement} element
 * @param {Navigation} handler
 */
export function watchKeys(element, handler) {
  /** @type {Record<string, Point>} */
  const pans = { ArrowLeft: [KEY_PAN, 0], ArrowRight: [-KEY_PAN, 0], ArrowUp: [0, KEY_PAN], ArrowDown: [0, -KEY_PAN] };
  /** @type {Record<string, number>} */
  const zooms = { "+": KEY_ZOOM, "=": KEY_ZOOM, "-": 1 / KEY_ZOOM };
  addEventListener("keydown", (event) => {
    if (event.ctrlKey || event.metaKey || event.altKey || event.target instanceof HTMLInputElement) return;
    const middle = middleOf([[0, 0], [element.clientWidth, element.clientHeight]]);
    if (event.key in pans) handler.pan([0, 0], pans[event.key]);
    else if (event.key in zooms) handler.zoom(middle, middle, zooms[event.key]);
    else return;
    event.preventDefault();
  });
}

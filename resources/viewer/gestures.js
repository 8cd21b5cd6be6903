import { distance } from "./space.js";

/** @typedef {import("./byte_reader.js").Point} Point */

/**
 * Points are in CSS pixels.
 * @typedef {object} GestureHandler
 * @property {(point: Point) => void} tap
 * @property {(from: Point, to: Point, zoom: number) => void} move
 * @property {(point: Point) => boolean} grab Whether the press took hold of something, and so does not pan.
 * @property {(point: Point) => void} drag
 * @property {() => void} release
 */

const TAP_SLACK = 6;

/** @type {(points: Point[]) => Point} */
function middleOf(points) {
  const [a, b = a] = points;
  return [(a[0] + b[0]) / 2, (a[1] + b[1]) / 2];
}

/**
 * Turns mouse, wheel and fingers into taps, pans, pinches and grabs.
 * @param {HTMLElement} element
 * @param {GestureHandler} handler
 */
export function watchGestures(element, handler) {
  /** @type {Map<number, Point>} */
  const pointers = new Map();
  let mayBeTap = false;
  let grabbing = false;
  /** @type {(event: MouseEvent) => Point} */
  const pointOf = (event) => [event.offsetX, event.offsetY];
  const letGo = () => {
    if (grabbing) handler.release();
    grabbing = false;
  };

  element.addEventListener("pointerdown", (event) => {
    element.setPointerCapture(event.pointerId);
    pointers.set(event.pointerId, pointOf(event));
    letGo();
    mayBeTap = pointers.size === 1 && event.button === 0;
    grabbing = mayBeTap && handler.grab(pointOf(event));
  });

  element.addEventListener("pointermove", (event) => {
    const last = pointers.get(event.pointerId);
    if (!last || (mayBeTap && distance(last, pointOf(event)) < TAP_SLACK)) return;
    mayBeTap = false;
    const before = [...pointers.values()];
    const after = [...pointers.set(event.pointerId, pointOf(event)).values()];
    if (grabbing) return handler.drag(pointOf(event));
    const zoom = before.length > 1 ? (distance(after[0], after[1]) || 1) / (distance(before[0], before[1]) || 1) : 1;
    handler.move(middleOf(before), middleOf(after), zoom);
  });

  for (const type of /** @type {const} */ (["pointerup", "pointercancel"])) {
    element.addEventListener(type, (event) => {
      if (!pointers.delete(event.pointerId)) return;
      letGo();
      if (mayBeTap && type === "pointerup") handler.tap(pointOf(event));
      mayBeTap = false;
    });
  }

  element.addEventListener(
    "wheel",
    (event) => {
      event.preventDefault();
      const pixels = event.deltaMode === WheelEvent.DOM_DELTA_PIXEL ? event.deltaY : event.deltaY * 33;
      // A trackpad's pinch comes as small wheel turns with Ctrl.
      const turn = Math.max(-0.5, Math.min(0.5, pixels * (event.ctrlKey ? 0.01 : 0.0015)));
      handler.move(pointOf(event), pointOf(event), Math.exp(-turn));
    },
    { passive: false },
  );
}

/** The colours of the light and the dark theme. They are not in the style sheet, as a game's page has another. */
const COLORS = {
  canvas: ["#f6f7f9", "#1b1f26"],
  "grid-minor": ["#ebedf1", "#22272f"],
  "grid-major": ["#dde1e8", "#2c323d"],
  ink: ["#27303f", "#dde3ec"],
  muted: ["#657084", "#929db0"],
  accent: ["#2f6fde", "#69a2ff"],
};

/** Node, which can import the runtime, has no screen to ask. */
export const DARK = globalThis.matchMedia?.("(prefers-color-scheme: dark)");

/**
 * Returns the part of the element that shows its pixels, in CSS pixels from the corner of its padding.
 * @param {HTMLElement} element
 */
export function contentBoxOf(element) {
  const style = getComputedStyle(element);
  const [left, top, right, bottom] = [style.paddingLeft, style.paddingTop, style.paddingRight, style.paddingBottom].map((side) => parseFloat(side) || 0);
  return { left, top, width: Math.max(0, element.clientWidth - left - right), height: Math.max(0, element.clientHeight - top - bottom) };
}

/** @type {(element: HTMLElement, event: MouseEvent) => [number, number]} */
export function pointIn(element, { offsetX, offsetY }) {
  const { left, top } = contentBoxOf(element);
  return [offsetX - left, offsetY - top];
}

/**
 * Gives the canvas one pixel for each of the screen's, clears it, and returns a context that measures in CSS pixels.
 * @param {HTMLCanvasElement} canvas
 */
export function freshContext(canvas) {
  const box = contentBoxOf(canvas);
  const [width, height] = [box.width, box.height].map((size) => Math.round(size * devicePixelRatio));
  if (canvas.width !== width || canvas.height !== height) Object.assign(canvas, { width, height });
  const context = /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d"));
  context.setTransform(devicePixelRatio, 0, 0, devicePixelRatio, 0, 0);
  context.clearRect(0, 0, box.width, box.height);
  context.lineJoin = context.lineCap = "round";
  return context;
}

/** @param {keyof typeof COLORS} name */
export function themeColor(name) {
  return COLORS[name][DARK?.matches ? 1 : 0];
}

/** @param {number[]} color */
function luminanceOf(color) {
  const [red, green, blue] = color.map((part) => (part <= 10 ? part / 3294.6 : ((part / 255 + 0.055) / 1.055) ** 2.4));
  return 0.2126 * red + 0.7152 * green + 0.0722 * blue;
}

/**
 * Darkens or lightens the colour until it has the contrast with the canvas that WCAG asks of text.
 * @param {number[]} color Red, green and blue, from 0 to 255.
 */
export function legibleColor(color) {
  const paper = luminanceOf([1, 3, 5].map((at) => parseInt(themeColor("canvas").slice(at, at + 2), 16))) + 0.05;
  const isFaint = (/** @type {number} */ own) => Math.max(own / paper, paper / own) < 4.5;
  let ink = color.slice(0, 3);
  while (isFaint(luminanceOf(ink) + 0.05)) ink = ink.map((part) => 0.95 * part + (DARK?.matches ? 0.05 * 255 : 0));
  return `rgb(${ink.join(" ")})`;
}

/**
 * Traces a box about the origin with round corners. The canvas of iOS 15 has no roundRect.
 * @type {(context: CanvasRenderingContext2D, halfWidth: number, halfHeight: number, radius: number) => void}
 */
export function traceRoundedBox(context, halfWidth, halfHeight, radius) {
  [[1, 1], [-1, 1], [-1, -1], [1, -1]].forEach(([x, y], quarter) => {
    context.arc(x * (halfWidth - radius), y * (halfHeight - radius), radius, (quarter * Math.PI) / 2, ((quarter + 1) * Math.PI) / 2);
  });
  context.closePath();
}

/**
 * @param {CanvasRenderingContext2D | Path2D} path
 * @param {import("./byte_reader.js").Point[]} points
 */
export function trace(path, points) {
  points.forEach(([x, y], i) => (i === 0 ? path.moveTo(x, y) : path.lineTo(x, y)));
}

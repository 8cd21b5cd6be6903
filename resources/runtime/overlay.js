// Draws what the viewer's page has elements for, as a mounted run has only its canvas. Sizes are in CSS pixels.

import { captionOfKey } from "../viewer/holds.js";
import { contentBoxOf, themeColor, traceRoundedBox } from "../viewer/surface.js";

/** @typedef {import("../viewer/holds.js").Holds} Holds */

const MARGIN = 10;
const LINE_HEIGHT = 19;
const SMALLEST_KEY = 44;
const LARGEST_KEY = 66;

/** @type {(canvas: HTMLCanvasElement, align: CanvasTextAlign) => CanvasRenderingContext2D} */
function textContext(canvas, align) {
  const context = /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d"));
  context.setTransform(devicePixelRatio, 0, 0, devicePixelRatio, 0, 0);
  return Object.assign(context, { font: "600 15px system-ui, sans-serif", textAlign: align, textBaseline: "middle" });
}

/** @type {(canvas: HTMLCanvasElement, values: {name: string, text: string}[]) => void} */
export function paintValues(canvas, values) {
  const context = textContext(canvas, "left");
  Object.assign(context, { strokeStyle: themeColor("canvas"), fillStyle: themeColor("ink"), lineWidth: 4 });
  values.forEach(({ name, text }, line) => {
    for (const paint of [context.strokeText, context.fillText]) paint.call(context, `${name}  ${text}`, MARGIN, MARGIN + (line + 0.5) * LINE_HEIGHT);
  });
}

/**
 * Lays the keys along the bottom, with half of them under each thumb.
 * @type {(canvas: HTMLCanvasElement, holds: Holds) => {name: string, key: import("../viewer/holds.js").Holdable, x: number, y: number, half: number}[]}
 */
function keyBoxes(canvas, { keys }) {
  const { width, height } = contentBoxOf(canvas);
  const pitch = Math.min(LARGEST_KEY, Math.max(SMALLEST_KEY, height / 5), (width - MARGIN) / keys.size);
  return [...keys].map(([name, key], i) => {
    const x = i < keys.size / 2 ? MARGIN / 2 + (i + 0.5) * pitch : width - MARGIN / 2 - (keys.size - i - 0.5) * pitch;
    return { name, key, x, y: height - MARGIN / 2 - pitch / 2, half: pitch / 2 };
  });
}

/** @type {(canvas: HTMLCanvasElement, holds: Holds, point: [number, number]) => import("../viewer/holds.js").Holdable | undefined} */
export function keyAt(canvas, holds, point) {
  return keyBoxes(canvas, holds).find(({ x, y, half }) => Math.max(Math.abs(point[0] - x), Math.abs(point[1] - y)) <= half)?.key;
}

/** @type {(canvas: HTMLCanvasElement, holds: Holds) => void} */
export function paintKeys(canvas, holds) {
  for (const { name, key, x, y, half } of keyBoxes(canvas, holds)) {
    const context = textContext(canvas, "center");
    context.translate(x, y);
    context.beginPath();
    traceRoundedBox(context, 0.85 * half, 0.85 * half, 0.3 * half);
    Object.assign(context, { globalAlpha: 0.3, fillStyle: themeColor(holds.all.has(key) ? "accent" : "muted") }).fill();
    Object.assign(context, { globalAlpha: 1, fillStyle: themeColor("ink") }).fillText(captionOfKey(name), 0, 0, 1.5 * half);
  }
}

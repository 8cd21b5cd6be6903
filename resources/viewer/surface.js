/**
 * Gives the canvas one pixel for each of the screen's, clears it, and returns a context that measures in CSS pixels.
 * @param {HTMLCanvasElement} canvas
 */
export function freshContext(canvas) {
  const [width, height] = [canvas.clientWidth, canvas.clientHeight].map((size) => Math.round(size * devicePixelRatio));
  if (canvas.width !== width || canvas.height !== height) Object.assign(canvas, { width, height });
  const context = /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d"));
  context.setTransform(devicePixelRatio, 0, 0, devicePixelRatio, 0, 0);
  context.clearRect(0, 0, canvas.clientWidth, canvas.clientHeight);
  context.lineJoin = context.lineCap = "round";
  return context;
}

/**
 * Returns a colour of the style sheet, in the light or the dark theme.
 * @param {string} name
 */
export function themeColor(name) {
  return getComputedStyle(document.documentElement).getPropertyValue(`--${name}`);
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

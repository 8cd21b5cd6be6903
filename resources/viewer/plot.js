import { byId, formatQuantity, setRows } from "./dom.js";
import { freshContext, themeColor } from "./surface.js";

const WINDOW_SECONDS = 10;
const MARGIN = 4;
const LABEL_HEIGHT = 14;

/**
 * Plots of one unit share a scale, so that they can be compared.
 * @param {import("./decoder.js").State} state
 * @param {string} unit
 */
function rangeOf({ info, samples }, unit) {
  const values = samples.flatMap((sample) => sample.values.filter((_, i) => info.plots[i]?.unit === unit));
  const finite = values.filter(Number.isFinite);
  const [low, high] = [Math.min(...finite), Math.max(...finite)];
  const padding = Math.max(0, Math.max(Math.abs(high) * 0.02, 1e-3) - (high - low)) / 2;
  return [low - padding, high + padding];
}

/** @type {(context: CanvasRenderingContext2D, state: import("./decoder.js").State, height: number) => void} */
function paintScale(context, state, height) {
  const { unit } = state.info.plots[0];
  const [low, high] = rangeOf(state, unit).map((value) => formatQuantity(value, unit));
  context.font = "11px system-ui, sans-serif";
  for (const [text, top] of /** @type {const} */ ([[high, 0], [low, height - LABEL_HEIGHT]])) {
    context.fillStyle = themeColor("panel");
    context.fillRect(0, top, context.measureText(text).width + MARGIN, LABEL_HEIGHT);
    context.fillStyle = themeColor("muted");
    context.fillText(text, 0, top + LABEL_HEIGHT - MARGIN);
  }
}

/**
 * Shows the last seconds of the presenter's plots.
 * @param {import("./decoder.js").State} state
 */
export function paintPlot(state) {
  const { info, samples } = state;
  const latest = samples.at(-1);
  setRows(byId("legend"), info.plots.map(({ label, unit }, i) => [label, formatQuantity(latest?.values[i] ?? NaN, unit)]));

  const canvas = /** @type {HTMLCanvasElement} */ (byId("curves"));
  const context = freshContext(canvas);
  const { clientWidth: width, clientHeight: height } = canvas;
  const span = WINDOW_SECONDS * info.stepsPerSecond;
  const firstStep = Math.max(0, state.step - span);
  context.fillStyle = themeColor("grid-major");
  for (let second = Math.ceil(firstStep / info.stepsPerSecond), i = 0; i <= WINDOW_SECONDS; ++i) {
    context.fillRect(Math.round((((second + i) * info.stepsPerSecond - firstStep) / span) * width), 0, 1, height);
  }
  context.lineWidth = 1.75;
  info.plots.forEach(({ unit }, i) => {
    const [low, high] = rangeOf(state, unit);
    context.beginPath();
    let connected = false;
    for (const { step, values } of samples) {
      const y = height - MARGIN - ((values[i] - low) / (high - low)) * (height - 2 * MARGIN);
      context[connected ? "lineTo" : "moveTo"](((step - firstStep) / span) * width, y);
      connected = Number.isFinite(y);
    }
    context.strokeStyle = themeColor(`series-${i + 1}`);
    context.stroke();
  });
  if (info.plots.every(({ unit }) => unit === info.plots[0].unit)) paintScale(context, state, height);
}

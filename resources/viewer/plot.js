import { byId, formatQuantity, setRows } from "./dom.js";
import { freshContext, themeColor } from "./surface.js";

/** @typedef {import("./decoder.js").State} State */

const WINDOW_SECONDS = 10;
const MARGIN = 4;
const LABEL_HEIGHT = 14;
const SECONDS_BETWEEN_LABELS = 2;

/** @type {(samples: State["samples"], plots: number[]) => number[]} */
function rangeOf(samples, plots) {
  const finite = samples.flatMap(({ values }) => plots.map((plot) => values[plot])).filter(Number.isFinite);
  const [low, high] = [Math.min(...finite), Math.max(...finite)];
  const padding = Math.max(0, Math.max(Math.abs(high) * 0.02, 1e-3) - (high - low)) / 2;
  return [low - padding, high + padding];
}

/**
 * @param {HTMLCanvasElement} canvas
 * @param {State} state
 * @param {number[]} plots Places in `info.plots`, all of one unit.
 */
function paintChart(canvas, { info, samples, step }, plots) {
  const context = freshContext(canvas);
  const start = Math.max(0, step / info.stepsPerSecond - WINDOW_SECONDS);
  const shown = samples.filter((sample) => sample.step >= start * info.stepsPerSecond);
  const [low, high] = rangeOf(shown, plots);
  const [left, right, bottom] = [64, canvas.clientWidth - MARGIN, canvas.clientHeight - LABEL_HEIGHT];
  /** @type {(seconds: number) => number} */
  const xOf = (seconds) => left + ((seconds - start) / WINDOW_SECONDS) * (right - left);

  context.font = "11px system-ui, sans-serif";
  for (let second = Math.ceil(start); second <= start + WINDOW_SECONDS; ++second) {
    context.fillStyle = themeColor("grid-major");
    context.fillRect(Math.round(xOf(second)), 0, 1, bottom);
    const label = `${second} s`;
    const { width } = context.measureText(label);
    context.fillStyle = themeColor("muted");
    if (second % SECONDS_BETWEEN_LABELS === 0 && xOf(second) + width / 2 <= canvas.clientWidth)
      context.fillText(label, xOf(second) - width / 2, canvas.clientHeight - 2);
  }
  const { unit } = info.plots[plots[0]];
  context.textAlign = "right";
  context.fillText(formatQuantity(high, unit), left - MARGIN, LABEL_HEIGHT - MARGIN, left - MARGIN);
  context.fillText(formatQuantity(low, unit), left - MARGIN, bottom - 1, left - MARGIN);
  context.textAlign = "left";

  context.lineWidth = 1.75;
  for (const plot of plots) {
    context.beginPath();
    let connected = false;
    for (const { step, values } of shown) {
      const y = bottom - MARGIN - ((values[plot] - low) / (high - low)) * (bottom - 2 * MARGIN);
      context[connected ? "lineTo" : "moveTo"](xOf(step / info.stepsPerSecond), y);
      connected = Number.isFinite(y);
    }
    context.strokeStyle = themeColor(`series-${plot + 1}`);
    context.stroke();
  }
}

/**
 * Shows the last seconds of the presenter's plots, in a chart for each unit.
 * @param {State} state
 */
export function paintPlots(state) {
  const { plots } = state.info;
  const latest = state.samples.at(-1)?.values ?? [];
  const units = [...new Set(plots.map(({ unit }) => unit))];
  const charts = byId("plot");
  const template = /** @type {HTMLTemplateElement} */ (byId("chart"));
  while (charts.children.length < units.length) charts.append(template.content.cloneNode(true));
  while (charts.children.length > units.length) charts.lastElementChild?.remove();

  units.forEach((unit, i) => {
    const own = [...plots.keys()].filter((plot) => plots[plot].unit === unit);
    const [canvas, legend] = /** @type {[HTMLCanvasElement, HTMLElement]} */ ([...charts.children[i].children]);
    setRows(legend, own.map((plot) => [plots[plot].label, formatQuantity(latest[plot] ?? NaN, unit)]));
    legend.querySelectorAll("dt").forEach((term, k) => term.style.setProperty("--series", `var(--series-${own[k] + 1})`));
    paintChart(canvas, state, own);
  });
}

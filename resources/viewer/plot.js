import { byId, formatQuantity, setRows } from "./dom.js";
import { freshContext, themeColor } from "./surface.js";

/** @typedef {import("./decoder.js").State} State */

/** A chart spans the first of these seconds that holds the run, or else the last. */
const SPANS = [3, 10];
const MARGIN = 4;
const LABEL_HEIGHT = 14;

/** @type {(samples: State["samples"], columns: number[]) => number[]} */
function rangeOf(samples, columns) {
  const finite = samples.flatMap(({ values }) => columns.map((column) => values[column])).filter(Number.isFinite);
  const [low, high] = [Math.min(...finite), Math.max(...finite)];
  const padding = Math.max(0, Math.max(Math.abs(high) * 0.02, 1e-3) - (high - low)) / 2;
  return [low - padding, high + padding];
}

/** A reading is taken for noise beside values that are this many times its size. */
const NOISE_RATIO = 1000;

/** @type {(samples: State["samples"], columns: number[]) => number} */
function noiseOf(samples, columns) {
  const sizes = samples.flatMap(({ values }) => columns.map((column) => Math.abs(values[column]))).filter(Number.isFinite);
  return Math.max(1e-9, Math.min(5e-4, Math.max(0, ...sizes) / NOISE_RATIO));
}

/** @type {(info: State["info"], plot: number) => string} */
function colorOf(info, plot) {
  return info.plots[plot].color ?? themeColor("accent");
}

/** @type {(context: CanvasRenderingContext2D, start: number, span: number, xOf: (seconds: number) => number, bottom: number) => void} */
function paintSeconds(context, start, span, xOf, bottom) {
  for (let second = Math.ceil(start); second <= start + span; ++second) {
    context.fillStyle = themeColor("grid-major");
    context.fillRect(Math.round(xOf(second)), 0, 1, bottom);
    const label = `${second} s`;
    const { width } = context.measureText(label);
    context.fillStyle = themeColor("muted");
    if (second % Math.ceil(span / 5) === 0 && xOf(second) + width / 2 <= context.canvas.clientWidth)
      context.fillText(label, xOf(second) - width / 2, bottom + LABEL_HEIGHT - 2);
  }
}

/**
 * @param {HTMLCanvasElement} canvas
 * @param {State} state
 * @param {number[]} plots Places in `info.plots`, all with the same axes.
 * @param {number} span In seconds.
 */
function paintChart(canvas, { info, samples, step }, plots, span) {
  const context = freshContext(canvas);
  const start = Math.max(0, step / info.stepsPerSecond - span);
  const shown = samples.filter((sample) => sample.step >= start * info.stepsPerSecond);
  const { unit, against } = info.plots[plots[0]];
  const takes = info.ghostColumns ? [info.ghostColumns, 0] : [0];
  const curves = takes.flatMap((take) => plots.map((plot) => ({ plot, take, across: take + (info.plots[plot].against?.column ?? NaN) })));
  const [low, high] = rangeOf(shown, curves.map(({ plot, take }) => take + plot));
  const [first, last] = against ? rangeOf(shown, curves.map(({ across }) => across)) : [start, start + span];
  const [left, right, bottom] = [64, canvas.clientWidth - MARGIN, canvas.clientHeight - LABEL_HEIGHT];
  /** @type {(value: number) => number} */
  const xOf = (value) => left + ((value - first) / (last - first)) * (right - left);

  context.font = "11px system-ui, sans-serif";
  if (!against) paintSeconds(context, start, span, xOf, bottom);
  context.fillStyle = themeColor("muted");
  if (against) context.fillText(formatQuantity(first, against.unit), left, canvas.clientHeight - 2);
  context.textAlign = "right";
  if (against) context.fillText(formatQuantity(last, against.unit), right, canvas.clientHeight - 2);
  context.fillText(formatQuantity(high, unit), left - MARGIN, LABEL_HEIGHT - MARGIN, left - MARGIN);
  context.fillText(formatQuantity(low, unit), left - MARGIN, bottom - 1, left - MARGIN);
  context.textAlign = "center";
  if (against && plots.every((plot) => info.plots[plot].against?.label === against.label))
    context.fillText(against.label, (left + right) / 2, canvas.clientHeight - 2, (right - left) / 2);
  context.textAlign = "left";

  for (const { plot, take, across } of curves) {
    context.beginPath();
    let connected = false;
    for (const { step, values } of shown) {
      const x = xOf(against ? values[across] : step / info.stepsPerSecond);
      const y = bottom - MARGIN - ((values[take + plot] - low) / (high - low)) * (bottom - 2 * MARGIN);
      context[connected ? "lineTo" : "moveTo"](x, y);
      connected = Number.isFinite(x + y);
    }
    context.lineWidth = take === 0 ? 1.75 : 1;
    context.strokeStyle = take === 0 ? colorOf(info, plot) : themeColor("muted");
    context.stroke();
  }
}

/**
 * Shows the last seconds of the plots, in a chart for each pair of units.
 * @param {State} state
 * @param {number} lastStep Where the run ends so far.
 */
export function paintPlots(state, lastStep) {
  const span = SPANS.find((seconds) => lastStep <= seconds * state.info.stepsPerSecond) ?? SPANS[SPANS.length - 1];
  const { plots } = state.info;
  const axes = plots.map(({ unit, against }) => `${unit} ${against?.unit}`);
  const distinct = [...new Set(axes)];
  const charts = byId("plot");
  const template = /** @type {HTMLTemplateElement} */ (byId("chart"));
  while (charts.children.length < distinct.length) charts.append(template.content.cloneNode(true));
  while (charts.children.length > distinct.length) charts.lastElementChild?.remove();
  distinct.forEach((pair, i) => {
    const own = [...plots.keys()].filter((plot) => axes[plot] === pair);
    const [canvas, legend] = /** @type {[HTMLCanvasElement, HTMLElement]} */ ([...charts.children[i].children]);
    setRows(legend, own.map((plot) => [plots[plot].label, formatQuantity(state.figures[plot] ?? NaN, plots[plot].unit, noiseOf(state.samples, [plot]))]));
    legend.querySelectorAll("dt").forEach((term, k) => term.style.setProperty("--series", colorOf(state.info, own[k])));
    paintChart(canvas, state, own, span);
  });
}

// Draws looks by the rules of widgets/painting/look_painter.cpp. It knows no kind of item.

import { distance, poseOf, toWorld } from "./space.js";
import { themeColor, trace } from "./surface.js";

/** @typedef {import("./decoder.js").State} State */
/** @typedef {import("./byte_reader.js").Point} Point */
/** @typedef {import("./geometry.js").Look} Look */
/** @typedef {import("./geometry.js").Figure} Figure */
/** @typedef {CanvasRenderingContext2D} Context */

const LAYOUT_PIXELS = 64;
const FONT = `${LAYOUT_PIXELS}px "DejaVu Sans", Verdana, sans-serif`;
const LINE_PITCH = 1.2;
const BASELINE_DROP = 0.35;
const POWER = "#f5c542";
const STROKE_OPACITY = 215 / 255;
const GLYPH_REACH = 64;

/** @type {(from: Point, to: Point, along: number) => Point} */
function between([x0, y0], [x1, y1], along) {
  return [x0 + (x1 - x0) * along, y0 + (y1 - y0) * along];
}

/** @param {Figure} figure */
function linesOf(figure) {
  return figure.text.replaceAll("\r", "").split("\n");
}

/** @type {(state: State, look: Look, figure: Figure) => number} */
function angleOf(state, look, figure) {
  return figure.angle + (figure.upright ? 0 : poseOf(state, look.spots[figure.first].body)[2]);
}

/** @type {(from: Point, to: Point, bends: number, height: number) => Point[]} */
function coil(from, to, bends, height) {
  const length = distance(from, to);
  const pose = [...from, Math.atan2(to[1] - from[1], to[0] - from[0])];
  const turns = Array.from({ length: bends }, (_, i) =>
    toWorld(pose, [length * (0.12 + (0.76 * (i + 0.5)) / bends), i % 2 ? height : -height]),
  );
  return length < 1 ? [] : [from, between(from, to, 0.12), ...turns, between(from, to, 0.88), to];
}

/** @type {(context: Context, points: Point[], width: number) => void} */
function paintLine(context, points, width) {
  context.globalAlpha = STROKE_OPACITY;
  context.lineCap = "butt";
  context.lineWidth = width;
  context.beginPath();
  trace(context, points);
  context.stroke();
}

/** @type {(context: Context, points: Point[]) => void} */
function paintDashes(context, points) {
  points.slice(1).forEach((to, i) => {
    const length = distance(points[i], to);
    const period = length / (Math.floor(length / 8) + 1);
    context.setLineDash([0.55 * period, 0.45 * period]);
    context.lineDashOffset = -0.2 * period;
    paintLine(context, [points[i], to], 1);
  });
}

/**
 * From the origin along x.
 * @type {(context: Context, length: number, width: number) => void}
 */
function paintArrow(context, length, width) {
  const head = Math.min(length / 2, 4 + 3 * width);
  context.beginPath();
  trace(context, [[length, 0], [length - head, 0.45 * head], [length - head, -0.45 * head]]);
  context.fill();
  paintLine(context, [[0, 0], [length - head, 0]], width);
}

/**
 * A disc or a box about the origin, with its rim inside its outline.
 * @type {(context: Context, figure: Figure, glyph: number, rim: number) => void}
 */
function paintMark(context, { form, size }, glyph, rim) {
  const [x, y] = size.map((part) => Math.max(0.01, part * glyph - rim / 2));
  context.beginPath();
  if (form === "disc") context.arc(0, 0, x, 0, 2 * Math.PI);
  else context.rect(-x, -y, 2 * x, 2 * y);
  context.fill();
  context.lineWidth = rim;
  if (rim > 0) context.stroke();
}

/** @type {(context: Context, figure: Figure, scale: number) => void} */
function paintText(context, figure, scale) {
  const pixels = figure.size[1] * scale;
  if (pixels < 1 || pixels > 20000) return;
  context.scale(pixels / LAYOUT_PIXELS, pixels / LAYOUT_PIXELS);
  context.font = FONT;
  context.textAlign = "center";
  linesOf(figure).forEach((line, i, { length }) => {
    context.fillText(line, 0, ((i - (length - 1) / 2) * LINE_PITCH + BASELINE_DROP) * LAYOUT_PIXELS);
  });
}

/** @type {(context: Context, camera: import("./camera.js").Camera, state: State) => void} */
export function paintLooks(context, camera, state) {
  const glyph = Math.max(1.5, Math.min(5, camera.scale * 0.07));
  const width = glyph > 2 ? 1.3 : 0.8;
  const [themeInk, paper] = [themeColor("ink"), themeColor("canvas")];
  for (const look of [...state.looks, ...state.marks]) {
    const spots = look.spots.map(({ body, point, nudge }) => {
      const [x, y] = point.map((part, i) => part + (nudge[i] * glyph) / camera.scale);
      return camera.toScreen(toWorld(poseOf(state, body), [x, y]));
    });
    const isOutOfSight = [camera.width, camera.height].some(
      (size, i) => spots.every((spot) => spot[i] < -GLYPH_REACH) || spots.every((spot) => spot[i] > size + GLYPH_REACH),
    );
    for (const figure of look.figures) {
      const { form, size, color, fill } = figure;
      const [from, to] = [spots[figure.first], spots[figure.last]];
      const isApart = Math.abs(to[0] - from[0]) + Math.abs(to[1] - from[1]) > 2 * glyph;
      if (figure.weight === 0 || (figure.onlyApart && !isApart) || (isOutOfSight && form !== "text" && form !== "arrow")) continue;
      const ink = color ? `rgb(${color[0]} ${color[1]} ${color[2]} / ${color[3] / 255})` : themeInk;
      context.save();
      context.strokeStyle = ink;
      context.fillStyle = fill === "paper" ? paper : fill === "power" ? POWER : ink;
      const through = spots.slice(figure.first, figure.last + 1);
      if (form === "line" || form === "coil") {
        paintLine(context, form === "coil" ? coil(from, to, size[0], size[1] * glyph) : through, width * figure.weight);
      } else if (form === "dashes") {
        paintDashes(context, through);
      } else if (form === "area") {
        context.beginPath();
        trace(context, through);
        context.fill();
      } else if (form) {
        context.translate(...between(from, to, figure.along));
        context.rotate(-angleOf(state, look, figure));
        if (form === "text") paintText(context, figure, camera.scale);
        else if (form === "arrow") paintArrow(context, size[0] * camera.scale + size[1] * glyph, width * figure.weight);
        else paintMark(context, figure, glyph, fill === "ink" ? 0 : width * figure.weight);
      }
      context.restore();
    }
  }
}

/**
 * Points of the world that enclose the looks, but for their glyphs and guides.
 * @param {State} state
 */
export function cornersOfLooks(state) {
  const ruler = /** @type {Context} */ (document.createElement("canvas").getContext("2d"));
  ruler.font = FONT;
  return state.looks.flatMap((look) =>
    look.figures.flatMap((figure) => {
      const spots = look.spots.slice(figure.first, figure.guide ? 0 : figure.last + 1);
      const points = spots.map(({ body, point }) => toWorld(poseOf(state, body), point));
      if (figure.form !== "text" || figure.guide) return points;
      const lines = linesOf(figure);
      const widest = Math.max(...lines.map((line) => ruler.measureText(line).width)) / LAYOUT_PIXELS;
      const [x, y] = [widest, lines.length * LINE_PITCH].map((size) => (size * figure.size[1]) / 2);
      const pose = [...between(points[0], points[points.length - 1], figure.along), angleOf(state, look, figure)];
      return [-x, x].flatMap((u) => [-y, y].map((v) => toWorld(pose, [u, v])));
    }),
  );
}

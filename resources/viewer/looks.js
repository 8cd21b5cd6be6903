// Draws looks by the rules of widgets/painting/look_painter.cpp. It knows no kind of item.

import { LEGIBLE_PIXELS, Lettering, LINE_PITCH, linesOf, paintText, widthOf } from "./lettering.js";
import { distance, poseOf, toLocal, toWorld } from "./space.js";
import { legibleColor, themeColor, trace, traceRoundedBox } from "./surface.js";

/** @typedef {import("./decoder.js").State} State */
/** @typedef {import("./byte_reader.js").Point} Point */
/** @typedef {import("./geometry.js").Look} Look */
/** @typedef {import("./geometry.js").Figure} Figure */
/** @typedef {CanvasRenderingContext2D} Context */

const POWER = "#f5c542";
const STROKE_OPACITY = 215 / 255;
const GLYPH_REACH = 64;
const FAR_REACHING = ["text", "arrow", "tag", "card"];

/** @type {(from: Point, to: Point, along: number) => Point} */
function between([x0, y0], [x1, y1], along) {
  return [x0 + (x1 - x0) * along, y0 + (y1 - y0) * along];
}

/** @type {(state: State, look: Look, figure: Figure) => number} */
function angleOf(state, look, figure) {
  return figure.angle + (figure.upright ? 0 : poseOf(state, look.spots[figure.first].body)[2]);
}

/** @type {(from: Point, to: Point, bends: number, height: number) => Point[]} */
function coil(from, to, mostBends, fullHeight) {
  const length = distance(from, to);
  const bends = Math.min(mostBends, Math.max(4, Math.floor(length / 7)));
  const height = Math.min(fullHeight, length / 18);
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
    paintLine(context, [points[i], to], 1.05); // Browsers draw a width of 1 as a hairline, which fades on a slant.
  });
}

/**
 * Paints an arrow from the origin along x.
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
 * Paints a disc, a box or a card about the origin. The rim of the first two lies inside the outline.
 * @type {(context: Context, figure: Figure, unit: number, rim: number) => void}
 */
function paintMark(context, { form, size, along }, unit, rim) {
  const [x, y] = size.map((part) => Math.max(0.01, part * unit - (form === "card" ? 0 : rim / 2)));
  context.beginPath();
  if (form === "disc") context.arc(0, 0, x, 0, 2 * Math.PI);
  else if (form === "card") traceRoundedBox(context, x, y, along * Math.min(x, y));
  else context.rect(-x, -y, 2 * x, 2 * y);
  context.fill();
  context.lineWidth = rim;
  if (rim > 0) context.stroke();
}

/** @type {(context: Context, from: Point, to: Point, camera: import("./camera.js").Camera, width: number) => void} */
function paintScale(context, from, to, { scale, middle }, width) {
  const span = distance(from, to);
  if (span < 1) return;
  const pose = [...from, Math.atan2(to[1] - from[1], to[0] - from[0])];
  /** @type {(at: number, above: number, below: number, width: number) => void} */
  const tick = (at, above, below, width) =>
    paintLine(context, [-above, below].map((y) => toWorld(pose, [at, to[0] < from[0] ? -y : y])), width);
  const spacing = scale * 10 ** Math.ceil(Math.log10(5 / scale));
  const [nearest, reach] = [toLocal(pose, middle)[0], Math.hypot(...middle)];
  paintLine(context, [from, to], width);
  for (let i = Math.floor(Math.max(0, nearest - reach) / spacing); i * spacing <= Math.min(span, nearest + reach); ++i) {
    tick(i * spacing, 0, i % 10 === 0 ? 10 : i % 5 === 0 ? 7 : 4, 1);
  }
  for (const end of [0, span]) tick(end, 5, 10, width);
}

/** @type {(context: Context, camera: import("./camera.js").Camera, trails: State["trails"]) => void} */
export function paintTrails(context, camera, trails) {
  /** @type {(point: Point, radius: number) => void} */
  const paintDot = (point, radius) => {
    context.beginPath();
    context.arc(...camera.toScreen(point), radius, 0, 2 * Math.PI);
    context.fill();
  };
  for (const { style, color, line, dots } of trails) {
    context.save();
    context.strokeStyle = context.fillStyle = `rgb(${color.join(" ")} / ${style === "ghost" ? 110 / 255 : 1})`;
    context.lineWidth = style === "pen" ? 3.5 : 2;
    context.beginPath();
    line.forEach((point, i) => context[Number.isFinite(line[i - 1]?.[0]) ? "lineTo" : "moveTo"](...camera.toScreen(point)));
    context.stroke();
    for (const dot of dots) paintDot(dot, style === "pointer" ? 6 : 3.5);
    context.globalAlpha = 70 / 255;
    if (style === "pointer") for (const dot of dots) paintDot(dot, 14);
    context.restore();
  }
}

/**
 * With `enlarges`, a label that would be too small to read is drawn larger.
 * @type {(context: Context, camera: import("./camera.js").Camera, state: State, enlarges: boolean) => void}
 */
export function paintLooks(context, camera, state, enlarges) {
  const lettering = new Lettering(context, [camera.width, camera.height]);
  /** @type {{ink: string, paint: () => void}[][]} Enlarged labels come after all the rest, and tags last. */
  const [labels, tags] = [[], []];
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
      if (figure.weight === 0 || (figure.onlyApart && !isApart) || (isOutOfSight && !FAR_REACHING.includes(form ?? ""))) continue;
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
      } else if (form === "scale") {
        paintScale(context, from, to, camera, width * figure.weight);
      } else if (form === "tag") {
        const angle = angleOf(state, look, figure);
        const [x, y] = between(from, to, figure.along);
        const tip = toWorld([x, y, -angle], [size[0] * camera.scale, 0]);
        tags.push({ ink: color ? legibleColor(color) : ink, paint: () => lettering.paintTag(figure.text, [x, y], tip, angle + size[1]) });
      } else if (form === "text" && enlarges && size[1] * camera.scale < LEGIBLE_PIXELS) {
        const paint = () => lettering.paintEnlarged(figure.text, between(from, to, figure.along), !color);
        if (size[1] * camera.scale >= 1) labels.push({ ink, paint });
      } else if (form) {
        context.translate(...between(from, to, figure.along));
        context.rotate(-angleOf(state, look, figure));
        if (form === "text") paintText(context, linesOf(figure.text), size[1] * camera.scale);
        else if (form === "arrow") paintArrow(context, size[0] * camera.scale + size[1] * glyph, width * figure.weight);
        else paintMark(context, figure, form === "card" ? camera.scale : glyph, fill === "ink" ? 0 : width * figure.weight);
      }
      context.restore();
    }
  }
  for (const { ink, paint } of [...labels, ...tags]) {
    context.save();
    context.fillStyle = ink;
    paint();
    context.restore();
  }
}

/**
 * Returns the looks without those that draw one of the controls. Such a look has a card about the control's grip.
 * @type {(looks: Look[], controls: State["controls"]) => Look[]}
 */
export function withoutControls(looks, controls) {
  const middles = controls.flatMap(({ grip }) => (grip ? [between(grip[0], grip[1], 0.5)] : []));
  /** @type {(look: Look, figure: Figure) => boolean} */
  const holdsGrip = ({ spots }, { form, first, size }) =>
    form === "card" && middles.some((middle) => middle.every((part, i) => Math.abs(part - spots[first].point[i]) <= size[i]));
  return looks.filter((look) => !look.figures.some((figure) => holdsGrip(look, figure)));
}

/**
 * Returns points of the world that enclose the looks, except for their glyphs and guides.
 * @param {State} state
 */
export function cornersOfLooks(state) {
  const ruler = /** @type {Context} */ (document.createElement("canvas").getContext("2d"));
  return state.looks.flatMap((look) =>
    look.figures.flatMap((figure) => {
      const spots = look.spots.slice(figure.first, figure.last + 1);
      const points = spots.map(({ body, point }) => toWorld(poseOf(state, body), point));
      if (figure.guide) return [];
      if (figure.form === "card") return [-1, 1].map((side) => toWorld([...points[0], 0], [side * figure.size[0], side * figure.size[1]]));
      if (figure.form !== "text") return points;
      const lines = linesOf(figure.text);
      const [x, y] = [widthOf(ruler, lines), lines.length * LINE_PITCH].map((size) => (size * figure.size[1]) / 2);
      const pose = [...between(points[0], points[points.length - 1], figure.along), angleOf(state, look, figure)];
      return [-x, x].flatMap((u) => [-y, y].map((v) => toWorld(pose, [u, v])));
    }),
  );
}

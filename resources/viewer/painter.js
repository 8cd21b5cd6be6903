import { paintLooks } from "./looks.js";
import { distance, poseOf, toWorld } from "./space.js";
import { freshContext, themeColor, trace } from "./surface.js";

/** @typedef {import("./decoder.js").State} State */
/** @typedef {import("./byte_reader.js").Point} Point */
/** @typedef {import("./geometry.js").Body} Body */
/** @typedef {import("./geometry.js").Shape} Shape */
/** @typedef {import("./camera.js").Camera} Camera */
/** @typedef {CanvasRenderingContext2D} Context */
/** @typedef {{fill: string, outline: string, reach: number, paths: Path2D[], inset: number}} BodyLook */

const MIN_GRID_SPACING = 14;
const SMALLEST_SPOKED_RADIUS = 5;
const BAND_WIDTH = 7;
/** The editor too draws the edge of a longer outline astride it. */
const MOST_INSET_CORNERS = 12;

/** @type {WeakMap<Body, BodyLook>} */
const looks = new WeakMap();

/**
 * Moves each side of a polygon inwards.
 * @type {(points: Point[], inset: number) => Point[]}
 */
function shrunk(points, inset) {
  const next = [...points.slice(1), points[0]];
  const turn = Math.sign(points.reduce((sum, [x, y], i) => sum + x * next[i][1] - y * next[i][0], 0));
  const normals = points.map(([x, y], i) => {
    const factor = turn / (distance([x, y], next[i]) || Infinity);
    return [(y - next[i][1]) * factor, (next[i][0] - x) * factor];
  });
  return points.map(([x, y], i) => {
    const [a, b] = [normals[(i || points.length) - 1], normals[i]];
    const mitre = inset / Math.max(0.2, 1 + a[0] * b[0] + a[1] * b[1]);
    return [x + (a[0] + b[0]) * mitre, y + (a[1] + b[1]) * mitre];
  });
}

/** @type {(shape: Shape, inset: number) => Path2D} */
function pathOf({ kind, points, radius: outerRadius }, inset) {
  const path = new Path2D();
  const [from, to] = points;
  const radius = Math.max(0, outerRadius - inset);
  if (kind === "circle") {
    path.arc(...from, radius, 0, 2 * Math.PI);
  } else if (kind === "capsule") {
    const across = Math.atan2(to[1] - from[1], to[0] - from[0]) + Math.PI / 2;
    path.arc(...from, radius, across, across + Math.PI);
    path.arc(...to, radius, across + Math.PI, across);
  } else {
    trace(path, kind === "polygon" && points.length <= MOST_INSET_CORNERS ? shrunk(points, inset) : points);
  }
  if (kind !== "line") path.closePath();
  return path;
}

/**
 * The ground behind the solid side of a chain.
 * @param {Shape} shape
 * @param {number} width Positive lies to the left, looking along the points.
 */
function bandOf({ kind, points }, width) {
  const line = kind === "loop" ? [...points, points[0]] : points;
  const far = line.map(([x, y], i) => {
    const [from, to] = [line[Math.max(i - 1, 0)], line[Math.min(i + 1, line.length - 1)]];
    const factor = width / (distance(from, to) || Infinity);
    return /** @type {Point} */ ([x - (to[1] - from[1]) * factor, y + (to[0] - from[0]) * factor]);
  });
  const path = new Path2D();
  trace(path, [...line, ...far.reverse()]);
  return path;
}

/** @param {Body} body */
function lookOf(body) {
  let look = looks.get(body);
  if (!look) {
    const [red, green, blue, alpha] = body.color;
    const opacity = (alpha / 255) * (body.enabled ? 1 : 0.25);
    /** @type {(shade: number) => string} */
    const color = (shade) => `rgb(${red * shade} ${green * shade} ${blue * shade} / ${opacity})`;
    let reach = 0;
    for (const { points, radius } of body.shapes) {
      for (const point of points) reach = Math.max(reach, Math.hypot(...point) + radius);
    }
    look = { fill: color(1), outline: color(0.68), reach, paths: [], inset: NaN };
    looks.set(body, look);
  }
  return look;
}

/** @type {(context: Context, camera: Camera) => void} */
function paintGrid(context, camera) {
  const [left, top] = camera.toWorld([0, 0]);
  const [right, bottom] = camera.toWorld([camera.width, camera.height]);
  /** @type {(spacing: number, color: string) => void} */
  const paintLines = (spacing, color) => {
    context.fillStyle = themeColor(color);
    for (let i = Math.ceil(left / spacing); i * spacing <= right; ++i) {
      context.fillRect(Math.round(camera.toScreen([i * spacing, 0])[0]), 0, 1, camera.height);
    }
    for (let i = Math.ceil(bottom / spacing); i * spacing <= top; ++i) {
      context.fillRect(0, Math.round(camera.toScreen([0, i * spacing])[1]), camera.width, 1);
    }
  };
  const spacing = 10 ** Math.ceil(Math.log10(MIN_GRID_SPACING / camera.scale));
  paintLines(spacing, "grid-minor");
  paintLines(spacing * 10, "grid-major");
}

/** @type {(context: Context, camera: Camera, state: State, selected: number | null) => void} */
function paintBodies(context, camera, { bodies, poses, sides }, selected) {
  const { scale, width, height } = camera;
  const accent = themeColor("accent");
  // Outlines lie inside their shapes. Rounded, so that a zoom makes the paths anew only now and then.
  const halfPixel = 0.5 / 2 ** (Math.round(2 * Math.log2(scale)) / 2);
  context.save();
  bodies.forEach((body, i) => {
    const look = lookOf(body);
    const { fill, outline, reach } = look;
    const [x, y] = camera.toScreen([poses[3 * i], poses[3 * i + 1]]);
    const size = reach * scale;
    if (x < -size || y < -size || x > width + size || y > height + size) return;
    // On a speck an outline would hide the colour, and double the work.
    const isSpeck = size < 2.5;
    const inset = isSpeck ? 0 : halfPixel;
    if (look.inset !== inset) Object.assign(look, { inset, paths: body.shapes.map((shape) => pathOf(shape, inset)) });
    const { paths } = look;
    const cos = Math.cos(poses[3 * i + 2]) * scale * devicePixelRatio;
    const sin = Math.sin(poses[3 * i + 2]) * scale * devicePixelRatio;
    context.setTransform(cos, -sin, -sin, -cos, x * devicePixelRatio, y * devicePixelRatio);
    context.fillStyle = fill;
    const isSelected = body.id === selected;
    body.shapes.forEach((shape, k) => {
      const { kind, sensor, radius, points } = shape;
      const isChain = kind === "line" || kind === "loop";
      const side = sides.get(body.id)?.[k] ?? "both";
      context.globalAlpha = (sensor ? 0.25 : 1) / (isChain ? 3 : 1);
      if (!isChain) context.fill(paths[k]);
      else if (side !== "both") context.fill(bandOf(shape, (side === "left" ? -BAND_WIDTH : BAND_WIDTH) / scale), "evenodd");
      context.globalAlpha = 1;
      if (isSpeck && !isChain && !isSelected) return;
      context.strokeStyle = isSelected ? accent : isChain ? fill : outline;
      context.lineWidth = (isSelected ? 2.5 : isChain ? 2 : 1) / scale;
      context.stroke(paths[k]);
      if (kind === "circle" && radius * scale > SMALLEST_SPOKED_RADIUS) {
        context.beginPath();
        trace(context, [points[0], [points[0][0] + radius, points[0][1]]]);
        context.stroke();
      }
    });
  });
  context.restore();
}

/** @type {(context: Context, camera: Camera, state: State) => void} */
function paintHands(context, camera, state) {
  context.strokeStyle = context.fillStyle = themeColor("accent");
  context.lineWidth = 1.5;
  for (const { body, anchor, target } of state.hands) {
    const end = camera.toScreen(target);
    context.beginPath();
    trace(context, [camera.toScreen(toWorld(poseOf(state, body), anchor)), end]);
    context.stroke();
    context.beginPath();
    context.arc(...end, 4, 0, 2 * Math.PI);
    context.fill();
  }
}

/**
 * @param {HTMLCanvasElement} canvas
 * @param {Camera} camera
 * @param {State} state
 * @param {number | null} selected
 */
export function paintScene(canvas, camera, state, selected) {
  const context = freshContext(canvas);
  paintGrid(context, camera);
  paintBodies(context, camera, state, selected);
  paintLooks(context, camera, state);
  paintHands(context, camera, state);
}

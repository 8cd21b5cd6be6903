import { bodyOf, distance, poseOf, toWorld } from "./space.js";
import { freshContext, themeColor, trace } from "./surface.js";

/** @typedef {import("./decoder.js").State} State */
/** @typedef {import("./byte_reader.js").Point} Point */
/** @typedef {import("./geometry.js").Body} Body */
/** @typedef {import("./geometry.js").Shape} Shape */
/** @typedef {import("./camera.js").Camera} Camera */
/** @typedef {CanvasRenderingContext2D} Context */
/** @typedef {{fill: string, outline: string, reach: number, paths: Path2D[]}} Look */

const MIN_GRID_SPACING = 14;
const SPRING_TURNS = 12;

/** @type {WeakMap<Body, Look>} */
const looks = new WeakMap();

/** @param {Shape} shape */
function pathOf({ kind, points, radius }) {
  const path = new Path2D();
  const [from, to] = points;
  if (kind === "circle") {
    path.arc(...from, radius, 0, 2 * Math.PI);
    path.lineTo(...from);
  } else if (kind === "capsule") {
    const across = Math.atan2(to[1] - from[1], to[0] - from[0]) + Math.PI / 2;
    path.arc(...from, radius, across, across + Math.PI);
    path.arc(...to, radius, across + Math.PI, across);
  } else {
    trace(path, points);
  }
  if (kind !== "line") path.closePath();
  return path;
}

/** @param {Body} body */
function lookOf(body) {
  let look = looks.get(body);
  if (!look) {
    const [red, green, blue, alpha] = body.color;
    const opacity = (alpha / 255) * (body.enabled ? 1 : 0.3);
    /** @type {(shade: number) => string} */
    const color = (shade) => `rgb(${red * shade} ${green * shade} ${blue * shade} / ${opacity})`;
    let reach = 0;
    for (const { points, radius } of body.shapes) {
      for (const point of points) reach = Math.max(reach, Math.hypot(...point) + radius);
    }
    look = { fill: color(1), outline: color(0.68), reach, paths: body.shapes.map(pathOf) };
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
function paintBodies(context, camera, { bodies, poses }, selected) {
  const { scale, width, height } = camera;
  const accent = themeColor("accent");
  context.save();
  bodies.forEach((body, i) => {
    const { fill, outline, reach, paths } = lookOf(body);
    const [x, y] = camera.toScreen([poses[3 * i], poses[3 * i + 1]]);
    const size = reach * scale;
    if (x < -size || y < -size || x > width + size || y > height + size) return;
    const cos = Math.cos(poses[3 * i + 2]) * scale * devicePixelRatio;
    const sin = Math.sin(poses[3 * i + 2]) * scale * devicePixelRatio;
    context.setTransform(cos, -sin, -sin, -cos, x * devicePixelRatio, y * devicePixelRatio);
    context.fillStyle = fill;
    const isSelected = body.id === selected;
    body.shapes.forEach(({ kind, sensor }, k) => {
      const isChain = kind === "line" || kind === "loop";
      if (!isChain) {
        context.globalAlpha = sensor ? 0.25 : 1;
        context.fill(paths[k]);
        context.globalAlpha = 1;
      }
      // On a speck an outline would hide the colour, and double the work.
      if (size < 2.5 && !isChain && !isSelected) return;
      context.strokeStyle = isSelected ? accent : isChain ? fill : outline;
      context.lineWidth = (isSelected ? 2.5 : isChain ? 2 : 1) / scale;
      context.stroke(paths[k]);
    });
  });
  context.restore();
}

/** @type {(from: Point, to: Point) => Point[]} */
function zigzag(from, to) {
  const length = distance(from, to);
  if (length < 12) return [from, to];
  const pose = [...from, Math.atan2(to[1] - from[1], to[0] - from[0])];
  const turns = Array.from({ length: SPRING_TURNS + 2 }, (_, i) => {
    const along = Math.max(0, Math.min(1, (i - 0.5) / SPRING_TURNS));
    const across = i === 0 || i > SPRING_TURNS ? 0 : i % 2 ? 5 : -5;
    return toWorld(pose, [length * (0.12 + 0.76 * along), across]);
  });
  return [from, ...turns, to];
}

/** @type {(context: Context, camera: Camera, state: State) => void} */
function paintJoints(context, camera, state) {
  const [links, arms, pins] = [new Path2D(), new Path2D(), new Path2D()];
  const pinRadius = Math.max(1.5, Math.min(3.5, camera.scale * 0.08));
  /** @type {(body: number | null, point: Point) => Point} */
  const place = (body, point) => camera.toScreen(toWorld(poseOf(state, body), point));
  /** @type {(body: number | null) => boolean} */
  const moves = (body) => (bodyOf(state, body)?.type ?? "static") !== "static";
  for (const { type, spring, bodyA, bodyB, anchorA, anchorB, groundAnchors } of state.joints) {
    if (type === "gear" || type === "motor" || type === "friction") {
      if (bodyA !== null && bodyB !== null) trace(arms, [place(bodyA, [0, 0]), place(bodyB, [0, 0])]);
      continue;
    }
    const [a, b] = [place(bodyA, anchorA), place(bodyB, anchorB)];
    const points = [a, ...groundAnchors.map((point) => camera.toScreen(point)), b];
    trace(links, spring ? zigzag(a, b) : points);
    if (type === "revolute" || type === "weld") {
      if (moves(bodyA)) trace(arms, [place(bodyA, [0, 0]), a]);
      if (moves(bodyB)) trace(arms, [place(bodyB, [0, 0]), b]);
    }
    for (const [x, y] of points) {
      pins.moveTo(x + pinRadius, y);
      pins.arc(x, y, pinRadius, 0, 2 * Math.PI);
    }
  }
  context.strokeStyle = themeColor("ink");
  context.fillStyle = themeColor("canvas");
  context.lineWidth = 1;
  context.globalAlpha = 0.4;
  context.stroke(arms);
  context.globalAlpha = 1;
  context.stroke(links);
  context.fill(pins);
  context.stroke(pins);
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
  paintJoints(context, camera, state);
  paintHands(context, camera, state);
}

import { paintLiquids } from "./liquids.js";
import { paintLooks, paintTrails } from "./looks.js";
import { distance, poseOf, toWorld } from "./space.js";
import { paintSprite } from "./sprites.js";
import { freshContext, themeColor, trace } from "./surface.js";

/** @typedef {import("./decoder.js").State} State */
/** @typedef {import("./byte_reader.js").Point} Point */
/** @typedef {import("./geometry.js").Body} Body */
/** @typedef {import("./geometry.js").Shape} Shape */
/** @typedef {import("./camera.js").Camera} Camera */
/** @typedef {import("./sprites.js").Pictures} Pictures */
/** @typedef {CanvasRenderingContext2D} Context */
/** @typedef {{fill: string, outline: string, reach: number, paths: Path2D[], inset: number}} BodyLook */

const MIN_GRID_SPACING = 14;
const SMALLEST_SPOKED_RADIUS = 5;
const BAND_WIDTH = 7;
/** The edge of a longer outline is centred on that outline, as in the editor. */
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

/**
 * An outline reaches each of its holes by a bridge, which is not drawn as an edge.
 * @type {(outline: Point[]) => Point[][]}
 */
function loopsOf(outline) {
  /** @type {Point[][]} */
  const loops = [];
  /** @type {Point[]} */
  const open = [];
  /** @type {Map<string, number>} */
  const places = new Map();
  for (const point of outline) {
    const first = places.get(String(point));
    if (first === undefined) {
      places.set(String(point), open.push(point) - 1);
    } else {
      loops.push(open.slice(first));
      for (const passed of open.splice(first + 1)) places.delete(String(passed));
    }
  }
  return [...loops, open].filter((loop) => loop.length > 2);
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
  } else if (kind === "polygon") {
    for (const loop of loopsOf(points)) {
      trace(path, loop.length === points.length && loop.length <= MOST_INSET_CORNERS ? shrunk(loop, inset) : loop);
      path.closePath();
    }
  } else {
    trace(path, points);
  }
  if (kind !== "line") path.closePath();
  return path;
}

/**
 * Returns the band of ground behind the solid side of a chain.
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

/** @type {(shape: Shape, depth: number) => Path2D} */
function groundOf({ kind, points }, depth) {
  const bottom = points.reduce((lowest, [, y]) => Math.min(lowest, y), Infinity) - depth;
  const path = new Path2D();
  trace(path, kind === "loop" ? points : [...points, [points[points.length - 1][0], bottom], [points[0][0], bottom]]);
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
  /** @type {(spacing: number, color: "grid-minor" | "grid-major") => void} */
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

/**
 * Puts the context into a body's frame, with y up.
 * @type {(context: Context, camera: Camera, pose: number[]) => void}
 */
function enterFrame(context, camera, [x, y, angle]) {
  const [left, top] = camera.toScreen([x, y]);
  const cos = Math.cos(angle) * camera.scale * devicePixelRatio;
  const sin = Math.sin(angle) * camera.scale * devicePixelRatio;
  context.setTransform(cos, -sin, -sin, -cos, left * devicePixelRatio, top * devicePixelRatio);
}

/** @type {(context: Context, camera: Camera, state: State, index: number, isSelected: boolean) => void} */
function paintShapes(context, camera, { bodies, poses, sides, appearances }, index, isSelected) {
  const { scale, width, height } = camera;
  const body = bodies[index];
  const look = lookOf(body);
  const { fill, outline, reach } = look;
  const { showsShapes = true, fillDepths = [] } = appearances.get(body.id) ?? {};
  const [x, y] = camera.toScreen([poses[3 * index], poses[3 * index + 1]]);
  const size = reach * scale;
  if (fillDepths.length === 0 && (x < -size || y < -size || x > width + size || y > height + size)) return;

  // Outlines lie inside their shapes. The inset is rounded, so that zooming seldom rebuilds the paths.
  const halfPixel = 0.5 / 2 ** (Math.round(2 * Math.log2(scale)) / 2);
  // On a tiny body an outline would hide the colour, and double the work.
  const isSpeck = size < 2.5;
  const inset = isSpeck ? 0 : halfPixel;
  if (look.inset !== inset) Object.assign(look, { inset, paths: body.shapes.map((shape) => pathOf(shape, inset)) });
  const { paths } = look;
  enterFrame(context, camera, [poses[3 * index], poses[3 * index + 1], poses[3 * index + 2]]);
  context.fillStyle = showsShapes ? fill : "transparent";
  body.shapes.forEach((shape, k) => {
    const { kind, sensor, radius, points } = shape;
    const isChain = kind === "line" || kind === "loop";
    const side = sides.get(body.id)?.[k] ?? "both";
    // Only the line of an open chain is solid, so the ground below it is faint.
    const isFilled = !isChain || (kind === "loop" && fillDepths[k] > 0);
    context.globalAlpha = (sensor ? 0.25 : 1) / (isFilled ? 1 : 4);
    if (!isChain) context.fill(paths[k]);
    else if (fillDepths[k] > 0) context.fill(groundOf(shape, fillDepths[k]), "evenodd");
    context.globalAlpha = (sensor ? 0.25 : 1) / 3;
    if (!isFilled && side !== "both") context.fill(bandOf(shape, (side === "left" ? -BAND_WIDTH : BAND_WIDTH) / scale), "evenodd");
    context.globalAlpha = 1;
    if (isSpeck && !isChain && !isSelected) return;
    context.strokeStyle = isSelected ? themeColor("accent") : isFilled ? outline : fill;
    context.lineWidth = (isSelected ? 2.5 : isChain ? 2 : 1) / scale;
    context.stroke(paths[k]);
    if (kind === "circle" && radius * scale > SMALLEST_SPOKED_RADIUS) {
      context.beginPath();
      trace(context, [points[0], [points[0][0] + radius, points[0][1]]]);
      context.stroke();
    }
  });
}

/** @type {(context: Context, camera: Camera, state: State, body: Body | undefined, sprite: import("./geometry.js").Sprite, pictures: Pictures) => void} */
function paintImage(context, camera, state, body, sprite, pictures) {
  enterFrame(context, camera, poseOf(state, body?.id ?? null));
  context.globalAlpha = body?.enabled === false ? 0.25 : 1;
  if (!body || !sprite.inside || !pictures.get(sprite.key)) {
    context.save();
    paintSprite(context, sprite, pictures, camera.scale);
    context.restore();
  } else {
    body.shapes.forEach((shape, k) => {
      const depth = state.appearances.get(body.id)?.fillDepths[k] ?? 0;
      const isChain = shape.kind === "line" || shape.kind === "loop";
      if (isChain && depth === 0) return;
      context.save();
      context.clip(isChain ? groundOf(shape, depth) : pathOf(shape, 0), "evenodd");
      paintSprite(context, sprite, pictures, camera.scale);
      context.restore();
    });
  }
  context.globalAlpha = 1;
}

/** @type {(context: Context, camera: Camera, state: State, selected: number | null, pictures: Pictures) => void} */
function paintBodies(context, camera, state, selected, pictures) {
  /** @type {{order: number, index: number, sprite?: import("./geometry.js").Sprite}[]} */
  const layers = (state.appearances.get(null)?.sprites ?? []).map((sprite) => ({ order: sprite.order, index: -1, sprite }));
  layers.push({ order: 0, index: -1 }); // The liquids.
  state.bodies.forEach(({ id }, index) => {
    const { order = 0, showsShapes = true, sprites = [] } = state.appearances.get(id) ?? {};
    if (showsShapes) layers.push({ order, index });
    for (const sprite of sprites) layers.push({ order: sprite.order, index, sprite });
    if (id === selected && !showsShapes) layers.push({ order: Number.MAX_VALUE, index });
  });
  if (state.appearances.size > 0) layers.sort((a, b) => a.order - b.order);
  context.save();
  for (const { index, sprite } of layers) {
    if (sprite) {
      paintImage(context, camera, state, state.bodies[index], sprite, pictures);
    } else if (index < 0) {
      enterFrame(context, camera, [0, 0, 0]);
      paintLiquids(context, state.liquids, camera.scale);
    } else {
      paintShapes(context, camera, state, index, state.bodies[index].id === selected);
    }
  }
  context.restore();
}

/** @type {(context: Context, camera: Camera, state: State) => void} */
function paintGhost(context, camera, { bodies, poses, ghostPoses, appearances }) {
  if (!ghostPoses) return;
  context.save();
  context.fillStyle = context.strokeStyle = themeColor("muted");
  context.lineWidth = 1 / camera.scale;
  bodies.forEach(({ id, type, shapes }, index) => {
    const pose = [...ghostPoses.subarray(3 * index, 3 * index + 3)];
    const appearance = appearances.get(id);
    const isHidden = appearance && !appearance.showsShapes && appearance.sprites.length === 0;
    if (type === "static" || isHidden || pose.every((part, i) => part === poses[3 * index + i])) return;
    enterFrame(context, camera, pose);
    for (const shape of shapes) {
      const path = pathOf(shape, 0);
      context.globalAlpha = 36 / 255;
      if (shape.kind !== "line" && shape.kind !== "loop") context.fill(path);
      context.globalAlpha = 150 / 255;
      context.stroke(path);
    }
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
 * @param {Pictures} pictures
 * @param {boolean} enlargesText
 */
export function paintScene(canvas, camera, state, selected, pictures, enlargesText) {
  const context = freshContext(canvas);
  paintGrid(context, camera);
  const hasImages = [...state.appearances.values()].some(({ sprites }) => sprites.length > 0); // Images would cover the ghost.
  if (!hasImages) paintGhost(context, camera, state);
  paintBodies(context, camera, state, selected, pictures);
  if (hasImages) paintGhost(context, camera, state);
  const scribbles = state.trails.filter(({ style }) => style === "pen" || style === "pointer");
  paintTrails(context, camera, state.trails.filter((trail) => !scribbles.includes(trail)));
  paintLooks(context, camera, state, enlargesText);
  paintTrails(context, camera, scribbles);
  paintHands(context, camera, state);
}

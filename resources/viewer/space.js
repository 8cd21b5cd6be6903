// Where things are in a state: transforms, bounds and picking.

/** @typedef {import("./decoder.js").State} State */
/** @typedef {import("./decoder.js").Area} Area */
/** @typedef {import("./byte_reader.js").Point} Point */
/** @typedef {import("./geometry.js").Shape} Shape */

/** @type {(state: State, id: number | null) => import("./geometry.js").Body | undefined} */
export function bodyOf(state, id) {
  return state.bodies[state.indexOf.get(id ?? -1) ?? -1];
}

/**
 * Returns a body's pose, which is the origin for the world and for a missing body.
 * @param {State} state
 * @param {number | null} id
 */
export function poseOf(state, id) {
  const index = id === null ? undefined : state.indexOf.get(id);
  return index === undefined ? [0, 0, 0] : [...state.poses.subarray(3 * index, 3 * index + 3)];
}

/** @type {(pose: number[], point: Point) => Point} */
export function toWorld([x, y, angle], [u, v]) {
  return [x + Math.cos(angle) * u - Math.sin(angle) * v, y + Math.sin(angle) * u + Math.cos(angle) * v];
}

/** @type {(pose: number[], point: Point) => Point} */
export function toLocal([x, y, angle], point) {
  return toWorld([0, 0, -angle], [point[0] - x, point[1] - y]);
}

/** @type {(a: Point, b: Point) => number} */
export function distance(a, b) {
  return Math.hypot(a[0] - b[0], a[1] - b[1]);
}

/**
 * @param {State} state
 * @param {Point[]} corners Of what there is besides the bodies.
 * @param {(point: Point) => boolean} counts
 * @returns {Area | null}
 */
export function boundsOf(state, corners, counts = () => true) {
  /** @type {Area} */
  const area = { low: [Infinity, Infinity], high: [-Infinity, -Infinity] };
  /** @type {(point: Point, radius: number) => void} */
  const add = ([x, y], radius) => {
    if (!counts([x, y])) return;
    area.low = [Math.min(area.low[0], x - radius), Math.min(area.low[1], y - radius)];
    area.high = [Math.max(area.high[0], x + radius), Math.max(area.high[1], y + radius)];
  };
  for (const body of state.bodies) {
    const pose = poseOf(state, body.id);
    for (const { points, radius } of body.shapes) points.forEach((point) => add(toWorld(pose, point), radius));
  }
  corners.forEach((point) => add(point, 0));
  return area.low[0] > area.high[0] ? null : area;
}

/** @type {(point: Point, from: Point, to: Point) => number} */
function distanceToSegment(point, from, to) {
  const [dx, dy] = [to[0] - from[0], to[1] - from[1]];
  const along = ((point[0] - from[0]) * dx + (point[1] - from[1]) * dy) / (dx * dx + dy * dy || 1);
  const t = Math.max(0, Math.min(1, along));
  return distance(point, [from[0] + dx * t, from[1] + dy * t]);
}

/** @type {(shape: Shape, point: Point) => number} */
function distanceToShape({ kind, points, radius }, point) {
  const [x, y] = point;
  let nearest = Infinity;
  let inside = false;
  for (let i = kind === "line" ? 1 : 0; i < points.length; ++i) {
    const [a, b] = [points[(i || points.length) - 1], points[i]];
    nearest = Math.min(nearest, distanceToSegment(point, a, b));
    if (a[1] > y !== b[1] > y && x < a[0] + ((y - a[1]) / (b[1] - a[1])) * (b[0] - a[0])) inside = !inside;
  }
  return kind === "polygon" && inside ? 0 : Math.max(0, nearest - radius);
}

/** @param {Shape} shape */
function sizeOf({ points, radius }) {
  return points.reduce((farthest, point) => Math.max(farthest, distance(point, points[0])), 0) + 2 * radius;
}

/**
 * Returns the topmost body that contains the point, or else the nearest one within the slack. A sensor gives way to
 * a smaller shape, which shows through it.
 * @param {State} state
 * @param {Point} point
 * @param {number} slack
 */
export function bodyAt(state, point, slack) {
  const hits = [];
  for (const body of state.bodies) {
    const { order = 0, showsShapes = true, sprites = [] } = state.appearances.get(body.id) ?? {};
    if (!showsShapes && sprites.length === 0) continue;
    const depth = sprites.reduce((top, sprite) => Math.max(top, sprite.order), showsShapes ? order : -Infinity);
    const local = toLocal(poseOf(state, body.id), point);
    for (const shape of body.shapes) {
      const gap = distanceToShape(shape, local);
      if (gap <= slack) hits.push({ body, shape, gap, depth });
    }
  }
  const [first, ...others] = hits.reverse().sort((a, b) => a.gap - b.gap || b.depth - a.depth);
  if (!first) return null;
  return others.reduce((best, hit) => (best.shape.sensor && sizeOf(hit.shape) < sizeOf(best.shape) ? hit : best), first).body;
}

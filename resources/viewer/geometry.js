import { ByteReader } from "./byte_reader.js";

/** @typedef {import("./byte_reader.js").Point} Point */

/**
 * @typedef {object} Shape
 * @property {string} kind "circle", "capsule", "polygon", "line" or "loop".
 * @property {boolean} sensor
 * @property {number} radius Of a circle or a capsule.
 * @property {Point[]} points In the body's frame: a circle's centre, the centres of a capsule's caps, or corners.
 */

/**
 * @typedef {object} Body
 * @property {number} id
 * @property {string} name
 * @property {string} type "static", "kinematic" or "dynamic".
 * @property {boolean} enabled
 * @property {number[]} color Red, green, blue and alpha, from 0 to 255.
 * @property {number} mass
 * @property {number} angleSteps
 * @property {Shape[]} shapes Often the same array for many bodies.
 */

/**
 * @typedef {object} Joint
 * @property {number} id
 * @property {string} type
 * @property {boolean} spring
 * @property {number | null} bodyA Null for the world.
 * @property {Point} anchorA
 * @property {number | null} bodyB
 * @property {Point} anchorB
 * @property {Point[]} groundAnchors Two for a pulley.
 */

/**
 * A place that moves with a body.
 * @typedef {object} Spot
 * @property {number | null} body Null for the world.
 * @property {Point} point In the body's frame.
 * @property {Point} nudge From there, in glyphs: a length of 1.5 to 5 pixels that follows the zoom.
 */

/**
 * One thing to draw, through or at the spots from `first` to `last`. docs/streaming-protocol.md explains the members.
 * @typedef {object} Figure
 * @property {string | undefined} form "line", "dashes", "coil", "disc", "box", "text", "area", "arrow", "tag", "scale" or "card"; undefined for a newer one.
 * @property {number} first
 * @property {number} last
 * @property {string} fill "ink", "paper" or "power".
 * @property {boolean} upright
 * @property {boolean} onlyApart
 * @property {boolean} guide
 * @property {Point} size
 * @property {number} weight
 * @property {number} along
 * @property {number} angle
 * @property {number[] | null} color
 * @property {string} text
 */

/** @typedef {{spots: Spot[], figures: Figure[]}} Look How an item other than a body appears. */

/**
 * @typedef {object} Sprite
 * @property {number} order
 * @property {Point} center In its body's frame.
 * @property {number} width Negative if it is flipped.
 * @property {number} height
 * @property {number} angle
 * @property {number} opacity
 * @property {boolean} inside It is cut to its body's shapes.
 * @property {boolean} crisp
 * @property {string} key Of its picture, which is at /picture?key=KEY. Empty if that is missing.
 */

/**
 * How a body is drawn, if it has images or an order of its own.
 * @typedef {object} Appearance
 * @property {number} order
 * @property {boolean} showsShapes
 * @property {number[]} fillDepths Empty, or for each shape how far ground is drawn below it.
 * @property {Sprite[]} sprites
 */

const FORMS = ["line", "dashes", "coil", "disc", "box", "text", "area", "arrow", "tag", "scale", "card"];
const FILLS = ["ink", "paper", "power"];
const SIDES = ["both", "left", "right"];
const SHAPE_KINDS = ["circle", "capsule", "polygon", "line", "loop"];
const BODY_TYPES = ["static", "kinematic", "dynamic"];
const JOINT_TYPES = ["revolute", "prismatic", "distance", "weld", "wheel", "pulley", "gear", "friction", "motor"];
const REMOVED = 0;
const WITH_LAST_SHAPES = 2;

/**
 * @param {ByteReader} reader
 * @returns {Shape}
 */
function readShape(reader) {
  const code = reader.byte();
  const kind = SHAPE_KINDS[code & 127];
  const sensor = code > 127;
  if (kind === "circle") return { kind, sensor, radius: reader.real(), points: [reader.point()] };
  if (kind === "capsule") return { kind, sensor, radius: reader.real(), points: [reader.point(), reader.point()] };
  return { kind, sensor, radius: 0, points: reader.list(() => reader.point()) };
}

/**
 * @template T
 * @param {Uint8Array} bytes
 * @param {(reader: ByteReader, withLastShapes: boolean) => T} readRecord
 * @returns {[number, T | null][]} Slots with what they now hold.
 */
function readEntries(bytes, readRecord) {
  const reader = new ByteReader(bytes);
  /** @type {[number, T | null][]} */
  const entries = [];
  for (let slot = 0; !reader.done; ) {
    const code = reader.varint();
    slot += Math.floor(code / 4);
    entries.push([slot, code % 4 === REMOVED ? null : readRecord(reader, code % 4 === WITH_LAST_SHAPES)]);
  }
  return entries;
}

/**
 * @param {Uint8Array} bytes
 * @returns {[number, Body | null][]}
 */
export function readBodies(bytes) {
  /** @type {Pick<Body, "mass" | "angleSteps" | "shapes">} */
  let last = { mass: 0, angleSteps: 1, shapes: [] };
  return readEntries(bytes, (reader, withLastShapes) => {
    const id = reader.varint();
    const code = reader.byte();
    const color = [reader.byte(), reader.byte(), reader.byte(), reader.byte()];
    const name = reader.text();
    if (!withLastShapes) {
      last = { mass: reader.real(), angleSteps: reader.varint(), shapes: reader.list(() => readShape(reader)) };
    }
    return { id, name, type: BODY_TYPES[code & 127], enabled: code < 128, color, ...last };
  });
}

/**
 * @param {Uint8Array} bytes
 * @returns {[number, Joint | null][]}
 */
export function readJoints(bytes) {
  return readEntries(bytes, (reader) => {
    const readBody = () => {
      const code = reader.varint();
      return code === 0 ? null : code - 1;
    };
    const id = reader.varint();
    const code = reader.byte();
    const type = JOINT_TYPES[code & 127];
    return {
      id,
      type,
      spring: code > 127,
      bodyA: readBody(),
      anchorA: reader.point(),
      bodyB: readBody(),
      anchorB: reader.point(),
      groundAnchors: type === "pulley" ? [reader.point(), reader.point()] : [],
    };
  });
}

/** @type {(reader: ByteReader) => Spot} */
function readSpot(reader) {
  const code = reader.varint();
  const body = code < 2 ? null : Math.floor(code / 2) - 1;
  return { body, point: reader.point(), nudge: code % 2 ? reader.point() : [0, 0] };
}

/** @type {(reader: ByteReader) => Figure} */
function readFigure(reader) {
  const [form, first, last, fill, flags] = Array.from({ length: 5 }, () => reader.byte());
  return {
    form: FORMS[form],
    first,
    last,
    fill: FILLS[fill],
    upright: Boolean(flags & 1),
    onlyApart: Boolean(flags & 2),
    guide: Boolean(flags & 4),
    size: reader.point(),
    weight: reader.real(),
    along: reader.real(),
    angle: reader.real(),
    color: flags & 8 ? Array.from({ length: 4 }, () => reader.byte()) : null,
    text: reader.text(),
  };
}

/**
 * @param {ByteReader} reader
 * @param {Figure[]} [figures] If the record leaves them out.
 * @returns {Look}
 */
export function readLook(reader, figures) {
  const spots = reader.list(() => readSpot(reader));
  return { spots, figures: figures ?? reader.list(() => readFigure(new ByteReader(reader.block()))) };
}

/**
 * @param {Uint8Array} bytes
 * @returns {[number, Look | null][]}
 */
export function readLooks(bytes) {
  /** @type {Look} */
  let last = { spots: [], figures: [] };
  return readEntries(bytes, (reader, withLastFigures) => (last = readLook(reader, withLastFigures ? last.figures : undefined)));
}

/**
 * @param {Uint8Array} bytes
 * @returns {[number, [number, string[]] | null][]} Slots with a body's id and the solid side of each of its shapes.
 */
export function readSides(bytes) {
  return readEntries(bytes, (reader) => [reader.varint(), Array.from(reader.block(), (side) => SIDES[side])]);
}

/** @type {(reader: ByteReader) => Sprite} */
function readSprite(reader) {
  const [order, x, y, width, height, angle, opacity] = Array.from({ length: 7 }, () => reader.real());
  const flags = reader.byte();
  const [inside, crisp] = [Boolean(flags & 1), Boolean(flags & 2)];
  return { order, center: [x, y], width, height, angle, opacity, inside, crisp, key: reader.text() };
}

/**
 * @param {Uint8Array} bytes
 * @returns {[number, [number | null, Appearance] | null][]} Slots with a body's id, or null for the backdrops, and its appearance.
 */
export function readAppearances(bytes) {
  /** @type {Appearance} */
  let last = { order: 0, showsShapes: true, fillDepths: [], sprites: [] };
  return readEntries(bytes, (reader, withLastAppearance) => {
    const owner = reader.varint();
    if (!withLastAppearance) {
      last = {
        order: reader.real(),
        showsShapes: Boolean(reader.byte()),
        fillDepths: reader.list(() => reader.real()),
        sprites: reader.list(() => readSprite(new ByteReader(reader.block()))),
      };
    }
    return [owner === 0 ? null : owner - 1, last];
  });
}

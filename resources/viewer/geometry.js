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

/** @typedef {import("./byte_reader.js").ByteReader} ByteReader */
/** @typedef {import("./byte_reader.js").Point} Point */
/**
 * A line that a tracer or the presenter has drawn in the world.
 * @typedef {object} Trail
 * @property {string | undefined} style "trace", "ghost", "pen" or "pointer"; undefined for a newer one.
 * @property {number[]} color
 * @property {Point[]} line A point that is not finite lifts the pen.
 * @property {Point[]} dots
 */

const STYLES = ["trace", "ghost", "pen", "pointer"];

/** @type {(reader: ByteReader, known: Point[]) => Point[]} */
function readPoints(reader, known) {
  const first = reader.varint();
  return known.slice(first, first + reader.varint()).concat(reader.list(() => reader.point()));
}

/** @type {(reader: ByteReader, known: Trail[]) => Trail[]} */
export function readTrails(reader, known) {
  let index = 0;
  return reader.list(() => {
    const { line = [], dots = [] } = known[index++] ?? {};
    const style = STYLES[reader.byte()];
    const color = [reader.byte(), reader.byte(), reader.byte()];
    return { style, color, line: readPoints(reader, line), dots: readPoints(reader, dots) };
  });
}

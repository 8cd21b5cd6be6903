/** @typedef {import("./byte_reader.js").ByteReader} ByteReader */
/** @typedef {import("./byte_reader.js").Point} Point */
/**
 * All liquid of one colour.
 * @typedef {object} Liquid
 * @property {number[]} color Red, green, blue and alpha, from 0 to 255.
 * @property {Point[][]} loops Its outlines, and those of its holes.
 * @property {Point[]} drops The centres of particles that are on their own.
 * @property {number} dropRadius
 */

/** @type {(reader: ByteReader) => Liquid[]} */
export function readLiquids(reader) {
  return reader.list(() => {
    const color = [reader.byte(), reader.byte(), reader.byte(), reader.byte()];
    const [unit, dropRadius] = [reader.real(), reader.real()];
    const place = [0, 0];
    /** @param {number} axis */
    const readCoordinate = (axis) => {
      const code = reader.varint();
      return unit * (place[axis] += code % 2 ? -(code + 1) / 2 : code / 2);
    };
    const readPoints = () => reader.list(() => /** @type {Point} */ ([readCoordinate(0), readCoordinate(1)]));
    return { color, dropRadius, loops: reader.list(readPoints), drops: readPoints() };
  });
}

/**
 * The context is in the world's frame, with so many pixels to the metre.
 * @type {(context: CanvasRenderingContext2D, liquids: Liquid[], scale: number) => void}
 */
export function paintLiquids(context, liquids, scale) {
  context.lineWidth = 1.5 / scale;
  for (const { color, loops, drops, dropRadius } of liquids) {
    const channels = color.slice(0, 3);
    context.fillStyle = `rgb(${channels.join(" ")} / ${(0.85 * color[3]) / 255})`;
    context.strokeStyle = `rgb(${channels.map((value) => value + 0.45 * (255 - value)).join(" ")} / ${color[3] / 255})`;
    context.beginPath();
    for (const loop of loops) {
      loop.forEach((point, i) => (i ? context.lineTo(...point) : context.moveTo(...point)));
      context.closePath();
    }
    context.fill("evenodd");
    context.stroke();
    context.beginPath();
    for (const [x, y] of drops) {
      context.moveTo(x + dropRadius, y);
      context.arc(x, y, dropRadius, 0, 2 * Math.PI);
    }
    context.fill();
  }
}

/** @typedef {import("./byte_reader.js").Point} Point */
/** @typedef {{center: Point, scale: number}} View */

const MIN_SCALE = 0.001;
const MAX_SCALE = 20000;

/** Maps metres, y up, to CSS pixels, y down. */
export class Camera {
  /** @type {Point} */
  center = [0, 0];
  /** Pixels to the metre. */
  scale = 50;
  width = 1;
  height = 1;

  /** @returns {Point} */
  get middle() {
    return [this.width / 2, this.height / 2];
  }

  /** @type {(point: Point) => Point} */
  toScreen([x, y]) {
    return [this.width / 2 + (x - this.center[0]) * this.scale, this.height / 2 - (y - this.center[1]) * this.scale];
  }

  /** @type {(point: Point) => Point} */
  toWorld([x, y]) {
    return [this.center[0] + (x - this.width / 2) / this.scale, this.center[1] - (y - this.height / 2) / this.scale];
  }

  /**
   * Zooms, and brings what was at one point of the screen to another.
   * @param {Point} from
   * @param {Point} to
   * @param {number} zoom
   */
  move(from, to, zoom) {
    const held = this.toWorld(from);
    this.#setScale(this.scale * zoom);
    const now = this.toWorld(to);
    this.center = [this.center[0] + held[0] - now[0], this.center[1] + held[1] - now[1]];
  }

  /** @type {(area: import("./decoder.js").Area) => View} */
  viewOf({ low, high }) {
    const scale = Math.min(this.width / (high[0] - low[0]), this.height / (high[1] - low[1]), MAX_SCALE);
    return { center: [(low[0] + high[0]) / 2, (low[1] + high[1]) / 2], scale: Math.max(MIN_SCALE, scale) };
  }

  /**
   * Goes a fraction of the way to the view. It arrives exactly, so that drawing can stop.
   * @param {View} view
   * @param {number} fraction
   */
  approach({ center, scale }, fraction) {
    const [dx, dy] = [center[0] - this.center[0], center[1] - this.center[1]];
    const arrives = fraction >= 1 || (Math.hypot(dx, dy) * scale < 0.2 && Math.abs(scale / this.scale - 1) < 0.001);
    this.center = arrives ? center : [this.center[0] + dx * fraction, this.center[1] + dy * fraction];
    this.#setScale(arrives ? scale : this.scale * (scale / this.scale) ** fraction);
  }

  /** @param {number} scale */
  #setScale(scale) {
    this.scale = Math.max(MIN_SCALE, Math.min(MAX_SCALE, scale));
  }
}

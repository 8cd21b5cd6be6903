// Draws images by the rules of widgets/painting/sprite_painter.cpp.
import { themeColor } from "./surface.js";

/** @typedef {import("./geometry.js").Sprite} Sprite */
/** @typedef {CanvasRenderingContext2D} Context */

const RETRY_TIME = 3000;

/** Fetches each picture of a scene once. */
export class Pictures {
  /** Counts the pictures that have arrived. */
  arrivals = 0;
  #load;
  #onArrival;
  /** @type {Map<string, ImageBitmap | null>} Null while it is on its way. */
  #byKey = new Map();
  /** @type {import("./decoder.js").State["appearances"] | null} */
  #followed = null;

  /**
   * @param {(key: string) => Promise<Blob>} load
   * @param {() => void} onArrival
   */
  constructor(load, onArrival) {
    this.#load = load;
    this.#onArrival = onArrival;
  }

  /** @param {string} key */
  get(key) {
    return this.#byKey.get(key);
  }

  /**
   * Asks for the pictures that are new. Another scene's pictures are freed.
   * @param {import("./decoder.js").State} state
   * @param {boolean} isNewScene
   */
  follow({ appearances }, isNewScene) {
    if (appearances === this.#followed) return;
    this.#followed = appearances;
    const keys = new Set([...appearances.values()].flatMap(({ sprites }) => sprites.map(({ key }) => key)));
    for (const key of this.#byKey.keys()) if (isNewScene && !keys.has(key)) this.#byKey.delete(key);
    for (const key of keys) if (key && !this.#byKey.has(key)) this.#fetch(key);
  }

  /** @param {string} key */
  async #fetch(key) {
    this.#byKey.set(key, null);
    try {
      this.#byKey.set(key, await createImageBitmap(await this.#load(key)));
      ++this.arrivals;
      this.#onArrival();
    } catch {
      setTimeout(() => {
        this.#byKey.delete(key);
        this.#followed = null;
      }, RETRY_TIME);
    }
  }
}

/**
 * Paints the placeholder of a missing picture about the origin. Its size is in pixels.
 * @type {(context: Context, width: number, height: number) => void}
 */
function paintPlaceholder(context, width, height) {
  context.strokeStyle = context.fillStyle = themeColor("muted");
  context.lineWidth = 1;
  context.strokeRect(-width / 2, -height / 2, width, height);
  context.globalAlpha = 0.12;
  context.fillRect(-width / 2, -height / 2, width, height);
}

/**
 * The context must be in the frame of the sprite's body, with y up.
 * @param {Context} context
 * @param {Sprite} sprite
 * @param {Pictures} pictures
 * @param {number} scale Pixels to the metre.
 */
export function paintSprite(context, { key, center, width, height, angle, opacity, crisp }, pictures, scale) {
  const bitmap = pictures.get(key);
  context.translate(...center);
  context.rotate(angle);
  if (!bitmap) {
    context.scale(1 / scale, -1 / scale);
    return paintPlaceholder(context, Math.abs(width) * scale, height * scale);
  }
  context.scale(width, -height);
  context.globalAlpha *= opacity;
  const isEnlarged = height * scale * devicePixelRatio > bitmap.height;
  context.imageSmoothingEnabled = !(crisp && isEnlarged);
  context.imageSmoothingQuality = isEnlarged ? "low" : "medium";
  context.drawImage(bitmap, -0.5, -0.5, 1, 1);
}

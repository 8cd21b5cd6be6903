import { themeColor } from "../viewer/surface.js";

/**
 * The styles that a mounted canvas needs, for as long as it is mounted.
 *
 * The painter gives the canvas a pixel for each of the screen's. A canvas takes its natural size from its pixels, and so
 * would grow at every frame. Containment keeps the natural size at what the page gave it, and leaves the page's own
 * styles in force.
 */
export class CanvasStyle {
  #canvas;
  /** @type {Map<string, string>} What the page had in the inline properties that were set. */
  #replaced = new Map();
  #hadTabIndex;
  /** The canvas's width and height as the page last set them. */
  #natural;
  /** The same as the painter last left them. */
  #painted;

  /** @param {HTMLCanvasElement} canvas */
  constructor(canvas) {
    this.#canvas = canvas;
    this.#natural = this.#painted = { width: canvas.width, height: canvas.height };
    this.#hadTabIndex = canvas.hasAttribute("tabindex");
    if (!this.#hadTabIndex) canvas.tabIndex = 0;
    this.apply();
  }

  /** Call this before each painting, as a framework may write the canvas's attributes anew at any time. */
  apply() {
    const canvas = this.#canvas;
    for (const side of /** @type {const} */ (["width", "height"])) {
      if (canvas[side] !== this.#painted[side]) this.#natural = { ...this.#natural, [side]: canvas[side] };
    }
    const { width, height } = this.#natural;
    const computed = getComputedStyle(canvas);
    if (CSS.supports("contain-intrinsic-size", "1px")) {
      this.#set("contain", "size");
      this.#set("contain-intrinsic-size", `${width}px ${height}px`);
    } else if (!canvas.style.width) {
      this.#set("width", `${width}px`); // Safari has no other way before version 17.
    }
    if (computed.aspectRatio.startsWith("auto") || this.#replaced.has("aspect-ratio")) this.#set("aspect-ratio", `auto ${width} / ${height}`);
    const isClear = computed.backgroundColor === "rgba(0, 0, 0, 0)" && computed.backgroundImage === "none";
    if (isClear || this.#replaced.has("background-color")) this.#set("background-color", themeColor("canvas"));
    for (const name of ["touch-action", "user-select", "-webkit-user-select"]) this.#set(name, "none");
  }

  notePainted() {
    this.#painted = { width: this.#canvas.width, height: this.#canvas.height };
  }

  /** Puts the canvas back as the page had it, which also clears it. */
  remove() {
    for (const [name, value] of [...this.#replaced].reverse()) this.#canvas.style.setProperty(name, value);
    if (!this.#hadTabIndex) this.#canvas.removeAttribute("tabindex");
    Object.assign(this.#canvas, this.#natural);
  }

  /** @type {(name: string, value: string) => void} */
  #set(name, value) {
    const { style } = this.#canvas;
    if (!this.#replaced.has(name)) this.#replaced.set(name, style.getPropertyValue(name));
    style.setProperty(name, value);
  }
}

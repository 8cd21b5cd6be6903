// Draws the text of looks: labels, which have a size in metres, and tags, which have one in pixels.

import { themeColor, traceRoundedBox } from "./surface.js";

/** @typedef {import("./byte_reader.js").Point} Point */
/** @typedef {CanvasRenderingContext2D} Context */

/** Text is laid out at this size and then scaled, so that its width does not depend on hinting. */
const LAYOUT_PIXELS = 64;
const FONT = `${LAYOUT_PIXELS}px "DejaVu Sans", Verdana, sans-serif`;
export const LINE_PITCH = 1.2;
export const LEGIBLE_PIXELS = 11;
const BASELINE_DROP = 0.35;
const TAG_PIXELS = 14;
const TAG_OPACITY = 215 / 255;
/** On a canvas that is narrower than this, tags are as small as is legible. */
const NARROW_PIXELS = 480;

/** @param {string} text */
export function linesOf(text) {
  return text.replaceAll("\r", "").split("\n");
}

/**
 * Returns the width of the widest line, in heights of a letter.
 * @type {(context: Context, lines: string[]) => number}
 */
export function widthOf(context, lines) {
  context.font = FONT;
  context.textRendering = "geometricPrecision";
  return Math.max(...lines.map((line) => context.measureText(line).width)) / LAYOUT_PIXELS;
}

/**
 * Paints the lines about the origin. A halo is a rim in the colour of the canvas.
 * @type {(context: Context, lines: string[], pixels: number, hasHalo?: boolean) => void}
 */
export function paintText(context, lines, pixels, hasHalo = false) {
  if (pixels < 1 || pixels > 20000) return;
  context.scale(pixels / LAYOUT_PIXELS, pixels / LAYOUT_PIXELS);
  Object.assign(context, { font: FONT, textAlign: "center", textRendering: "geometricPrecision" });
  Object.assign(context, { strokeStyle: themeColor("canvas"), lineWidth: LAYOUT_PIXELS / 4 });
  lines.forEach((line, i) => {
    const y = ((i - (lines.length - 1) / 2) * LINE_PITCH + BASELINE_DROP) * LAYOUT_PIXELS;
    if (hasHalo) context.strokeText(line, 0, y);
    context.fillText(line, 0, y);
  });
}

/**
 * Breaks the line between words, so that each part is at most that many letter heights wide.
 * @type {(context: Context, line: string, width: number) => string[]}
 */
function wrapped(context, line, width) {
  const [first, ...words] = line.split(" ");
  const lines = [first];
  for (const word of words) {
    if (widthOf(context, [`${lines[lines.length - 1]} ${word}`]) <= width) lines[lines.length - 1] += ` ${word}`;
    else lines.push(word);
  }
  return lines;
}

/** Places the tags and the enlarged labels of one picture so that they keep apart. What comes first keeps its place. */
export class Lettering {
  /** @type {number[][]} The centre and the half sides of each text that has been placed. */
  #boxes = [];
  #context;
  #size;

  /**
   * @param {Context} context
   * @param {Point} size That of the canvas.
   */
  constructor(context, size) {
    this.#context = context;
    this.#size = size;
  }

  /**
   * Paints a label at the least legible size, near its own place. One that finds no room there is left out.
   * @type {(text: string, middle: Point, hasHalo: boolean) => void}
   */
  paintEnlarged(text, middle, hasHalo) {
    const context = this.#context;
    if (!this.#holds(middle)) return;
    const lines = linesOf(text).flatMap((line) => wrapped(context, line, (this.#size[0] - 8) / LEGIBLE_PIXELS));
    const half = [widthOf(context, lines), lines.length * LINE_PITCH].map((size) => (size * LEGIBLE_PIXELS) / 2 + 1);
    const places = [0, -1, 1, -2, 2, -3, 3, -4, 4].map((shift) => this.#inView([middle[0], middle[1] + shift * 7], half));
    const place = places.find((each) => this.#isFree(each, half));
    if (!place) return;
    this.#take(place, half);
    paintText(context, lines, LEGIBLE_PIXELS, hasHalo);
  }

  /**
   * Paints a tag beyond the tip of an arrow, which points at the angle. The tag of an arrow that starts in view stays in view.
   * @type {(text: string, start: Point, tip: Point, angle: number) => void}
   */
  paintTag(text, start, tip, angle) {
    const context = this.#context;
    const pixels = this.#size[0] < NARROW_PIXELS ? LEGIBLE_PIXELS : TAG_PIXELS;
    const half = [(widthOf(context, [text]) * pixels) / 2 + 3, 0.65 * pixels];
    const side = [Math.cos(angle), -Math.sin(angle)].map((part) => Math.max(-1, Math.min(1, 1.6 * part)));
    const [x, y] = tip.map((part, i) => part + side[i] * (half[i] + 4));
    const away = (side[1] > 0.01 ? 1 : -1) * (half[1] + 0.5);
    /** @type {(moves: number) => number[]} */
    const placeAfter = (moves) => (this.#holds(start) ? this.#inView([x, y + moves * away], half) : [x, y + moves * away]);
    // The tag moves away from its arrow first, and the other way if the edge of the canvas stops it.
    const tries = Array.from({ length: 33 }, (_, i) => (i <= 16 ? i : 16 - i));
    const moves = tries.find((each) => this.#isFree(placeAfter(each), half));
    if (moves === undefined) return;
    this.#take(placeAfter(moves), half);
    context.save();
    context.globalAlpha = TAG_OPACITY;
    context.fillStyle = themeColor("canvas");
    context.beginPath();
    traceRoundedBox(context, half[0], half[1], 4);
    context.fill();
    context.restore();
    paintText(context, linesOf(text), pixels);
  }

  /** @param {Point} point */
  #holds(point) {
    return point.every((part, i) => part >= 0 && part <= this.#size[i]);
  }

  /** @type {(middle: number[], half: number[]) => number[]} */
  #inView(middle, half) {
    return middle.map((part, i) => Math.max(half[i], Math.min(part, this.#size[i] - half[i])));
  }

  /** @type {(middle: number[], half: number[]) => boolean} */
  #isFree(middle, half) {
    return !this.#boxes.some((other) => middle.every((part, i) => Math.abs(part - other[i]) < half[i] + other[2 + i]));
  }

  /** @type {(middle: number[], half: number[]) => void} */
  #take(middle, half) {
    this.#boxes.push([...middle, ...half]);
    this.#context.translate(middle[0], middle[1]);
  }
}

/** The address of a download must outlive the click, as some browsers ask the user first. */
const DOWNLOAD_TIME = 60_000;

/** @param {string} id */
export function byId(id) {
  return /** @type {HTMLElement} */ (document.getElementById(id));
}

/** @type {(element: HTMLElement, text: string) => void} */
export function setText(element, text) {
  if (element.textContent !== text) element.textContent = text;
}

/** @param {string} text */
export function bytesOfBase64(text) {
  const characters = atob(text);
  const bytes = new Uint8Array(characters.length);
  for (let i = 0; i < bytes.length; ++i) bytes[i] = characters.charCodeAt(i);
  return bytes;
}

/**
 * Returns whether any input differs from the last call's. Painting only on a change saves a phone's battery.
 * @returns {(inputs: unknown[]) => boolean}
 */
export function changeDetector() {
  /** @type {unknown[]} */
  let last = [];
  return (inputs) => {
    const changed = inputs.some((input, i) => input !== last[i]);
    last = inputs;
    return changed;
  };
}

/**
 * Fills a definition list. All of it is text, as names come from whoever made the scene.
 * @param {HTMLElement} list
 * @param {string[][]} rows A term and its value each.
 */
export function setRows(list, rows) {
  while (list.children.length < 2 * rows.length) list.append(document.createElement("dt"), document.createElement("dd"));
  while (list.children.length > 2 * rows.length) list.lastElementChild?.remove();
  rows.flat().forEach((text, i) => setText(/** @type {HTMLElement} */ (list.children[i]), text));
}

/**
 * Formats a quantity to about three significant digits, with angles in degrees as in the editor.
 * @param {number} value
 * @param {string} unit
 * @param {number} noise A value of up to this size is taken for rounding noise, and keeps only three decimals.
 * @returns {string}
 */
export function formatQuantity(value, unit, noise = 5e-4) {
  if (!Number.isFinite(value)) return "–";
  if (unit.startsWith("rad")) return formatQuantity((value * 180) / Math.PI, unit.replace("rad", "°"), noise);
  const size = Math.abs(value);
  const isTiny = size > noise && size < 0.1;
  const digits = size >= 1e7 ? value.toExponential(2) : isTiny ? value.toPrecision(3) : value.toFixed(size >= 100 ? 0 : size >= 10 ? 1 : size >= 1 ? 2 : 3);
  return digits.replace(/^-(?=[0.]+$)/, "") + (unit === "" || unit.startsWith("°") ? unit : ` ${unit}`);
}

/** @type {(file: Blob, title: string, ending: string) => void} */
export function saveAs(file, title, ending) {
  const href = URL.createObjectURL(file);
  const name = title.replace(/(?:[^\p{L}\p{M}\p{N}]|\p{Variation_Selector})+/gu, " ").slice(0, 60).trim() || "scene";
  Object.assign(document.createElement("a"), { href, download: `${name}.${ending}` }).click();
  setTimeout(() => URL.revokeObjectURL(href), DOWNLOAD_TIME);
}

/**
 * Spreadsheets take a file for UTF-8 only if it begins with a byte-order mark.
 * @param {BlobPart} text
 */
export function csvFile(text) {
  return new Blob(["\ufeff", text], { type: "text/csv" });
}

/** @typedef {import("./decoder.js").Control} Control */

const SWITCH_WORDS = new Map([["on", 1], ["true", 1], ["yes", 1], ["1", 1], ["off", 0], ["false", 0], ["no", 0], ["0", 0]]);

/** Mail and school platforms add these parameters to a link. */
const FOREIGN = /^(authuser|hl|usp|ref|source|lang|v|web|download|forcedownload|embed|utm_\w+)$/;

/** @type {(text: string) => number} A comma may stand for the decimal point. */
function numberOf(text) {
  const spelled = text.trim().replace("−", "-").replace(/^([^.,]*),(?!\d{3}$)(\d+)$/, "$1.$2");
  return /^[-+]?(\d+\.?\d*|\.\d+)(e[-+]?\d+)?$/i.test(spelled) ? Number(spelled) : NaN;
}

/** @type {(controls: Control[], name: string) => Control[]} */
function controlsNamed(controls, name) {
  /** @type {(text: string) => string} */
  const loosely = (text) => text.normalize("NFD").toLowerCase().replace(/[\s_\p{M}-]/gu, "");
  const exact = controls.filter((control) => control.name === name);
  return exact.length > 0 ? exact : controls.filter((control) => loosely(control.name) === loosely(name));
}

/**
 * Returns the value for the control, or why the text is none.
 * @type {(control: Control, text: string) => number | string}
 */
function valueFor({ type, minimum, maximum }, text) {
  if (type === "button") return "it is a button";
  if (type === "switch") return [minimum, maximum][SWITCH_WORDS.get(text.trim().toLowerCase()) ?? NaN] ?? "it takes on or off";
  const [value, low, high] = [numberOf(text), Math.min(minimum, maximum), Math.max(minimum, maximum)];
  if (/\d,\d{3}$/.test(text)) return "write the number with a point for its decimals, and no comma for its thousands";
  return value >= low && value <= high ? value : `it takes a number from ${low} to ${high}`;
}

/**
 * Reads the values of controls from an address such as page.html?Speed=8&Angle=30. They may also follow a #.
 * @param {{search: string, hash: string}} address
 * @param {Control[]} controls
 */
export function controlsInAddress({ search, hash }, controls) {
  /** @type {import("./host.js").Message[]} */
  const messages = [];
  /** @type {string[]} */
  const problems = [];
  const known = controls.filter(({ type }) => type !== "button").slice(0, 8).map(({ name }) => name).join(", ");
  for (const [name, text] of [search, hash].flatMap((part) => [...new URLSearchParams(part.slice(1))])) {
    const matches = controlsNamed(controls, name);
    const value = matches.length === 1 ? valueFor(matches[0], text) : matches.length > 1 ? "several controls have this name" : `the controls are ${known || "none"}`;
    const looksLikeValue = Math.abs(numberOf(text)) < 1e5 || SWITCH_WORDS.has(text);
    const isForeign = matches.length === 0 && (FOREIGN.test(name) || !looksLikeValue);
    if (typeof value === "number") messages.push({ type: "control", control: matches[0].id, value });
    else if (!isForeign) problems.push(`The address cannot set “${name.slice(0, 40)}” to “${text.slice(0, 40)}”: ${value}.`);
  }
  return { messages, problems: problems.slice(0, 3) };
}

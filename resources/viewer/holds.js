/** @typedef {(down: boolean) => void} Holdable Tells the run that a key or a button is down, or is let go. */

/** @type {Record<string, string>} */
const KEY_SIGNS = { Left: "◀", Right: "▶", Up: "▲", Down: "▼" };
const KEY_ORDER = ["Left", "Up", "Down", "Right"];

/** A slider may begin the run anew. The run then waits, in seconds, so that the values on the way do not replace the ghost. */
export const Wait = { WHILE_HELD: 1e6, AFTER_KEY: 1, AFTER_RELEASE: 0.1 };

/** @param {string} key */
export function captionOfKey(key) {
  return KEY_SIGNS[key] ?? key;
}

/**
 * Returns the names by which a scene binds a key. On a layout such as Cyrillic or Greek, a key that is not bound by its own
 * sign stands for the Latin letter in its place.
 * @type {(event: KeyboardEvent, isBound: (name: string) => boolean) => string[]}
 */
function namesOfKey({ key, code }, isBound) {
  if (key === "Shift") return ["Shift", code === "ShiftRight" ? "Right Shift" : "Left Shift"].filter(isBound);
  const name = key === " " ? "Space" : key === "Enter" ? "Return" : key.length === 1 ? key.toUpperCase() : key.replace("Arrow", "");
  const standsForLetter = !isBound(name) && /^Key[A-Z]$/.test(code) && !/^\p{Script=Latin}$/u.test(key);
  return [standsForLetter ? code.slice("Key".length) : name].filter(isBound);
}

/** Keeps track of what the keyboard and the pointers hold down, so that each thing goes down once and is let go once. */
export class Holds {
  /** @type {Map<string, Holdable>} The scene's keys, in the order in which they are shown. */
  keys = new Map();

  /** @type {Map<string | number, Holdable[]>} What each key of the keyboard, by its code, and each pointer holds. */
  #held = new Map();

  /**
   * @param {Window | HTMLElement} focus What must have the focus for keys to count.
   * @param {AbortSignal} [signal]
   */
  constructor(focus, signal) {
    for (const type of ["keydown", "keyup"]) {
      focus.addEventListener(type, (event) => this.#takeKey(/** @type {KeyboardEvent} */ (event)), { capture: true, signal });
    }
    // A button that was disabled or removed under a finger gets no event for its lifting.
    for (const type of /** @type {const} */ (["pointerup", "pointercancel", "lostpointercapture"])) {
      addEventListener(type, ({ pointerId }) => this.hold(pointerId, []), { capture: true, signal });
    }
    focus.addEventListener("blur", () => this.letGo(), { signal });
    document.addEventListener("visibilitychange", () => this.letGo(), { signal });
  }

  /** @type {(names: string[], tell: (key: string, down: boolean) => void) => void} */
  bindKeys(names, tell) {
    this.letGo();
    const sorted = [...names].sort((a, b) => KEY_ORDER.indexOf(a) - KEY_ORDER.indexOf(b));
    this.keys = new Map(sorted.map((key) => [key, (down) => tell(key, down)]));
  }

  get all() {
    return new Set([...this.#held.values()].flat());
  }

  /** @type {(holder: string | number, holdables: Holdable[]) => void} */
  hold(holder, holdables) {
    const before = this.all;
    if (holdables.length > 0) this.#held.set(holder, holdables);
    else this.#held.delete(holder);
    const after = this.all;
    for (const holdable of before) if (!after.has(holdable)) holdable(false);
    for (const holdable of after) if (!before.has(holdable)) holdable(true);
  }

  letGo() {
    for (const holder of [...this.#held.keys()]) this.hold(holder, []);
  }

  /** @param {KeyboardEvent} event */
  #takeKey(event) {
    const place = event.code || event.key;
    const isDown = event.type === "keydown";
    const isShortcut = event.ctrlKey || event.metaKey || event.altKey;
    const names = isDown && !isShortcut ? namesOfKey(event, (name) => this.keys.has(name)) : [];
    if (event.key === "Meta") this.letGo(); // While it is down, macOS does not report that other keys are let go.
    if (isDown ? names.length === 0 : !this.#held.has(place)) return;
    event.preventDefault();
    event.stopImmediatePropagation();
    this.hold(place, names.flatMap((name) => this.keys.get(name) ?? []));
  }
}

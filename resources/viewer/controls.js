import { byId, setText } from "./dom.js";

/** @typedef {import("./decoder.js").State} State */
/** @typedef {import("./decoder.js").Control} Control */
/** @typedef {(down: boolean) => void} Holdable Tells the server that a key or a button is down, or is let go. */

/** @type {Record<string, string>} */
const KEY_SIGNS = { Left: "◀", Right: "▶", Up: "▲", Down: "▼" };
const KEY_ORDER = ["Left", "Up", "Down", "Right"];
/** A slider that was just moved does not jump back to what the stream still says. */
const ECHO_TIME = 600;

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

/** @type {(text: string, name: string) => HTMLButtonElement} */
function newButton(text, name) {
  return Object.assign(document.createElement("button"), { type: "button", textContent: text, ariaLabel: name });
}

/** Shows what the presenter has opened to the audience: controls, the scene's keys, and play, pause and reset. */
export class Controls {
  #send;
  #layout = "";
  /** @type {((state: State) => void)[]} */
  #updates = [];
  /** @type {Map<string, Holdable>} */
  #keys = new Map();
  /** @type {Map<string | number, Holdable[]>} What each key of the keyboard, by its code, and each pointer holds. */
  #held = new Map();

  /** @param {(message: object) => void} send */
  constructor(send) {
    this.#send = send;
    for (const type of /** @type {const} */ (["keydown", "keyup"])) addEventListener(type, (event) => this.#takeKey(event), { capture: true });
    // A button that was disabled or removed under a finger gets no event for its lifting.
    for (const type of /** @type {const} */ (["pointerup", "pointercancel", "lostpointercapture"])) {
      addEventListener(type, ({ pointerId }) => this.#hold(pointerId, []), { capture: true });
    }
    addEventListener("blur", () => this.#letGo());
    document.addEventListener("visibilitychange", () => this.#letGo());
  }

  /** @param {State} state */
  show(state) {
    const { controls, info } = state;
    const layout = JSON.stringify([controls.map((control) => ({ ...control, value: 0, text: "" })), info.scene, info.playAllowed, info.keys]);
    if (layout !== this.#layout) {
      this.#layout = layout;
      this.#layOut(state);
    }
    const fieldset = /** @type {HTMLFieldSetElement} */ (byId("controls"));
    if (state.inPast && !fieldset.disabled) this.#letGo();
    fieldset.disabled = state.inPast;
    for (const update of this.#updates) update(state);
  }

  /** Tells a new connection what is still held. */
  repeatHolds() {
    for (const holdable of this.#allHeld()) holdable(true);
  }

  /** @param {State} state */
  #layOut({ controls, info }) {
    this.#letGo();
    this.#updates = [];
    // A finger may stay on a slider while the slide changes, so each message names the scene that it is meant for.
    /** @type {(message: object) => void} */
    const send = (message) => this.#send({ ...message, scene: info.scene });
    const names = [...(info.keys ?? [])].sort((a, b) => KEY_ORDER.indexOf(a) - KEY_ORDER.indexOf(b));
    this.#keys = new Map(names.map((key) => [key, (down) => send({ type: "key", key, down })]));
    const keys = document.createElement("div"); // The keys wrap as one row, so both thumbs reach them.
    keys.append(...[...this.#keys].map(([key, holdable]) => this.#newHeldButton(KEY_SIGNS[key] ?? key, key, holdable)));
    const own = controls.map((control, index) => this.#elementFor(control, index, send));
    byId("controls").replaceChildren(...own, ...(info.playAllowed ? this.#transport() : []), ...(keys.firstChild ? [keys] : []));
  }

  /** @param {KeyboardEvent} event */
  #takeKey(event) {
    const place = event.code || event.key;
    const isDown = event.type === "keydown";
    const isShortcut = event.ctrlKey || event.metaKey || event.altKey;
    const names = isDown && !isShortcut ? namesOfKey(event, (name) => this.#keys.has(name)) : [];
    if (event.key === "Meta") this.#letGo(); // While it is down, macOS does not report that other keys are let go.
    if (isDown ? names.length === 0 : !this.#held.has(place)) return;
    event.preventDefault();
    event.stopImmediatePropagation();
    this.#hold(place, names.flatMap((name) => this.#keys.get(name) ?? []));
  }

  #allHeld() {
    return new Set([...this.#held.values()].flat());
  }

  /** @type {(holder: string | number, holdables: Holdable[]) => void} */
  #hold(holder, holdables) {
    const before = this.#allHeld();
    if (holdables.length > 0) this.#held.set(holder, holdables);
    else this.#held.delete(holder);
    const after = this.#allHeld();
    for (const holdable of before) if (!after.has(holdable)) holdable(false);
    for (const holdable of after) if (!before.has(holdable)) holdable(true);
  }

  #letGo() {
    for (const holder of [...this.#held.keys()]) this.#hold(holder, []);
  }

  /** @type {(text: string, name: string, holdable: Holdable) => HTMLButtonElement} */
  #newHeldButton(text, name, holdable) {
    const button = newButton(text, name);
    button.onpointerdown = ({ pointerId }) => {
      button.setPointerCapture(pointerId);
      this.#hold(pointerId, [holdable]);
    };
    button.onclick = ({ detail }) => detail === 0 && [[holdable], []].forEach((held) => this.#hold("click", held)); // A click by keyboard has no pointer events.
    button.oncontextmenu = (event) => event.preventDefault();
    return button;
  }

  #transport() {
    const [play, reset] = [newButton("", ""), newButton("Reset", "Reset")];
    reset.onclick = () => this.#send({ type: "reset" });
    this.#updates.push(({ running }) => {
      setText(play, (play.ariaLabel = running ? "Pause" : "Play"));
      play.onclick = () => this.#send({ type: running ? "pause" : "play" });
    });
    return [play, reset];
  }

  /** @type {(control: Control, index: number, send: (message: object) => void) => HTMLElement} */
  #elementFor({ id, name, type, minimum, maximum, step }, index, send) {
    /** @type {(share: number) => void} */
    const move = (share) => send({ type: "control", control: id, value: minimum + share * (maximum - minimum) });
    if (type === "button") return this.#newHeldButton(name, name, (down) => move(Number(down)));

    const [label, input, output] = [document.createElement("label"), document.createElement("input"), document.createElement("output")];
    const notches = step > 0 ? Math.max(1, Math.ceil(Math.abs(maximum - minimum) / step - 1e-3)) : 1000;
    Object.assign(input, type === "switch" ? { type: "checkbox" } : { type: "range", max: notches });
    label.className = type;
    label.append(Object.assign(document.createElement("span"), { textContent: name }), input, output);
    let movedAt = -Infinity;
    input.oninput = () => {
      movedAt = performance.now();
      move(type === "switch" ? Number(input.checked) : input.valueAsNumber / notches);
    };
    this.#updates.push(({ controls }) => {
      const share = (controls[index].value - minimum) / (maximum - minimum);
      if (type === "slider") setText(output, controls[index].text);
      if (performance.now() - movedAt < ECHO_TIME) return;
      if (type === "switch") input.checked = share > 0.5;
      else input.valueAsNumber = Math.round(share * notches);
    });
    return label;
  }
}

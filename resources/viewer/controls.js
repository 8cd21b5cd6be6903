import { byId, setText } from "./dom.js";

/** @typedef {import("./decoder.js").State} State */
/** @typedef {import("./decoder.js").Control} Control */

/** @type {Record<string, string>} */
const KEY_SIGNS = { Left: "◀", Right: "▶", Up: "▲", Down: "▼" };
const KEY_ORDER = ["Left", "Up", "Down", "Right"];
/** A slider that was just moved does not jump back to what the stream still says. */
const ECHO_TIME = 600;

/** @type {(event: KeyboardEvent) => string[]} */
function namesOfKey({ key, code }) {
  if (key === "Shift") return ["Shift", code === "ShiftRight" ? "Right Shift" : "Left Shift"];
  return [key === " " ? "Space" : key === "Enter" ? "Return" : key.length === 1 ? key.toUpperCase() : key.replace("Arrow", "")];
}

/** @type {(text: string, name: string) => HTMLButtonElement} */
function newButton(text, name) {
  return Object.assign(document.createElement("button"), { type: "button", textContent: text, ariaLabel: name });
}

/** @type {(text: string, name: string, hold: (down: boolean) => void) => HTMLButtonElement} */
function newHeldButton(text, name, hold) {
  const button = newButton(text, name);
  button.onpointerdown = ({ pointerId }) => {
    button.setPointerCapture(pointerId);
    hold(true);
  };
  button.onlostpointercapture = () => hold(false);
  button.onclick = ({ detail }) => detail === 0 && [true, false].forEach(hold); // By keyboard.
  button.oncontextmenu = (event) => event.preventDefault();
  return button;
}

/** What the presenter has opened to the audience: controls, the scene's keys, and play, pause and reset. */
export class Controls {
  #send;
  #layout = "";
  /** @type {((state: State) => void)[]} */
  #updates = [];
  /** @type {string[]} */
  #keys = [];
  /** @type {Set<string>} */
  #down = new Set();

  /** @param {(message: object) => void} send */
  constructor(send) {
    this.#send = send;
    for (const type of /** @type {const} */ (["keydown", "keyup"])) {
      addEventListener(type, (event) => {
        const keys = namesOfKey(event).filter((key) => this.#keys.includes(key));
        if (keys.length === 0 || (type === "keydown" && (event.ctrlKey || event.metaKey || event.altKey))) return;
        event.preventDefault();
        event.stopImmediatePropagation();
        for (const key of keys) this.#press(key, type === "keydown");
      }, { capture: true });
    }
    addEventListener("blur", () => this.#down.forEach((key) => this.#press(key, false)));
  }

  /** @param {State} state */
  show(state) {
    const { controls, info } = state;
    const layout = JSON.stringify([controls.map((control) => ({ ...control, value: 0, text: "" })), info.playAllowed, info.keys]);
    if (layout !== this.#layout) {
      this.#layout = layout;
      this.#updates = [];
      this.#keys = [...(info.keys ?? [])].sort((a, b) => KEY_ORDER.indexOf(a) - KEY_ORDER.indexOf(b));
      const keys = document.createElement("div"); // They wrap together, so that each thumb has its own.
      keys.append(...this.#keys.map((key) => newHeldButton(KEY_SIGNS[key] ?? key, key, (down) => this.#press(key, down))));
      const own = controls.map((control, index) => this.#elementFor(control, index));
      byId("controls").replaceChildren(...own, ...(info.playAllowed ? this.#transport() : []), ...(keys.firstChild ? [keys] : []));
    }
    /** @type {HTMLFieldSetElement} */ (byId("controls")).disabled = state.inPast;
    for (const update of this.#updates) update(state);
  }

  /** @type {(key: string, down: boolean) => void} */
  #press(key, down) {
    if (this.#down.has(key) === down) return;
    this.#down[down ? "add" : "delete"](key);
    this.#send({ type: "key", key, down });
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

  /** @type {(control: Control, index: number) => HTMLElement} */
  #elementFor({ id, name, type, minimum, maximum, step }, index) {
    /** @type {(share: number) => void} */
    const move = (share) => this.#send({ type: "control", control: id, value: minimum + share * (maximum - minimum) });
    if (type === "button") return newHeldButton(name, name, (down) => move(Number(down)));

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

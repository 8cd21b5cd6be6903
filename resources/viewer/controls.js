import { byId, setText } from "./dom.js";
import { captionOfKey, Holds, Wait } from "./holds.js";

/** @typedef {import("./decoder.js").State} State */
/** @typedef {import("./decoder.js").Control} Control */
/** @typedef {import("./holds.js").Holdable} Holdable */
/** @typedef {import("./host.js").Message} Message */

/** A slider that was just moved does not jump back to what the stream still says. */
const ECHO_TIME = 600;

/** Shows what the presenter has opened to the audience: controls and the scene's keys. */
export class Controls {
  #send;
  #layout = "";
  /** @type {((state: State) => void)[]} */
  #updates = [];
  #holds = new Holds(window);

  /** @param {(message: Message) => void} send */
  constructor(send) {
    this.#send = send;
  }

  /**
   * @param {State} state
   * @param {boolean} isOwn A run of one's own can be changed in its past.
   * @param {boolean} hasSignal
   */
  show(state, isOwn, hasSignal) {
    const { controls, info } = state;
    const layout = JSON.stringify([controls.map((control) => ({ ...control, value: 0, text: "", grip: 0 })), info.scene, info.keys]);
    if (layout !== this.#layout) {
      this.#layout = layout;
      this.#layOut(state);
    }
    const fieldset = /** @type {HTMLFieldSetElement} */ (byId("controls"));
    const isDisabled = (state.inPast && !isOwn) || !hasSignal;
    // What is held outlasts a lost connection: see repeatHolds().
    if (isDisabled && hasSignal && !fieldset.disabled) this.letGo();
    fieldset.disabled = isDisabled;
    for (const update of this.#updates) update(state);
  }

  /** Tells a new connection what is still held. */
  repeatHolds() {
    for (const holdable of this.#holds.all) holdable(true);
  }

  letGo() {
    this.#holds.letGo();
  }

  /** @param {State} state */
  #layOut({ controls, info }) {
    this.#updates = [];
    // A finger may stay on a slider while the slide changes, so each message names the scene that it is meant for.
    /** @type {(message: Message) => void} */
    const send = (message) => this.#send({ ...message, scene: info.scene });
    this.#holds.bindKeys(info.keys ?? [], (key, down) => send({ type: "key", key, down }));
    const keys = document.createElement("div"); // The keys wrap as one row, so both thumbs reach them.
    keys.append(...[...this.#holds.keys].map(([key, holdable]) => this.#newHeldButton(captionOfKey(key), key, holdable)));
    const own = controls.map((control, index) => this.#elementFor(control, index, send));
    byId("controls").replaceChildren(...own, ...(keys.firstChild ? [keys] : []));
  }

  /** @type {(text: string, name: string, holdable: Holdable) => HTMLButtonElement} */
  #newHeldButton(text, name, holdable) {
    const button = Object.assign(document.createElement("button"), { type: "button", textContent: text, ariaLabel: name });
    button.onpointerdown = ({ pointerId }) => {
      button.setPointerCapture(pointerId);
      this.#holds.hold(pointerId, [holdable]);
    };
    button.onclick = ({ detail }) => detail === 0 && [[holdable], []].forEach((held) => this.#holds.hold("click", held)); // A click by keyboard has no pointer events.
    button.oncontextmenu = (event) => event.preventDefault();
    return button;
  }

  /** @type {(control: Control, index: number, send: (message: Message) => void) => HTMLElement} */
  #elementFor({ id, name, type, minimum, maximum, step }, index, send) {
    /** @type {(share: number, how: object) => void} */
    const move = (share, how) => send({ type: "control", control: id, value: minimum + share * (maximum - minimum), ...how });
    if (type === "button") return this.#newHeldButton(name, name, (down) => move(Number(down), { down }));

    const [label, input, output] = [document.createElement("label"), document.createElement("input"), document.createElement("output")];
    const notches = step > 0 ? Math.max(1, Math.ceil(Math.abs(maximum - minimum) / step - 1e-3)) : 1000;
    Object.assign(input, type === "switch" ? { type: "checkbox" } : { type: "range", max: notches });
    label.className = type;
    label.append(Object.assign(document.createElement("span"), { textContent: name }), input, output);
    let movedAt = -Infinity;
    let heldSince = Infinity;
    /** @param {number} wait */
    const tell = (wait) => {
      movedAt = performance.now();
      move(type === "switch" ? Number(input.checked) : input.valueAsNumber / notches, { wait });
    };
    input.oninput = () => tell(type === "switch" ? Wait.AFTER_RELEASE : heldSince < Infinity ? Wait.WHILE_HELD : Wait.AFTER_KEY);
    if (type === "slider") {
      input.onpointerdown = () => (heldSince = performance.now());
      input.onpointerup = input.onpointercancel = input.onchange = () => {
        if (movedAt >= heldSince) tell(Wait.AFTER_RELEASE);
        heldSince = Infinity;
      };
    }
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

import { Camera } from "./camera.js";
import { changeDetector } from "./dom.js";
import { Framing } from "./framing.js";
import { watchGestures } from "./gestures.js";
import { Wait } from "./holds.js";
import { withoutControls } from "./looks.js";
import { paintScene } from "./painter.js";
import { bodyAt, poseOf, toLocal } from "./space.js";
import { Pictures } from "./sprites.js";
import { contentBoxOf, themeColor } from "./surface.js";

/** @typedef {import("./decoder.js").State} State */
/** @typedef {import("./decoder.js").Control} Control */
/** @typedef {import("./byte_reader.js").Point} Point */

/**
 * @typedef {object} SceneViewOwner
 * @property {(message: import("./host.js").Message) => void} send
 * @property {(key: string) => Promise<Blob>} picture
 * @property {() => void} wake Asks for another call of show().
 * @property {(state: State) => boolean} takesGrabs
 * @property {boolean} pans
 * @property {boolean} [isPage] A page has controls of its own, so the scene's are not drawn, and it keeps labels legible.
 * @property {AbortSignal} [signal] Ends the listening.
 */

const PICK_PIXELS = 14;
/** The server refuses a grab from farther than half a metre. */
const MAX_GRAB_SLACK = 0.45;
/** The least time between two messages of a drag, which a screen of 60 Hz just allows. */
const DRAG_INTERVAL = 15;

/** A canvas that shows a scene, and takes taps, pans, grabs and the controls that are drawn in it. */
export class SceneView {
  camera = new Camera();
  framing = new Framing(this.camera);
  pictures;
  /** @type {State | null} What is on the screen. */
  shown = null;
  /** @type {number | null} */
  selected = null;

  #canvas;
  #owner;
  /** @type {{body: number, anchor: Point} | null} What the last press landed on. */
  #pressed = null;
  /** @type {Point | null} Where the last press landed, if it was on nothing that can be dragged. */
  #bareTarget = null;
  /** @type {Control | null} */
  #heldControl = null;
  /** Where the held slider is, from 0 to 1. */
  #share = 0;
  #holding = false;
  /** @type {Point | null} */
  #dragTarget = null;
  #draggedAt = 0;
  #shownAt = 0;
  #framedHome = "";
  #hasChanged = changeDetector();

  /**
   * @param {HTMLCanvasElement} canvas
   * @param {SceneViewOwner} owner
   */
  constructor(canvas, owner) {
    this.#canvas = canvas;
    this.#owner = owner;
    this.pictures = new Pictures(owner.picture, owner.wake);
    /** @type {import("./gestures.js").GestureHandler} */
    const handler = {
      press: (point) => this.#press(point),
      tap: () => (this.selected = this.#pressed?.body ?? null),
      grab: () => this.#grab(),
      drag: (point) => (this.#dragTarget = point),
      release: () => this.#release(),
    };
    watchGestures(canvas, handler, owner.pans ? this.framing : null, owner.signal);
  }

  /**
   * Paints if anything has changed, or the caller has drawn something else over it. Returns whether it did.
   * @type {(state: State, now: number, overlay?: unknown[]) => boolean}
   */
  show(state, now, overlay = []) {
    const isNewScene = state.info.scene !== this.shown?.info.scene;
    this.pictures.follow(state, isNewScene);
    this.#aim(this.#asDrawn(state), isNewScene, Math.min(now - this.#shownAt, 50));
    this.shown = state;
    this.#shownAt = now;
    if (now - this.#draggedAt >= DRAG_INTERVAL) this.#sendDrag();
    if (this.#dragTarget) this.#owner.wake();

    const { center, scale, width, height } = this.camera;
    const look = [...center, scale, width, height, devicePixelRatio, themeColor("canvas"), this.selected, this.pictures.arrivals];
    const content = [state.poses, state.controls, state.looks, state.sides, state.appearances, state.hands, state.info, state.marks, state.trails];
    if (!this.#hasChanged([...look, ...content, state.ghostPoses, ...overlay])) return false;
    paintScene(this.#canvas, this.camera, this.#asDrawn(state), this.selected, this.pictures, Boolean(this.#owner.isPage));
    return true;
  }

  /** Shows the scene as the presenter does, or as it opened. */
  reframe() {
    if (this.shown) this.#frame(this.#asDrawn(this.shown));
  }

  /** @param {State} state */
  #asDrawn(state) {
    const { looks, marks, controls } = state;
    if (!this.#owner.isPage || controls.length === 0) return state;
    return { ...state, looks: withoutControls(looks, controls), marks: withoutControls(marks, controls) };
  }

  /** @type {(state: State, isNewScene: boolean, elapsed: number) => void} */
  #aim(state, isNewScene, elapsed) {
    const { width, height } = contentBoxOf(this.#canvas);
    Object.assign(this.camera, { width, height });
    if (isNewScene) {
      this.selected = null;
      this.#frame(state);
      this.framing.aim(state, Infinity);
    } else if (!this.#holding || (this.#bareTarget && !this.#heldControl)) {
      // A control may have put a body's start outside the view.
      const hasNewHome = state.step === 0 && String(state.info.home) !== this.#framedHome;
      if (hasNewHome && this.framing.isAsPresented) this.#frame(state);
      // A camera that followed the held body would move the grab's target, and so the body, without end.
      this.framing.aim(state, elapsed);
    }
  }

  /** @param {State} state */
  #frame(state) {
    this.#framedHome = String(state.info.home);
    this.framing.follow(state);
  }

  /**
   * Picks at once, as a fast body is gone by the time that the finger lifts.
   * @type {import("./gestures.js").GestureHandler["press"]}
   */
  #press(point) {
    const state = this.shown;
    if (!state) return "pan";
    const place = this.camera.toWorld(point);
    const slack = PICK_PIXELS / this.camera.scale;
    this.#heldControl = this.#owner.isPage ? null : controlAt(state, place, slack);
    if (this.#heldControl) return "grab";
    const { draggable, slingshot, pointer } = state.info;
    const takesGrabs = this.#owner.takesGrabs(state);
    const listed = draggable && { ...state, bodies: state.bodies.filter(({ id }) => draggable.includes(id)) };
    const body = (listed && bodyAt(listed, place, slack)) ?? bodyAt(state, place, slack);
    const isNear = slack <= MAX_GRAB_SLACK || bodyAt(listed ?? state, place, MAX_GRAB_SLACK) === body;
    const canDrag = takesGrabs && body?.type === "dynamic" && isNear && (draggable?.includes(body.id) ?? true);
    this.#pressed = body && { body: body.id, anchor: toLocal(poseOf(state, body.id), place) };
    this.#bareTarget = canDrag ? null : place;
    if (takesGrabs && (pointer || (canDrag && slingshot))) return "grab";
    return canDrag ? "ready" : "pan";
  }

  #grab() {
    this.#holding = true;
    const control = this.#heldControl;
    if (!control) this.#owner.send(this.#bareTarget ? { type: "press", target: this.#bareTarget } : { type: "grab", ...this.#pressed });
    else if (control.type === "button") this.#moveControl(control, 1, { down: true });
    else if (control.type === "switch") this.#moveControl(control, Number(control.value === control.minimum), {});
  }

  #release() {
    const control = this.#heldControl;
    this.#sendDrag();
    if (!control) this.#owner.send({ type: "release" });
    else if (control.type === "button") this.#moveControl(control, 0, { down: false });
    else if (control.type === "slider") this.#moveControl(control, this.#share, { wait: Wait.AFTER_RELEASE });
    this.#holding = false;
    this.#dragTarget = null;
  }

  #sendDrag() {
    if (!this.#dragTarget) return;
    const [target, control] = [this.camera.toWorld(this.#dragTarget), this.#heldControl];
    this.#dragTarget = null;
    this.#draggedAt = this.#shownAt;
    if (!control) this.#owner.send({ type: "drag", target });
    else if (control.type === "slider" && control.grip) {
      const [[left], [right]] = control.grip;
      this.#share = Math.max(0, Math.min(1, (target[0] - left) / (right - left)));
      this.#moveControl(control, this.#share, { wait: Wait.WHILE_HELD });
    }
  }

  /** @type {(control: Control, share: number, how: object) => void} */
  #moveControl({ id, minimum, maximum }, share, how) {
    this.#owner.send({ type: "control", control: id, value: minimum + share * (maximum - minimum), scene: this.shown?.info.scene, ...how });
  }
}

/**
 * Returns the control whose grip is nearest to the point, within the slack.
 * @type {(state: State, point: Point, slack: number) => Control | null}
 */
function controlAt({ controls }, [x, y], slack) {
  /** @type {(control: Control) => number} */
  const gapTo = ({ grip }) => (grip ? Math.max(grip[0][0] - x, x - grip[1][0], grip[0][1] - y, y - grip[1][1]) : Infinity);
  return controls.filter((control) => gapTo(control) <= slack).sort((a, b) => gapTo(a) - gapTo(b))[0] ?? null;
}

// Reads Topple's compact stream. It needs no DOM, so other pages and Node can import it.

import { ByteReader } from "./byte_reader.js";
import { readBodies, readAppearances, readJoints, readLook, readLooks, readSides } from "./geometry.js";
import { readLiquids } from "./liquids.js";
import { posesOf, readCorrections, readKeyPoses, Track } from "./poses.js";
import { readTrails } from "./trails.js";

/** @typedef {import("./byte_reader.js").Point} Point */
/** @typedef {import("./geometry.js").Body} Body */
/** @typedef {import("./geometry.js").Appearance} Appearance */
/** @typedef {import("./geometry.js").Joint} Joint */
/** @typedef {import("./geometry.js").Look} Look */
/** @typedef {{low: Point, high: Point}} Area */

/**
 * @typedef {object} Info
 * @property {number} scene Changes when another scene is opened, also by another process.
 * @property {string} title
 * @property {number} stepsPerSecond
 * @property {number} speed
 * @property {boolean} interactive Whether messages reach the server.
 * @property {boolean} grabsAllowed
 * @property {number} [follow] The id of a body to keep in view.
 * @property {Point} [followOffset] From that body to the middle of the view.
 * @property {[Point, Point]} [followLimits] The low and the high corner of where that middle may be.
 * @property {number[]} [draggable] The ids of the bodies that may be dragged, unless all dynamic ones may.
 * @property {boolean} [slingshot] A drag pulls a body back, to launch it.
 * @property {boolean} [pointer] Scripts read the pointer, so every press goes to the run.
 * @property {[Point, Point]} [home] The corners of what the scene starts in, if there is no camera.
 * @property {string} [description]
 * @property {boolean} [playAllowed] Whether viewers may play, pause, reset and press `keys`.
 * @property {string[]} [keys]
 * @property {boolean} [copiesAllowed] Whether /scene.json is the whole scene.
 * @property {boolean} [runsAllowed] Whether viewers may take the present moment into a run of their own.
 * @property {{label: string, unit: string, color?: string, against?: {label: string, unit: string, column: number}}[]} plots
 * @property {import("./trials.js").Trials} [trials]
 * @property {number} [ghostColumns] Where the ghost's values begin in a sample.
 */

/**
 * A control that is open to the audience. Its numbers are in the units that people see.
 * @typedef {object} Control
 * @property {number} id
 * @property {string} name
 * @property {string} type "slider", "switch" or "button".
 * @property {number} minimum
 * @property {number} maximum
 * @property {number} step
 * @property {number} value
 * @property {string} text
 * @property {[Point, Point]} [grip] The corners of the part that a pointer works, in the world.
 */

/**
 * All that is known at one instant. It never changes, and parts that stay the same are shared with the next one.
 * @typedef {object} State
 * @property {number} sequence
 * @property {number} step
 * @property {number} clock When it was sent, in the sender's milliseconds.
 * @property {boolean} jumped Nothing should be drawn as moving from the state before to this one.
 * @property {boolean} running
 * @property {boolean} inPast
 * @property {boolean} seeking
 * @property {Info} info
 * @property {Body[]} bodies In drawing order.
 * @property {Map<number, number>} indexOf From a body's id to its place in `bodies`.
 * @property {Float64Array} poses x, y and angle of each body: metres and radians, y up.
 * @property {Joint[]} joints
 * @property {Look[]} looks Of the joints, labels and all else but the bodies, in drawing order.
 * @property {Look[]} marks What shows only at this step, on top of the looks.
 * @property {{name: string, text: string}[]} values What scripts show.
 * @property {Map<number, string[]>} sides By id, for bodies with a one-sided chain: "both", "left" or "right" for each shape.
 * @property {Map<number | null, Appearance>} appearances By id, for bodies that are not plain. The backdrops are under null.
 * @property {Area | null} camera
 * @property {{body: number, anchor: Point, target: Point}[]} hands
 * @property {{step: number, values: number[]}[]} samples One value for each of info.plots, and then the further columns that `info` names.
 * @property {number[]} figures The value of each of info.plots at this very step.
 * @property {import("./trails.js").Trail[]} trails
 * @property {Float64Array | null} ghostPoses Like `poses`, for the previous run.
 * @property {Control[]} controls
 * @property {import("./liquids.js").Liquid[]} liquids
 */

export const VERSION = 1;

const Flag = { KEY: 1, WHOLE_GEOMETRY: 2, JUMP: 4, RUNNING: 8, IN_PAST: 16, SEEKING: 32 };
const Section = { INFO: 1, BODIES: 2, JOINTS: 3, POSES: 4, CAMERA: 5, HANDS: 6, PLOT: 7, LOOKS: 8, SIDES: 9, MARKS: 10, VALUES: 11, APPEARANCES: 12, TRAILS: 13, GHOST: 14, CONTROLS: 15, FIGURES: 16, LIQUIDS: 17 };
const Ghost = { NONE: 0, POSES: 1 };
const KEPT_SAMPLES = 300;
const SLOTS_PER_KIND = 2 ** 32;

export class VersionError extends Error {}

/** @returns {Omit<State, "sequence" | "step" | "clock" | "jumped" | "running" | "inPast" | "seeking">} */
function emptyContents() {
  return {
    info: { scene: 0, title: "", stepsPerSecond: 60, speed: 1, interactive: false, grabsAllowed: false, plots: [] },
    bodies: [],
    indexOf: new Map(),
    poses: new Float64Array(),
    joints: [],
    looks: [],
    marks: [],
    values: [],
    sides: new Map(),
    appearances: new Map(),
    camera: null,
    hands: [],
    samples: [],
    figures: [],
    trails: [],
    ghostPoses: null,
    controls: [],
    liquids: [],
  };
}

/**
 * @template T
 * @param {Map<number, T>} slots
 */
function inSlotOrder(slots) {
  return [...slots].sort((a, b) => a[0] - b[0]).map(([, item]) => item);
}

/**
 * Returns what the slots then hold, in their order.
 * @template T
 * @param {Map<number, T>} slots
 * @param {[number, T | null][]} entries
 */
function change(slots, entries) {
  for (const [slot, item] of entries) {
    if (item) slots.set(slot, item);
    else slots.delete(slot);
  }
  return inSlotOrder(slots);
}

/**
 * @param {ByteReader} reader
 * @param {State["samples"]} known
 */
function readSamples(reader, known) {
  const samples = reader.byte() ? [] : [...known];
  const length = reader.byte();
  for (let step = 0; !reader.done; ) {
    step += reader.varint();
    samples.push({ step, values: Array.from({ length }, () => reader.real()) });
  }
  return samples.slice(-KEPT_SAMPLES);
}

/** Decodes the messages of one connection. */
export class Decoder {
  /** @type {State | null} */
  #state = null;
  /** @type {Map<number, {body: Body, track: Track}>} */
  #bodySlots = new Map();
  /** @type {Map<number, Joint>} */
  #jointSlots = new Map();
  /** @type {Map<number, Look>} The slots of one kind follow those of the kind before. */
  #lookSlots = new Map();
  /** @type {Map<number, [number, string[]]>} */
  #sideSlots = new Map();
  /** @type {Map<number, [number | null, Appearance]>} */
  #appearanceSlots = new Map();
  /** @type {Track[]} */
  #tracks = [];
  /** @type {Track[]} */
  #ghostTracks = [];

  /**
   * Throws a VersionError for another version of the protocol, and other errors for a damaged message.
   * @param {ArrayBuffer | Uint8Array} message
   * @returns {State | null} Null while it has to wait for a keyframe.
   */
  push(message) {
    const reader = new ByteReader(message instanceof Uint8Array ? message : new Uint8Array(message));
    const version = reader.byte();
    if (version !== VERSION) throw new VersionError(`The stream is of version ${version}, not ${VERSION}`);
    const flags = reader.byte();
    const sequence = reader.varint();
    const last = this.#state;
    const follows = last !== null && sequence === last.sequence + 1;
    const isKey = Boolean(flags & Flag.KEY);
    const startsOver = Boolean(flags & Flag.WHOLE_GEOMETRY);

    // Until this message has been read whole, there is no state that a further delta could apply to.
    this.#state = null;
    if (!startsOver && !(isKey ? last : follows)) return null;
    if (startsOver) {
      for (const slots of [this.#bodySlots, this.#jointSlots, this.#lookSlots, this.#sideSlots, this.#appearanceSlots]) slots.clear();
      this.#tracks = [];
    }

    /** @type {State} */
    const state = {
      ...(startsOver || !last ? emptyContents() : last),
      sequence,
      step: reader.varint(),
      clock: reader.varint(),
      jumped: !follows || Boolean(flags & Flag.JUMP),
      running: Boolean(flags & Flag.RUNNING),
      inPast: Boolean(flags & Flag.IN_PAST),
      seeking: Boolean(flags & Flag.SEEKING),
    };
    while (!reader.done) this.#readSection(state, reader.byte(), reader.block(), isKey);
    return (this.#state = state);
  }

  /**
   * @param {State} state
   * @param {number} tag One that is unknown is skipped.
   * @param {Uint8Array} bytes
   * @param {boolean} isKey
   */
  #readSection(state, tag, bytes, isKey) {
    const reader = new ByteReader(bytes);
    switch (tag) {
      case Section.INFO:
        state.info = JSON.parse(new TextDecoder().decode(bytes));
        break;
      case Section.BODIES:
        this.#changeBodies(state, bytes);
        break;
      case Section.JOINTS:
        state.joints = change(this.#jointSlots, readJoints(bytes));
        break;
      case Section.LOOKS: {
        const base = reader.byte() * SLOTS_PER_KIND;
        state.looks = change(this.#lookSlots, readLooks(bytes.subarray(1)).map(([slot, look]) => [base + slot, look]));
        break;
      }
      case Section.MARKS:
        state.marks = reader.list(() => readLook(reader));
        break;
      case Section.VALUES:
        state.values = reader.list(() => ({ name: reader.text(), text: reader.text() }));
        break;
      case Section.SIDES:
        state.sides = new Map(change(this.#sideSlots, readSides(bytes)));
        break;
      case Section.APPEARANCES:
        state.appearances = new Map(change(this.#appearanceSlots, readAppearances(bytes)));
        break;
      case Section.POSES:
        (isKey ? readKeyPoses : readCorrections)(this.#tracks, bytes);
        state.poses = posesOf(this.#tracks);
        break;
      case Section.CAMERA:
        state.camera = reader.byte() ? { low: reader.point(), high: reader.point() } : null;
        break;
      case Section.HANDS:
        state.hands = reader.list(() => ({ body: reader.varint(), anchor: reader.point(), target: reader.point() }));
        break;
      case Section.PLOT:
        state.samples = readSamples(reader, state.samples);
        break;
      case Section.FIGURES:
        state.figures = reader.list(() => reader.real());
        break;
      case Section.LIQUIDS:
        state.liquids = readLiquids(reader);
        break;
      case Section.TRAILS:
        state.trails = readTrails(reader, state.trails);
        break;
      case Section.GHOST:
        state.ghostPoses = bytes[0] === Ghost.NONE ? null : this.#readGhost(state, bytes);
        break;
      case Section.CONTROLS:
        state.controls = JSON.parse(new TextDecoder().decode(bytes));
        break;
    }
  }

  /** @type {(state: State, bytes: Uint8Array) => Float64Array} */
  #readGhost(state, bytes) {
    if (bytes[0] === Ghost.POSES) this.#ghostTracks = state.bodies.map(({ angleSteps }) => new Track(angleSteps));
    (bytes[0] === Ghost.POSES ? readKeyPoses : readCorrections)(this.#ghostTracks, bytes.subarray(1));
    return posesOf(this.#ghostTracks);
  }

  /**
   * @param {State} state
   * @param {Uint8Array} bytes
   */
  #changeBodies(state, bytes) {
    for (const [slot, body] of readBodies(bytes)) {
      if (body) this.#bodySlots.set(slot, { body, track: new Track(body.angleSteps) });
      else this.#bodySlots.delete(slot);
    }
    const entries = inSlotOrder(this.#bodySlots);
    this.#tracks = entries.map(({ track }) => track);
    state.bodies = entries.map(({ body }) => body);
    state.indexOf = new Map(state.bodies.map(({ id }, index) => [id, index]));
    state.poses = posesOf(this.#tracks);
  }
}

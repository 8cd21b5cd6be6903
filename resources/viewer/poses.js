import { RangeDecoder, SIZE_MODELS } from "./range_decoder.js";

const UNITS_PER_STEP = 64;
const UNITS_PER_METRE = 448 * UNITS_PER_STEP;
const MAX_VELOCITY = 2 ** 40;

// Where each family of models begins.
const MOVING = 0;
const NON_ZERO = MOVING + 2;
const NEGATIVE = NON_ZERO + 27;
const SIZE = NEGATIVE + 15;
const MODEL_COUNT = SIZE + 9 * SIZE_MODELS;

/** The estimate of one body's x, y and angle that the server keeps too. It starts at the origin. */
export class Track {
  fresh = true;
  moving = 0;
  value = [0, 0, 0];
  velocity = [0, 0, 0];
  lastCorrection = [0, 0, 0];

  /** @param {number} angleSteps */
  constructor(angleSteps) {
    this.unitsPerRadian = angleSteps * UNITS_PER_STEP;
  }
}

/**
 * @param {Track} track
 * @param {RangeDecoder} coder
 * @param {number} span
 */
function correct({ value, velocity, lastCorrection }, coder, span) {
  let corrected = 0;
  for (let axis = 0; axis < 3; ++axis) {
    const context = axis * 3 + Math.abs(lastCorrection[axis]);
    const steps = coder.integer(
      NON_ZERO + context * 3 + corrected,
      NEGATIVE + axis * 5 + lastCorrection[axis] + 2,
      SIZE + context * SIZE_MODELS,
    );
    value[axis] += velocity[axis] * span + steps * UNITS_PER_STEP;
    lastCorrection[axis] = Math.max(-2, Math.min(2, steps));
    if (steps !== 0) ++corrected;
    if (span === 0) {
      velocity[axis] = 0;
    } else if (steps !== 0) {
      const change = Math.trunc(((steps - Math.sign(steps) / 2) * UNITS_PER_STEP) / span);
      velocity[axis] = Math.max(-MAX_VELOCITY, Math.min(MAX_VELOCITY, velocity[axis] + change));
    }
  }
}

/**
 * @param {Track[]} tracks
 * @param {Uint8Array} bytes
 */
export function readCorrections(tracks, bytes) {
  const span = bytes[0];
  const coder = new RangeDecoder(bytes.subarray(1), MODEL_COUNT);
  for (const track of tracks) {
    const moving = coder.bit(MOVING + track.moving);
    if (moving) {
      correct(track, coder, track.fresh ? 0 : span);
    } else if (track.moving) {
      track.velocity.fill(0);
      track.lastCorrection.fill(0);
    }
    track.moving = moving;
    track.fresh = false;
  }
}

/**
 * @param {Track[]} tracks
 * @param {Uint8Array} bytes
 */
export function readKeyPoses(tracks, bytes) {
  const coder = new RangeDecoder(bytes, MODEL_COUNT);
  /** @type {(axis: number, field: number) => number} */
  const read = (axis, field) =>
    coder.integer(NON_ZERO + (axis * 3 + field) * 3, NEGATIVE + axis * 5 + field, SIZE + (axis * 3 + field) * SIZE_MODELS);
  for (const track of tracks) {
    track.fresh = false;
    track.moving = coder.bit(MOVING);
    for (let axis = 0; axis < 3; ++axis) {
      track.value[axis] = read(axis, 0);
      track.velocity[axis] = track.moving ? read(axis, 1) : 0;
      track.lastCorrection[axis] = track.moving ? read(axis, 2) : 0;
    }
  }
}

/**
 * Returns three numbers for each track: x and y in metres, and the angle in radians.
 * @param {Track[]} tracks
 */
export function posesOf(tracks) {
  const poses = new Float64Array(3 * tracks.length);
  tracks.forEach(({ value, unitsPerRadian }, i) => {
    poses[3 * i] = value[0] / UNITS_PER_METRE;
    poses[3 * i + 1] = value[1] / UNITS_PER_METRE;
    poses[3 * i + 2] = value[2] / unitsPerRadian;
  });
  return poses;
}

// The types that stand between the viewer and what it shows: a presenter's stream, a recording or a run of its own.

/**
 * @typedef {object} Timeline
 * @property {number} first
 * @property {number} last
 * @property {number} step
 * @property {boolean} playing
 */

/**
 * @typedef {object} Source
 * @property {import("./connection.js").Status | "starting" | "failed"} status
 * @property {(now: number) => import("./decoder.js").State | null} sample Is called for each frame of the screen.
 * @property {(message: import("./host.js").Message) => void} send
 * @property {(key: string) => Promise<Blob>} picture
 * @property {boolean} isIdle Whether frames can stop until `onChange` is called.
 * @property {() => void} [onChange]
 * @property {import("./connection.js").Reading | null} [reading]
 * @property {Timeline | null} [timeline] Only what can be scrubbed has one.
 * @property {number} [secondsLate] How far a slow network has put it behind the presenter; 0 if that does not show.
 * @property {boolean} [atRest]
 * @property {string} [notice]
 * @property {{plots: () => Promise<Blob>, scene: () => Promise<Blob>}} [files] Only a run of one's own has these.
 */

export {};

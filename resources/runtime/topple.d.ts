// Topple's runtime. Units are metres, seconds, kilograms and radians, with y up.

/** The text of a scene file, or its bytes. */
export type SceneText = string | Uint8Array | ArrayBuffer;

/** Every function throws this when it refuses. Its message names the place and the cause. */
export class ToppleError extends Error {}

export interface LoadOptions {
  /** The address, the path or the bytes of topple.wasm, if it does not lie beside topple.js. */
  wasm?: string | URL | BufferSource;
}

/** Loads a scene, which goes on from the moment that it was saved at. */
export function load(scene: SceneText, options?: LoadOptions): Promise<Run>;

export type RunEvent = { step: number } & (
  | { type: "contact"; a: number; b: number; impulse: number; sensor?: true }
  | { type: "separate"; a: number; b: number; sensor?: true }
  | { type: "spawn"; body: number; template: number }
  | { type: "remove"; body: number }
  | { type: "break"; joint: number }
  | { type: "print"; script: number; text: string }
);

/** What `topple run` prints. */
export interface Report {
  step: number;
  time: number;
  hash: string;
  bodies: {
    id: number;
    name: string;
    type: "static" | "kinematic" | "dynamic";
    position: [number, number];
    angle: number;
    linearVelocity: [number, number];
    angularVelocity: number;
    awake: boolean;
    mass: number;
  }[];
  joints: { id: number; type: string; bodyA: number | null; bodyB: number | null; broken?: true }[];
  /** What scripts show. */
  values?: Record<string, number | boolean | string>;
}

/** One scene in motion. It shares nothing with other runs, and the garbage collector frees it. */
export interface Run {
  /** What loading repaired or could not resume exactly. */
  readonly warnings: string[];

  /** Takes one step, or that many. Throws if the run halts, and leaves it at its last good step. */
  step(count?: number): void;
  /** Goes back to step 0, and lets go of all keys. What was set stays set. */
  reset(): void;

  /** Takes Topple's name of a key ("Up", "Space", "A") or a KeyboardEvent's `key`. */
  key(name: string, down: boolean): void;
  /** The pointer does what the scene says that a drag does: grab, slingshot or nothing. Scripts can read it. */
  pointer(x: number, y: number, down: boolean): void;
  /** Takes the text of a play-through. The coming steps play it, until a reset or a new input. */
  play(lines: string): void;
  /** Moves a slider to the number that it shows, or turns a switch or a button on or off. */
  control(name: string, value: number | boolean): void;

  /** Reads "ball.speed", "gravity.y", "score" or "#12.x". It is null while its body or its script's value is not there. */
  get(name: string): number | boolean | string | null;
  set(name: string, value: number | boolean | string): void;

  /** Returns id, x, y and angle of each enabled body in turn. The next call writes over the same memory. */
  poses(): Float32Array;
  /** Returns the events of the last call of step(), up to 100,000. */
  events(): RunEvent[];
  report(): Report;

  /** Returns the text of a scene file with this moment, in which all keys and the pointer are let go. */
  save(): string;
  /** Goes on from a scene file instead. A file that is refused leaves the run as it was. */
  restore(scene: SceneText): void;
}

export interface MountOptions {
  /** Whether the pointer drags bodies. The default is true. */
  grabs?: boolean;
  /** Whether people can pan and zoom. The default is false. */
  pans?: boolean;
  /** Whether the scene's keys show as buttons. By default they do on a touch screen. */
  touchKeys?: boolean;
  /** Is called after each step. */
  onStep?: (run: Run) => void;
  /** Is called if the run halts, which pauses it. By default the error is thrown. */
  onError?: (error: Error) => void;
}

export interface Mounted {
  /** Set this to pause the run, or to let it go on. */
  running: boolean;
  /** Stops stepping, drawing and listening, and leaves the canvas as it was. */
  unmount(): void;
}

/** Plays the run in real time, draws it in the canvas, and gives it the canvas's keys and touches. */
export function mount(run: Run, canvas: HTMLCanvasElement, options?: MountOptions): Mounted;

import { Holds } from "../viewer/holds.js";
import { Host } from "../viewer/host.js";
import { ToppleError } from "../viewer/instance.js";
import { SceneView } from "../viewer/scene_view.js";
import { contentBoxOf, pointIn } from "../viewer/surface.js";
import { Updates } from "../viewer/updates.js";
import { CanvasStyle } from "./canvas_style.js";
import { keyAt, paintKeys, paintValues } from "./overlay.js";
import { Run } from "./run.js";

/** @type {WeakSet<Run | HTMLCanvasElement>} */
const inUse = new WeakSet();

/** @type {(run: Run, canvas: HTMLCanvasElement, options: import("./topple.js").MountOptions) => import("./topple.js").Mounted} */
export function mountRun(run, canvas, options) {
  const { grabs = true, pans = false, touchKeys = matchMedia("(pointer: coarse)").matches, onStep, onError } = options;
  if (inUse.has(run) || inUse.has(canvas)) throw new ToppleError("this run or this canvas is mounted already; unmount it first");
  inUse.add(run).add(canvas);
  const listening = new AbortController();
  const { signal } = listening;
  const host = Object.assign(new Host(Run.instanceOf(run)), { running: true, waitsAtRest: false, onStep: () => onStep?.(run) });
  const updates = new Updates();
  /** @type {import("../viewer/host.js").Message[]} */
  const messages = [];
  const send = messages.push.bind(messages);

  const holds = new Holds(canvas, signal);
  /** @param {PointerEvent} event */
  const pressKey = (event) => {
    canvas.focus({ preventScroll: true });
    const key = touchKeys ? keyAt(canvas, holds, pointIn(canvas, event)) : undefined;
    if (!key) return;
    event.stopImmediatePropagation();
    holds.hold(event.pointerId, [key]);
  };
  canvas.addEventListener("pointerdown", pressKey, { signal });
  canvas.addEventListener("contextmenu", (event) => holds.all.size > 0 && event.preventDefault(), { signal });
  const picture = async (/** @type {string} */ key) => new Blob([host.picture(key)]);
  const view = new SceneView(canvas, { send, picture, wake: () => {}, takesGrabs: () => grabs, pans, signal });

  const style = new CanvasStyle(canvas);
  if (document.activeElement === document.body) canvas.focus({ preventScroll: true });

  /** @type {(state: import("../viewer/decoder.js").State, now: number) => void} */
  const paint = (state, now) => {
    style.apply();
    view.selected = null;
    const { width, height } = contentBoxOf(canvas);
    if (width > 0 && height > 0 && view.show(state, now, [state.values, holds.all.size, canvas.width, canvas.height])) {
      paintValues(canvas, state.values);
      if (touchKeys) paintKeys(canvas, holds);
    }
    style.notePainted();
  };

  let boundKeys = "";
  let lastTime = NaN;
  document.addEventListener("visibilitychange", () => (lastTime = NaN), { signal });
  /** @param {number} now */
  const frame = (now) => {
    if (signal.aborted) return;
    const elapsed = (now - lastTime) / 1000 || 0;
    lastTime = now;
    requestAnimationFrame(frame);
    const update = host.advance(messages.splice(0), elapsed);
    const state = updates.take(update);
    const keys = state.info.keys ?? [];
    if (String(keys) !== boundKeys) holds.bindKeys(keys, (key, down) => send({ type: "key", key, down }));
    boundKeys = String(keys);
    // A reset or a restore lets go of the keys that are still under the player's fingers.
    if (state.jumped && update.message.length > 0) holds.all.forEach((holdable) => holdable(true));
    if (!signal.aborted) paint(state, now);
    if (update.error && !onError) throw new ToppleError(update.error);
    if (update.error) onError?.(new ToppleError(update.error));
  };
  requestAnimationFrame(frame);

  return {
    get running() {
      return host.running;
    },
    set running(running) {
      host.running = running && !signal.aborted;
    },
    unmount() {
      if (signal.aborted) return;
      listening.abort();
      host.running = false;
      style.remove();
      holds.letGo();
      host.advance([...messages, { type: "release" }], 0);
      for (const used of [run, canvas]) inUse.delete(used);
    },
  };
}

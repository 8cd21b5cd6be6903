// Takes the place of main.js in a page that runs its scene. io/exporters/live_page.cpp writes such a page, with the
// scene, the module and the worker's script in it, or the last two in a script beside it.

import { controlsInAddress } from "./address.js";
import { bytesOfBase64 } from "./dom.js";
import { inflate, OwnRun } from "./own_run.js";
import { Viewer } from "./viewer.js";

/** @type {{toppleScene: string, toppleRuntime?: {module: string, worker: string}}} */
const page = /** @type {any} */ (window);
const run = new OwnRun();

function runtime() {
  if (page.toppleRuntime) return page.toppleRuntime;
  throw new Error("This page needs the file topple-runtime.js beside it.");
}

/** @param {string} base64 */
function unpack(base64) {
  return inflate(new Blob([bytesOfBase64(base64)]));
}

/** @param {import("./decoder.js").State} state */
function obeyAddress({ controls }) {
  const { messages, problems } = controlsInAddress(location, controls);
  messages.forEach((message) => run.send(message));
  if (problems.length > 0) run.remark(problems.join(" "));
}

// Globals, for the browser's console and for tests.
Object.assign(window, { run, viewer: new Viewer(run) });

run
  .start(
    () => new Worker(URL.createObjectURL(new Blob([bytesOfBase64(runtime().worker)], { type: "text/javascript" }))),
    async () => Promise.all([unpack(runtime().module), unpack(page.toppleScene)]),
  )
  .then((state) => {
    if (!state) return;
    if (!matchMedia("(prefers-reduced-motion: reduce)").matches) run.send({ type: "play" });
    obeyAddress(state);
    addEventListener("hashchange", () => obeyAddress(state));
  });

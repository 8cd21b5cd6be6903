// Takes the place of main.js in a page that runs its scene. io/exporters/live_page.cpp writes such a page, with the
// scene, the module and the worker's script in it, or the last two in a script beside it.

import { controlsInAddress } from "./address.js";
import { bytesOfBase64 } from "./dom.js";
import { unpackLzma } from "./lzma.js";
import { inflate, OwnRun } from "./own_run.js";
import { Viewer } from "./viewer.js";

/** @type {{toppleScene: string, toppleRuntime?: {module: string, worker: string}}} */
const page = /** @type {any} */ (window);
const run = new OwnRun();

function runtime() {
  if (page.toppleRuntime) return page.toppleRuntime;
  throw new Error("This page needs the file topple-runtime.js beside it.");
}

/** @param {string} text live_page.cpp describes the digits. */
function bytesOfBase85(text) {
  const bytes = new Uint8Array(4 * Math.ceil(text.length / 5));
  const words = new DataView(bytes.buffer);
  for (let start = 0; start < text.length; start += 5) {
    let word = 0;
    for (let i = start; i < start + 5; ++i) {
      const code = i < text.length ? text.charCodeAt(i) : 126;
      word = 85 * word + code - 40 - Number(code > 60) - Number(code > 92);
    }
    words.setUint32((4 * start) / 5, word);
  }
  return bytes.subarray(0, text.length - Math.ceil(text.length / 5));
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
    async () => [unpackLzma(bytesOfBase85(runtime().module)), await inflate(new Blob([bytesOfBase64(page.toppleScene)]))],
  )
  .then((state) => {
    if (!state) return;
    if (!matchMedia("(prefers-reduced-motion: reduce)").matches) run.send({ type: "play" });
    obeyAddress(state);
    addEventListener("hashchange", () => obeyAddress(state));
  });

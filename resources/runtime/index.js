// The entry of topple.js. topple.d.ts documents it.

import { Instance, ToppleError } from "../viewer/instance.js";
import { mountRun } from "./mount.js";
import { Run } from "./run.js";

export { ToppleError };

/** @type {Map<unknown, Promise<WebAssembly.Module>>} By its address or its bytes. */
const modules = new Map();

/** @type {(source: string | URL | BufferSource) => Promise<BufferSource>} */
async function bytesAt(source) {
  if (typeof source !== "string") return /** @type {BufferSource} */ (source);
  if (!/^(https?|data|blob):/.test(source) && "process" in globalThis && !("location" in globalThis)) {
    const files = "node:fs/promises"; // Bundlers for browsers must not see this as an import.
    return (await import(/* webpackIgnore: true */ /* @vite-ignore */ files)).readFile(source.startsWith("file:") ? new URL(source) : source);
  }
  const response = await fetch(source);
  if (!response.ok) throw new ToppleError(`${source} cannot be fetched: status ${response.status}`);
  return response.arrayBuffer();
}

/** @type {typeof import("./topple.js").load} */
export const load = async (scene, options) => {
  const wasm = options?.wasm ?? new URL("topple.wasm", import.meta.url);
  const source = wasm instanceof URL ? wasm.href : wasm;
  const module = modules.get(source) ?? bytesAt(source).then(Instance.compile);
  modules.set(source, module);
  module.catch(() => modules.delete(source));
  return new Run(await Instance.start(await module, "topple_load", scene));
};

/** @type {typeof import("./topple.js").mount} */
export const mount = (run, canvas, options) => {
  if (!(run instanceof Run)) throw new ToppleError("mount takes the run that load gives; is an await missing?");
  if (canvas?.nodeName !== "CANVAS") throw new ToppleError(`mount takes a <canvas> element, not ${canvas}`);
  if (!canvas.getContext("2d")) throw new ToppleError("this canvas has another context than 2d");
  return mountRun(run, canvas, options ?? {});
};

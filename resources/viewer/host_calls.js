import { Host } from "./host.js";

/** @typedef {"open" | "advance" | "picture" | "plots" | "save" | "report" | "warnings"} HostMethod */
/** @typedef {(method: HostMethod, ...values: any[]) => Promise<any>} HostCall */

/**
 * Returns a function that calls a Host on this thread. The first call must open it.
 * @returns {HostCall}
 */
export function localHost() {
  /** @type {any} */
  let host;
  return async (method, ...values) => {
    if (method === "open") host = await Host.open(values[0], values[1]);
    else return host[method](...values);
  };
}

/**
 * Starts a Host in a worker, or on this thread where the page may not have one, as in some frames.
 * @param {() => Worker} newWorker It must run worker.js.
 * @returns {Promise<{call: HostCall, close: () => void, isInWorker: boolean}>}
 */
export async function startHost(newWorker) {
  /** @type {Worker | null} */
  const worker = await new Promise((resolve, reject) => {
    const started = Object.assign(newWorker(), { onmessage: () => resolve(started), onerror: reject });
  }).catch(() => null);
  if (!worker) return { call: localHost(), close: () => {}, isInWorker: false };

  /** @type {Map<number, {resolve: (result: unknown) => void, reject: (error: Error) => void}>} */
  const waiting = new Map();
  let lastId = 0;
  worker.onmessage = ({ data: { id, result, error } }) => {
    if (error === undefined) waiting.get(id)?.resolve(result);
    else waiting.get(id)?.reject(new Error(error));
    waiting.delete(id);
  };
  /** @type {HostCall} */
  const call = (method, ...values) =>
    new Promise((resolve, reject) => {
      waiting.set(++lastId, { resolve, reject });
      worker.postMessage({ id: lastId, method, values });
    });
  return { call, close: () => worker.terminate(), isInWorker: true };
}

// Starts the real program and the real relay, on loopback.
import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { createServer as createHttpServer } from "node:http";
import { createServer } from "node:net";
import { tmpdir } from "node:os";
import { dirname, extname, join } from "node:path";
import { createInterface } from "node:readline";
import { setTimeout as sleep } from "node:timers/promises";
import { fileURLToPath } from "node:url";

export const fromRoot = (path) => fileURLToPath(new URL(`../../../${path}`, import.meta.url));

export const program = process.env.TOPPLE_PROGRAM ?? fromRoot("build/topple");

const folder = mkdtempSync(join(tmpdir(), "topple-browser-"));
const children = new Set();
let fileCount = 0;

process.on("exit", () => {
  children.forEach((child) => child.kill());
  rmSync(folder, { recursive: true });
});

export const readScene = (path) => JSON.parse(readFileSync(fromRoot(path)));

export const topple = (...words) => execFileSync(program, words, { encoding: "utf8", stdio: "pipe", maxBuffer: 1 << 28 });

/** A path that nothing has yet, in a folder that is removed at the end. */
export const newPath = (ending = "") => join(folder, `${++fileCount}${ending}`);

export const examplePath = (name) => fromRoot(`resources/examples/${name}.topple.json`);

export const runtimeFolder = join(dirname(program), "runtime");

export function livePage(scenePath) {
  const path = newPath(".html");
  topple("convert", scenePath, path);
  return path;
}

/** Serves files on loopback, as a static host does. The function gives the body for a path, or nothing. */
export async function hostFiles(bodyOf) {
  const types = { ".html": "text/html", ".js": "text/javascript" };
  const server = createHttpServer(async (request, response) => {
    const { pathname } = new URL(request.url, "http://localhost");
    const body = await bodyOf(pathname, request);
    response.writeHead(body === undefined ? 404 : 200, { "Content-Type": types[extname(pathname)] ?? "application/octet-stream" }).end(body);
  }).listen(0, "127.0.0.1");
  await once(server, "listening");
  return { url: `http://127.0.0.1:${server.address().port}/`, close: () => (server.close(), server.closeAllConnections()) };
}

export function sceneFile(scene, isForeign = false) {
  const path = newPath(".json");
  writeFileSync(path, JSON.stringify(isForeign ? scene : { format: "topple", version: 1, ...scene }));
  return path;
}

/** What `topple run` prints after that many steps. */
export function reportOf(scene, steps, ...options) {
  return JSON.parse(topple("run", sceneFile(scene), "--steps", String(steps), ...options));
}

/** With the moment reached. */
export function sceneAfter(scene, steps) {
  const path = sceneFile({});
  reportOf(scene, steps, "--save", path);
  return JSON.parse(readFileSync(path));
}

export function exported(scene, format) {
  const path = sceneFile({});
  topple("convert", sceneFile(scene), path, "--to", format);
  return JSON.parse(readFileSync(path));
}

/** Resolves when the command has printed its first line, which holds its address. */
export async function start(command, args, env = {}) {
  const child = spawn(command, args, { env: { ...process.env, ...env } });
  children.add(child);
  const closed = once(child, "close").then(([status]) => (children.delete(child), status));
  let errors = "";
  child.stderr.on("data", (text) => (errors += text));
  const lines = [];
  const output = createInterface(child.stdout).on("line", (line) => lines.push(line));
  const [line] = await Promise.race([once(output, "line"), closed.then(() => [null])]);
  if (line === null) throw new Error(`${command} ended with status ${await closed}: ${errors}`);
  return {
    url: new URL(line.match(/http:\/\/\S+/)[0]),
    lines,
    pid: child.pid,
    errors: () => errors,
    stop: (signal = "SIGTERM") => (child.kill(signal), closed),
  };
}

export function serve(scene, ...options) {
  const port = options.includes("--port") ? [] : ["--port", "0"];
  return start(program, ["serve", sceneFile(scene), ...port, ...options]);
}

/** A server that stops with the test. */
export async function serveFor(t, scene, ...options) {
  const server = await serve(scene, ...options);
  t.after(() => server.stop());
  return server;
}

export async function freePort() {
  const probe = createServer().listen(0, "127.0.0.1");
  await once(probe, "listening");
  const { port } = probe.address();
  await once(probe.close(), "close");
  return port;
}

export async function startRelay(port) {
  const secret = "test-secret";
  const relay = await start(fromRoot("resources/relay/start"), [String(port ?? (await freePort()))], {
    TOPPLE_RELAY_SECRET: secret,
  });
  return { ...relay, publishUrl: `ws://${relay.url.host}/publish?secret=${secret}` };
}

/** The link that `serve --publish` hands out. */
export async function relayLinkOf(server) {
  await until(() => server.lines.length > 1);
  return new URL(server.lines[1].match(/http:\S+/)[0]);
}

export function streamUrl(url, query = "") {
  return `ws://${url.host}/?${url.searchParams}&${query}`;
}

export async function until(condition, seconds = 30) {
  for (const deadline = Date.now() + seconds * 1000; !(await condition()); await sleep(25)) {
    if (Date.now() > deadline) throw new Error(`Still not true: ${condition}`);
  }
}

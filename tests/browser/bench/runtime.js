// Measures the WebAssembly runtime beside the native program, and fails if a target is missed.
import { readFileSync, statSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { gzipSync } from "node:zlib";

import { launch } from "../support/chromium.js";
import { examplePath, livePage, runtimeFolder, sceneFile, topple } from "../support/processes.js";
import { report } from "./report.js";

const STEPS = 600;
const ROUNDS = 3;
const { load } = await import(pathToFileURL(join(runtimeFolder, "topple.js")));

function atMost(target, name, value, unit) {
  report(name, `${value.toFixed(unit ? 0 : 2)} ${unit}`, `at most ${target}`, value <= target);
}

/** The least time that the work takes, in milliseconds. */
async function timeOf(work) {
  let least = Infinity;
  for (let round = 0; round < ROUNDS; ++round) {
    const began = performance.now();
    await work();
    least = Math.min(least, performance.now() - began);
  }
  return least;
}

const lesson = livePage(examplePath("20-projectile"));
atMost(600, "The module, gzipped", gzipSync(readFileSync(join(runtimeFolder, "topple.wasm")), { level: 9 }).length / 1000, "kB");
atMost(1000, "A lesson's page", statSync(lesson).size / 1000, "kB");

const browser = await launch();
const page = await browser.newPage();
await page.goto(String(pathToFileURL(lesson)));
atMost(1000, "From opening it to its first step", await (await page.waitForFunction(() => window.viewer?.shown?.step > 0 && performance.now())).jsonValue(), "ms");
await browser.close();

process.env.TOPPLE_THREADS = "1";
for (const [name, accuracy] of [["03-ragdolls", "auto"], ["12-soft-bodies", "auto"], ["01-playground", "auto"], ["09-tumbler", "auto"], ["09-tumbler", "plain"]]) {
  const scene = JSON.parse(readFileSync(examplePath(name)));
  const file = sceneFile({ ...scene, world: { ...scene.world, accuracy } });
  const native = (await timeOf(() => topple("run", file, "--steps", String(STEPS)))) - (await timeOf(() => topple("run", file, "--steps", "0")));
  const inWebAssembly = await timeOf(async () => (await load(readFileSync(file))).step(STEPS));
  atMost(1.5, `${name} in ${accuracy}: a step over a native one`, inWebAssembly / native, "");
}

const dam = await load(readFileSync(examplePath("34-dam-break")));
let slowest = 0;
for (let second = 0; second < 10; ++second) {
  const began = performance.now();
  dam.step(60);
  slowest = Math.max(slowest, performance.now() - began);
}
atMost(1000, "The slowest second of the dam's 3,000 particles", slowest, "ms");

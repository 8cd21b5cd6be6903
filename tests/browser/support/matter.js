// Runs Topple's exports in the real Matter.js.
import assert from "node:assert/strict";
import { createRequire } from "node:module";
import { load } from "../../../resources/viewer/matter_loader.js";

export const Matter = createRequire(import.meta.url)("matter-js");

export function near(actual, expected, tolerance, what = "value") {
  assert.ok(Math.abs(actual - expected) <= tolerance, `${what}: ${actual} is not within ${tolerance} of ${expected}`);
}

/** The engine after that many steps, with its bodies by id. */
export function runInMatter(state, steps = 0) {
  const engine = Matter.Engine.create();
  const bodies = load(Matter, engine, state);
  const advance = (count) => {
    for (let step = 0; step < count; step++) Matter.Engine.update(engine, 1000 / 60);
  };
  advance(steps);
  return { engine, bodies, advance };
}

// What Topple exports behaves in the real Matter.js as it does here.
import assert from "node:assert/strict";
import { test } from "node:test";
import { load } from "../../resources/viewer/matter_loader.js";
import { Matter, near, runInMatter } from "./support/matter.js";
import { exported, fromRoot, readScene, reportOf, topple } from "./support/processes.js";

const box = (width, height, more) => ({ type: "box", width, height, ...more });
const floor = (more) => ({ id: 1, type: "static", position: [0, -0.5], shapes: [box(400, 1, more)] });

test("a crate lands on compound ground, whatever ids the parts would get", () => {
  const first = Matter.Common.nextId() + 1;
  const ground = { id: first + 20, type: "static", shapes: [-2, 0, 2].map((x) => box(2, 1, { center: [x, -0.5] })) };
  const crates = [0, 1, 2, 3].map((i) => ({ id: first + i, position: [1.4 * i - 2.1, 1], shapes: [box(0.5, 0.5)] }));
  const { engine, bodies } = runInMatter(exported({ bodies: [ground, ...crates] }, "matter"), 120);
  const ids = engine.world.bodies.flatMap(({ parts }) => parts.map(({ id }) => id));
  assert.equal(new Set(ids).size, ids.length);
  for (const { id } of crates) near(bodies.get(id).position.y, -25, 1, `crate ${id}`);
});

test("a second load shares no ids with the first, and leaves the state as it was", () => {
  const state = exported(readScene("resources/examples/02-car.topple.json"), "matter");
  const text = JSON.stringify(state);
  const { engine, advance } = runInMatter(state);
  assert.equal(load(Matter, engine, state).get(2).label, "chassis");
  assert.equal(new Set(engine.world.bodies.map(({ id }) => id)).size, 2 * state.bodies.length);
  advance(5);
  assert.equal(JSON.stringify(state), text);
});

test("a sleeper wakes when it is hit", () => {
  const sleeper = { id: 2, position: [0, 0.25], awake: false, shapes: [box(0.5, 0.5)] };
  const ball = { id: 3, position: [-2, 0.3], linearVelocity: [8, 0], shapes: [{ type: "circle", radius: 0.3 }] };
  const { bodies, advance } = runInMatter(exported({ bodies: [floor(), sleeper, ball] }, "matter"), 2);
  assert.equal(bodies.get(2).isSleeping, true);
  advance(60);
  assert.ok(bodies.get(2).position.x > 20);
});

test("the guide's car drives on upright", () => {
  const scene = readScene("tests/fixtures/cases/drawn-car.topple.json");
  const { bodies, advance } = runInMatter(exported(scene, "matter"));
  for (let step = 0; step < 100; step++) {
    advance(1);
    near(bodies.get(2).angle, 0, 0.5, `the tilt at step ${step}`);
  }
  near(bodies.get(2).position.x / 100, 12.6, 1, "x");
});

test("joined bodies pass through each other, and still hit the rest", () => {
  for (const name of ["03-ragdolls", "06-bridge", "02-car"]) {
    const scene = readScene(`resources/examples/${name}.topple.json`);
    const { bodies } = runInMatter(exported(scene, "matter"));
    const collide = (a, b) => Matter.Detector.canCollide(a.collisionFilter, b.collisionFilter);
    const [ground] = bodies.values();
    for (const { bodyA, bodyB, collideConnected } of scene.joints.filter(({ bodyA }) => bodies.has(bodyA))) {
      assert.equal(collide(bodies.get(bodyA), bodies.get(bodyB)), Boolean(collideConnected), `${name}: ${bodyA}, ${bodyB}`);
      assert.ok(bodyA === ground.id || collide(ground, bodies.get(bodyB)));
    }
  }
});

test("every ball lands on terrain", () => {
  const { bodies } = runInMatter(exported(readScene("tests/fixtures/cases/thin-terrain.topple.json"), "matter"), 400);
  const balls = [...bodies.values()].filter(({ isStatic }) => !isStatic);
  assert.equal(balls.length, 20);
  for (const { id, position } of balls) near(position.y, -10, 1, `ball ${id}`);
});

test("a slippery box from Matter.js slides as far here", () => {
  const path = "tests/fixtures/cases/slide.matter.json";
  const there = runInMatter(readScene(path), 600).bodies.get(2).position.x;
  const here = JSON.parse(topple("run", fromRoot(path), "--steps", "600")).bodies[1].position[0] * 100;
  near(there, 350, 10);
  near(here, there, 0.1 * there);
});

for (const [ground, own] of [[0.6, 0.02], [0.02, 0.6], [0.3, 0.3]]) {
  test(`a box of friction ${own} on ground of ${ground} slides as far there`, () => {
    const slider = { id: 2, position: [0, 0.2], linearVelocity: [3, 0], shapes: [box(0.4, 0.4, { friction: own })] };
    const scene = { bodies: [floor({ friction: ground }), slider] };
    const here = reportOf(scene, 600).bodies[1].position[0] * 100;
    near(runInMatter(exported(scene, "matter"), 600).bodies.get(2).position.x, here, 0.1 * here);
  });
}

// Runs Topple's exports in the real planck.js.
import assert from "node:assert/strict";
import { readdirSync } from "node:fs";
import { createRequire } from "node:module";
import { test } from "node:test";
import { load } from "../../resources/viewer/planck_loader.js";
import { near } from "./support/matter.js";
import { exported, fromRoot, readScene, reportOf, sceneAfter } from "./support/processes.js";

const planck = createRequire(import.meta.url)("planck");

function runInPlanck(scene, steps) {
  const level = load(planck, exported(scene, "planck"));
  for (let step = 0; step < steps; ++step) level.step();
  return level;
}

const ball = (id, position, rest = {}) => ({ id, position, shapes: [{ type: "circle", radius: 0.3, center: [0.1, 0] }], ...rest });
const pin = (id, bodyB, anchorA) => ({ id, type: "revolute", bodyA: null, bodyB, anchorA, anchorB: [0, 0] });
const toWorld = { bodyA: null, bodyB: 1 };

const JOINTS = {
  revolute: [{ type: "revolute", ...toWorld, anchorA: [-1, 0], anchorB: [-1, 0], lowerLimit: -0.6, upperLimit: 0.2 }],
  "driven revolute": [{ type: "revolute", ...toWorld, anchorA: [-1, 0], anchorB: [-1, 0], motorSpeed: 2, maxMotorTorque: 50 }],
  prismatic: [{ type: "prismatic", ...toWorld, axis: [1, -1], lowerLimit: -1, upperLimit: 0.8, motorSpeed: 3, maxMotorForce: 1 }],
  rod: [{ type: "distance", ...toWorld, anchorA: [-2, 1] }],
  spring: [{ type: "distance", ...toWorld, anchorA: [-0.5, 2], anchorB: [0, 0.2], stiffness: 8, damping: 0.3 }],
  rope: [{ type: "distance", ...toWorld, anchorA: [0.1, 1], anchorB: [0.1, 0], minLength: 0, maxLength: 2 }],
  weld: [{ type: "weld", ...toWorld, anchorA: [-1, 0], anchorB: [-1, 0] }],
  wheel: [{ type: "wheel", ...toWorld, frequency: 1, dampingRatio: 0.3, motorSpeed: 1, maxMotorTorque: 9 }],
  pulley: [{ type: "pulley", bodyA: 1, bodyB: 2, anchorA: [0.1, 0], anchorB: [0.1, 0], groundAnchorA: [0, 9], groundAnchorB: [4, 9], ratio: 2 }],
  gear: [pin(1, 1, [0, 0]), { id: 3, type: "gear", joint1: 1, joint2: 2, ratio: 2 }, pin(2, 2, [4, 0])],
  friction: [{ type: "friction", ...toWorld, maxForce: 2, maxTorque: 1 }],
  motor: [{ type: "motor", ...toWorld, linearOffset: [1, 2], angularOffset: 1, maxForce: 50, maxTorque: 50 }],
};

for (const [name, joints] of Object.entries(JOINTS)) {
  test(`a ${name} joint moves its bodies in planck.js as in Topple's Box2D`, () => {
    const bodies = [ball(1, [0, 0], { angularVelocity: 0.5 }), ball(2, [4, 0])];
    const scene = { version: 2, world: { accuracy: "plain" }, bodies, joints };
    const level = runInPlanck(scene, 60);
    assert.equal(level.world.getJointCount(), joints.length);
    // planck.js 1.4 applies the force of a friction joint a step late: 2 N on 0.283 kg for 1/60 s, over one second.
    const lag = name === "friction" ? -2 / 0.283 / 60 : 0;
    for (const { id, position, angle } of reportOf(scene, 60).bodies) {
      const body = level.bodies.get(id);
      near(body.getPosition().x, position[0], 0.03, `x of ${id}`);
      near(body.getPosition().y, position[1] + (id === 1 ? lag : 0), 0.03, `y of ${id}`);
      near(body.getAngle(), angle, 0.03, `angle of ${id}`);
    }
  });
}

function assertFollows(scene, steps, tolerance) {
  const level = runInPlanck(scene, steps);
  for (const { id, position, angle } of reportOf(scene, steps).bodies) {
    const body = level.bodies.get(id);
    near(Math.hypot(body.getPosition().x - position[0], body.getPosition().y - position[1]), 0, tolerance, `body ${id}`);
    near(Math.cos(body.getAngle() - angle), 1, tolerance, `the angle of body ${id}`);
  }
}

test("joints between bodies that have turned past half a turn are not torn", () => {
  assertFollows(readScene("tests/fixtures/cases/turned-weld.topple.json"), 60, 0.001);
  for (const [a, b] of [[3, 3.3], [Math.PI, -Math.PI], [-40, 25]]) {
    const ends = { bodyA: 1, bodyB: 2, anchorA: [0, 0], anchorB: [0, 0], referenceAngle: b - a };
    for (const joint of [
      { type: "weld", ...ends },
      { type: "prismatic", ...ends },
      { type: "revolute", ...ends, lowerLimit: -0.2, upperLimit: 0.2 },
      { type: "motor", bodyA: 1, bodyB: 2, linearOffset: [0, 0], angularOffset: b - a, maxForce: 9, maxTorque: 9 },
    ]) {
      const bodies = [ball(1, [0, 0], { angle: a }), ball(2, [0, 0], { angle: b })];
      assertFollows({ version: 2, world: { accuracy: "plain", gravity: [0, 0] }, bodies, joints: [joint] }, 20, 0.001);
    }
  }
});

test("the ragdolls go on from step 300 as in Topple's Box2D", () => {
  const scene = readScene("resources/examples/03-ragdolls.topple.json");
  assertFollows(sceneAfter({ ...scene, world: { ...scene.world, accuracy: "plain", subSteps: 1 } }, 300), 60, 0.03);
});

test("colours, filled ground, hiding and the names of layers arrive", () => {
  const hill = { type: "chain", points: [[0, 1], [4, 2]], fillDepth: 3 };
  const bodies = [{ name: "hill", type: "static", color: "#336633", shapes: [hill] }, ball(9, [0, 5], { hidden: true })];
  const level = runInPlanck({ version: 2, layers: ["land", "air"], bodies }, 0);
  assert.equal(level.body("hill").getUserData().color, "#336633");
  assert.equal(level.body("hill").style.fill, "#336633");
  const { ground } = level.body("hill").getFixtureList().getUserData();
  assert.deepEqual(ground.map(({ x, y }) => [x, y]), [[0, 1], [4, 2], [4, -2], [0, -2]]);
  assert.equal(level.bodies.get(9).getUserData().hidden, true);
  assert.deepEqual(level.layers, ["land", "air"]);
});

test("holes, capsules, masses and the highest layer arrive", () => {
  const frame = [[-3, -3], [3, -3], [3, 3], [2, 2], [2, -2], [-2, -2], [-2, 2], [2, 2], [3, 3], [-3, 3]];
  const filter = { category: 2 ** 31, mask: 2 ** 31 };
  const level = runInPlanck(
    {
      bodies: [
        { type: "static", shapes: [{ type: "polygon", points: frame, filter }] },
        { name: "pill", mass: 7, shapes: [{ type: "capsule", radius: 0.25, length: 1, filter }] },
        { name: "ghost", shapes: [{ type: "circle", radius: 0.25 }] },
      ],
    },
    120,
  );
  near(level.body("pill").getPosition().y, -1.75, 0.03);
  assert.equal(level.body("pill").getMass(), 7);
  assert.ok(level.body("ghost").getPosition().y < -10);
});

test("the pinball table brings its names, custom properties and images", () => {
  const scene = readScene("resources/examples/18-pinball.topple.json");
  const level = runInPlanck(scene, 0);
  assert.deepEqual(level.body("target").getUserData().custom, { points: 100 });
  assert.equal(level.joint("left flipper").getUserData().custom.forwardKey, "Left Shift");
  assert.equal(level.images[0].body, null);
  const image = level.images.find(({ name }) => name === "ball");
  assert.equal(image.body, level.body("ball"));
  assert.equal(image.url, `data:image/png;base64,${scene.pictures[scene.bodies.at(-1).images[0].picture]}`);
  assert.throws(() => load(planck, scene), /--to planck/);
});

test("every example loads and runs", () => {
  for (const name of readdirSync(fromRoot("resources/examples"))) {
    const scene = readScene(`resources/examples/${name}`);
    const { bodies, joints } = runInPlanck(scene, 20);
    assert.deepEqual([bodies.size, joints.size], [scene.bodies.length, scene.joints?.length ?? 0], name);
    for (const body of bodies.values()) assert.ok(Number.isFinite(body.getPosition().x + body.getAngle()), name);
  }
});

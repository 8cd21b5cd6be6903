// Times auto's steps beside Rapier's, and fails if a target is missed. The arguments name the scenes to run.
import { readFileSync } from "node:fs";
import RAPIER from "@dimforge/rapier2d-simd-compat";
import { sceneFile, topple } from "../support/processes.js";
import { report } from "./report.js";
import { trials } from "./solver_scenes.js";

const ROUNDS = 3;
const TWO_CORE_GAIN = 1.5;

/** User and system time of the children that have ended, from Linux's /proc. */
function childMilliseconds() {
  const fields = readFileSync("/proc/self/stat", "utf8").split(") ")[1].split(" ");
  return (Number(fields[13]) + Number(fields[14])) * 10;
}

/** Milliseconds a step, without the time that starting, reading and reporting take, and the poses at the end. */
function runTopple(file, steps, threads) {
  process.env.TOPPLE_THREADS = String(threads);
  const [idle, busy] = [0, steps].map((count) => {
    const [cpu, wall] = [childMilliseconds(), performance.now()];
    const output = topple("run", file, "--steps", String(count));
    return { cpu: childMilliseconds() - cpu, wall: performance.now() - wall, output };
  });
  return {
    cpu: (busy.cpu - idle.cpu) / steps,
    wall: (busy.wall - idle.wall) / steps,
    poses: new Map(JSON.parse(busy.output).bodies.map((body) => [body.id, body])),
  };
}

const vector = ([x, y] = [0, 0]) => ({ x, y });

function runRapier(scene, steps) {
  const { ColliderDesc, JointData, RigidBodyDesc, World } = RAPIER;
  const world = new World({ x: 0, y: -10 });
  const kinds = { dynamic: "dynamic", static: "fixed", kinematic: "kinematicVelocityBased" };
  const bodies = new Map();
  for (const { id, type = "dynamic", position = [0, 0], angularVelocity = 0, shapes } of scene.bodies) {
    const description = RigidBodyDesc[kinds[type]]().setTranslation(...position).setAngvel(angularVelocity);
    bodies.set(id, world.createRigidBody(description.setCanSleep(scene.world.allowSleep)));
    for (const { radius, width, height, center = [0, 0], friction, filter } of shapes) {
      const collider = radius ? ColliderDesc.ball(radius) : ColliderDesc.cuboid(width / 2, height / 2);
      if (filter) collider.setCollisionGroups((filter.category << 16) | filter.mask);
      world.createCollider(collider.setTranslation(...center).setFriction(friction), bodies.get(id));
    }
  }
  for (const { bodyA, bodyB, anchorA, anchorB } of scene.joints) {
    const pin = JointData.revolute(vector(anchorA), vector(anchorB));
    world.createImpulseJoint(pin, bodies.get(bodyA), bodies.get(bodyB), true).setContactsEnabled(false);
  }
  const began = process.cpuUsage();
  for (let step = 0; step < steps; ++step) world.step();
  const { user, system } = process.cpuUsage(began);
  const poseOf = (body) => ({ position: [body.translation().x, body.translation().y], angle: body.rotation() });
  const poses = new Map([...bodies].map(([id, body]) => [id, poseOf(body)]));
  world.free();
  return { cpu: (user + system) / 1000 / steps, poses };
}

function measure(name) {
  const { scene, steps, target, usesTwoCores, error } = trials[name]();
  const file = sceneFile(scene);
  runRapier(scene, steps / 4); // Node optimises WebAssembly once it has run for a while.
  const rounds = Array.from({ length: ROUNDS }, () => ({
    rapier: runRapier(scene, steps),
    one: runTopple(file, steps, 1),
    two: usesTwoCores && runTopple(file, steps, 2),
  }));
  const least = (run, clock) => Math.min(...rounds.map((round) => round[run][clock]));

  report(`${name}, Rapier: CPU a step`, `${least("rapier", "cpu").toFixed(2)} ms`);
  report(`${name}, Topple: CPU a step`, `${least("one", "cpu").toFixed(2)} ms`);
  const ratio = least("one", "cpu") / least("rapier", "cpu");
  report(`${name}: Topple's CPU over Rapier's`, ratio.toFixed(2), `at most ${target}`, ratio <= target);
  if (usesTwoCores) {
    const gain = least("one", "wall") / least("two", "wall");
    report(`${name}: speed on two cores over one`, gain.toFixed(2), `at least ${TWO_CORE_GAIN}`, gain >= TWO_CORE_GAIN);
  }
  if (error) {
    for (const [engine, { poses }] of [["Rapier", rounds[0].rapier], ["Topple", rounds[0].one]]) {
      report(`${name}, ${engine}: ${error.name}`, `${(error.of(poses) * 1000).toFixed(2)} mm`);
    }
  }
}

const names = process.argv.length > 2 ? process.argv.slice(2) : Object.keys(trials);
const unknown = names.find((name) => !Object.hasOwn(trials, name));
if (unknown) {
  console.error(`There is no scene "${unknown}". The scenes are ${Object.keys(trials).join(", ")}.`);
  process.exit(2);
}
await RAPIER.init();
names.forEach(measure);

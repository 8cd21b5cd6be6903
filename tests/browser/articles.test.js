// Common Matter.js code knows nothing of Topple: it builds rectangles and circles from a bare array, and sets each
// body's pose straight from a row of the stream.
import assert from "node:assert/strict";
import { readdirSync } from "node:fs";
import { test } from "node:test";
import { WebSocket } from "ws";
import { follow } from "../../resources/viewer/matter_loader.js";
import { Matter, near, runInMatter } from "./support/matter.js";
import { fromRoot, readScene, reportOf, sceneAfter, sceneFile, serveFor, streamUrl } from "./support/processes.js";

const { Bodies, Body, Vector } = Matter;

function buildBare(array) {
  const builders = {
    rectangle: ({ x, y, width, height, isStatic }) => Bodies.rectangle(x, y, width, height, { isStatic }),
    circle: ({ x, y, radius, isStatic }) => Bodies.circle(x, y, radius, { isStatic }),
  };
  return new Map(
    array.map((saved) => {
      const body = builders[saved.type](saved);
      Body.setAngle(body, saved.angle);
      return [saved.id, body];
    }),
  );
}

function applyAsTheyAre(bodies, message) {
  const values = new Float32Array(message);
  for (let i = 0; i < values.length; i += 7) {
    const [id, x, y, angle] = values.subarray(i, i + 4);
    if (!bodies.has(id)) continue;
    Body.setPosition(bodies.get(id), { x, y });
    Body.setAngle(bodies.get(id), angle);
  }
}

const download = async (server, format) => (await fetch(new URL(`scene.json?format=${format}`, server.url))).json();

async function firstMessage(server, query) {
  const socket = new WebSocket(streamUrl(server.url, query));
  socket.binaryType = "arraybuffer";
  const { data } = await new Promise((resolve) => (socket.onmessage = resolve));
  socket.terminate();
  return data;
}

/** Every corner, as a wrong angle or centre shows there. */
function assertSamePlaces(actual, expected) {
  assert.ok(expected.size > 0);
  for (const [id, { parts }] of expected) {
    parts.slice(parts.length > 1 ? 1 : 0).forEach(({ vertices }, i) => {
      const own = actual.get(id).parts[parts.length > 1 ? i + 1 : 0].vertices;
      for (const vertex of vertices)
        near(Math.min(...own.map((other) => Vector.magnitude(Vector.sub(vertex, other)))), 0, 0.1, `a corner of body ${id}`);
    });
  }
}

/** Builds the scene at its start, follows to a later step, and compares with what is built at that step. */
async function assertFollows(t, scene, query) {
  const [start, later] = await Promise.all([scene, sceneAfter(scene, 90)].map((each) => serveFor(t, each, "--paused")));
  const rows = await firstMessage(later, query);
  for (const [format, build] of [["matter-array", buildBare], ["matter", (state) => runInMatter(state).bodies]]) {
    const [bodies, expected] = [build(await download(start, format)), build(await download(later, format))];
    applyAsTheyAre(bodies, rows);
    // The pieces of a kinematic body have no rows, which the export reports.
    const isStreamed = (id) => scene.bodies.some((body, i) => (body.id ?? i + 1) === id);
    const hasPieces = scene.bodies.some(({ type, shapes }) => type === "kinematic" && shapes.length > 1);
    const spawns = scene.emitters || scene.bodies.some(({ shatterImpulse }) => shatterImpulse);
    const isBornLater = (id) => spawns && !bodies.has(id) && !isStreamed(id);
    assertSamePlaces(bodies, new Map([...expected].filter(([id]) => (!hasPieces || isStreamed(id)) && !isBornLater(id))));
  }
  return start;
}

for (const name of readdirSync(fromRoot("resources/examples"))) {
  test(`Matter.js builds ${name} and follows it at the plain address`, async (t) => {
    const server = await assertFollows(t, readScene(`resources/examples/${name}`), "");
    assert.equal(server.errors(), "");
  });
}

for (const name of readdirSync(fromRoot("tests/fixtures/released/scenes"))) {
  test(`Matter.js follows the released ${name}`, (t) =>
    assertFollows(t, readScene(`tests/fixtures/released/scenes/${name}`), ""));
}

test("rows place centres in Matter.js units and origins in SI, unless the address says otherwise", async (t) => {
  const server = await serveFor(t, readScene("tests/fixtures/cases/offset-ground.topple.json"), "--paused");
  for (const [query, y] of [["", 50], ["place=centre", 50], ["place=origin", 0], ["units=si", 0], ["units=si&place=centre", -0.5]])
    assert.deepEqual([...new Float32Array(await firstMessage(server, query)).subarray(1, 3)], [0, y], query);
  assert.equal(server.errors(), "");
});

test("the loader follows bodies that are off centre, in both plain formats", async (t) => {
  const scene = readScene("tests/fixtures/released/scenes/02-car.topple.json");
  const [start, later] = await Promise.all([scene, sceneAfter(scene, 90)].map((each) => serveFor(t, each, "--paused")));
  const expected = runInMatter(await download(later, "matter")).bodies;
  for (const format of ["float32", "json"]) {
    const { bodies } = runInMatter(await download(start, "matter"));
    follow(Matter, bodies, await firstMessage(later, `format=${format}`));
    if (format === "float32") assertSamePlaces(bodies, expected);
    else near(bodies.get(2).position.y, expected.get(2).position.y, 0.1);
  }
});

for (const name of readdirSync(fromRoot("tests/fixtures/released/scenes"))) {
  test(`what Matter.js holds of ${name} applies back without moving anything`, async (t) => {
    const scene = sceneAfter(readScene(`tests/fixtures/released/scenes/${name}`), 30);
    const state = await download(await serveFor(t, scene, "--paused"), "matter");
    const rows = [...runInMatter(state).bodies].map(([id, { position, angle, velocity, angularVelocity }]) =>
      [id, position.x, position.y, angle, velocity.x, velocity.y, angularVelocity]);
    const expected = reportOf(scene, 0).bodies;
    for (const options of [[sceneFile(state, true)], [sceneFile(rows, true)]]) {
      reportOf(scene, 0, "--apply", ...options).bodies.forEach(({ id, position, angle }, i) => {
        near(Math.hypot(position[0] - expected[i].position[0], position[1] - expected[i].position[1]), 0, 0.001, `body ${id}`);
        near(angle, expected[i].angle, 0.001, `the angle of body ${id}`);
      });
    }
  });
}

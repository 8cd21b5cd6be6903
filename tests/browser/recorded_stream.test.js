// A stream that an earlier release sent holds the documented protocol. It is never recorded anew: the decoder must go on
// reading it, and the other tests hold the encoder to that decoder.
import assert from "node:assert/strict";
import { test } from "node:test";
import { Decoder } from "../../resources/viewer/decoder.js";
import { readScene } from "./support/processes.js";

test("the decoder reads a recorded stream of the version 2 sample", () => {
  const { messages, ...truth } = readScene("tests/fixtures/released/stream.json");
  const decoder = new Decoder();
  const states = messages.map((message) => decoder.push(Buffer.from(message, "base64")));
  assert.ok(states.every(Boolean));

  const { step, info, bodies, joints, poses, looks, appearances, samples, trails, controls, values } = states.at(-1);
  assert.deepEqual([step, info.title, joints.map(({ id }) => id)], [truth.step, "Every kind", truth.joints]);
  assert.deepEqual(bodies.map(({ id, name }) => [id, name]), truth.bodies.map(({ id, name }) => [id, name]));
  truth.bodies.forEach(({ position: [x, y], angle }, i) => {
    assert.ok(Math.hypot(poses[3 * i] - x, poses[3 * i + 1] - y) <= 0.0025, `position of body ${i}`);
    assert.ok(Math.abs(poses[3 * i + 2] - angle) <= (2 * Math.PI) / bodies[i].angleSteps, `angle of body ${i}`);
  });
  assert.deepEqual(bodies[0].shapes[0].points, [[-12, -0.5], [12, -0.5], [12, 0.5], [-12, 0.5]]);
  for (const part of [looks, [...appearances], samples, trails, controls, values]) assert.ok(part.length > 0);
});

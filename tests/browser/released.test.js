// The decoder as it was released must go on reading the live stream.
import assert from "node:assert/strict";
import { readdirSync, readFileSync } from "node:fs";
import { test } from "node:test";
import { WebSocket } from "ws";
import { Decoder } from "../fixtures/released/decoder/decoder.js";
import { fromRoot, reportOf, serveFor, streamUrl, until } from "./support/processes.js";

for (const folder of ["tests/fixtures/released/scenes", "resources/examples"]) {
  for (const name of readdirSync(fromRoot(folder))) {
    test(`the released decoder follows ${folder}/${name}`, async (t) => {
      const scene = JSON.parse(readFileSync(fromRoot(`${folder}/${name}`)));
      const { url } = await serveFor(t, scene);
      const decoder = new Decoder();
      const states = [];
      const socket = new WebSocket(streamUrl(url, "format=compact"));
      socket.on("message", (data) => states.push(decoder.push(data)));
      await until(() => states.length > 15);
      socket.close();

      assert.ok(states.every(Boolean));
      const { step, bodies, joints, poses, info } = states.at(-1);
      const truth = reportOf(scene, step);
      assert.equal(info.title, scene.view.title);
      const shows = (kind, id) => !scene[kind].some((item) => item.id === id && item.hidden);
      assert.deepEqual(joints.map(({ id }) => id), truth.joints.map(({ id }) => id).filter((id) => shows("joints", id)));
      assert.deepEqual(bodies.map(({ id, name }) => [id, name]), truth.bodies.map(({ id, name }) => [id, shows("bodies", id) ? name : ""]));
      truth.bodies.forEach(({ position: [x, y], angle }, i) => {
        assert.ok(Math.hypot(poses[3 * i] - x, poses[3 * i + 1] - y) <= 0.0025, `position of body ${i}`);
        assert.ok(Math.abs(poses[3 * i + 2] - angle) <= 0.05, `angle of body ${i}`);
      });
    });
  }
}

import assert from "node:assert/strict";
import { test } from "node:test";
import { WebSocket } from "ws";
import { Decoder } from "../../resources/viewer/decoder.js";
import { serve, serveFor, streamUrl, until } from "./support/processes.js";
import { spinners } from "./support/scenes.js";

for (const [options, message] of [
  [["--host", "example"], /--host needs an IP address/],
  [["--rate", "0"], /--rate/],
  [["--token", ""], /--token must not be empty/],
  [["--allow-origin", "no origin"], /is not an origin/],
  [["--publish", "http://127.0.0.1/publish"], /--publish/],
]) {
  test(`serve refuses ${options.join(" ")}`, async () => {
    await assert.rejects(serve(spinners(1), ...options), (error) => /status 2/.test(error) && message.test(error));
  });
}

test("serve names a port that is in use", async (t) => {
  const { url } = await serveFor(t, spinners(1));
  await assert.rejects(serve(spinners(1), "--port", url.port), /status 2.*Port \d+ is in use/);
});

test("--rate sends fewer frames, of the same run", async (t) => {
  const { url } = await serveFor(t, spinners(1), "--rate", "10");
  const decoder = new Decoder();
  const states = [];
  const socket = new WebSocket(streamUrl(url, "format=compact")).on("message", (data) => states.push(decoder.push(data)));
  await until(() => states.length > 10);
  socket.close();
  assert.ok(states[10].clock - states[0].clock >= 900);
  for (const { step, poses } of states) assert.ok(Math.abs(poses[2] - step / 60) < 0.007);
});

test("serve goes on after a body falls off the world", async (t) => {
  const comet = { name: "comet", position: [999990, 0], linearVelocity: [60, 0], shapes: [{ type: "circle", radius: 1 }] };
  const server = await serveFor(t, { bodies: [...spinners(1).bodies, comet] });
  const decoder = new Decoder();
  let state;
  const socket = new WebSocket(streamUrl(server.url, "format=compact")).on("message", (data) => (state = decoder.push(data)));
  await until(() => state?.step > 40);
  socket.close();
  assert.equal(state.bodies.length, 1);
  assert.equal(server.errors().match(/"comet" passed the edge of the world/g).length, 1);
});

import assert from "node:assert/strict";
import { once } from "node:events";
import { test } from "node:test";
import { WebSocket } from "ws";
import { Decoder } from "../../resources/viewer/decoder.js";
import { colorAt, openPage, openViewer, shownPoses, waitForPhase } from "./support/browser.js";
import { serveFor, startRelay, streamUrl, until } from "./support/processes.js";
import { yard } from "./support/scenes.js";

async function relayFor(t, port) {
  const relay = await startRelay(port);
  t.after(() => relay.stop());
  return relay;
}

test("nginx serves the viewer to early and late joiners, and the publisher outlives its restart", async (t) => {
  const relay = await relayFor(t);
  const early = await openPage(t, relay.url);
  await serveFor(t, yard(), "--publish", relay.publishUrl, "--allow-grabs");
  // By then the first keyframe has left the relay's buffer.
  await early.waitForFunction(() => window.viewer.shown?.sequence > 200);

  const late = await openViewer(t, relay.url);
  await late.waitForFunction(() => window.viewer.shown.sequence > 200);
  assert.deepEqual(await colorAt(late, [-3, 0.5]), [255, 0, 0, 255]);
  assert.equal(await late.evaluate(() => window.viewer.shown.info.grabsAllowed), false);
  await early.close();

  await relay.stop();
  await waitForPhase(late, "lost");
  const { step } = await shownPoses(late);
  await relayFor(t, relay.url.port);
  await late.waitForFunction((step) => window.viewer.shown.step > step + 30, step);
  await waitForPhase(late, "live");
});

test("each token is a room of its own, which shows a paused scene too", async (t) => {
  const relay = await relayFor(t);
  for (const room of ["a", "b"]) await serveFor(t, yard(room), "--paused", "--publish", `${relay.publishUrl}&token=${room}`);
  for (const room of ["a", "b"]) {
    const socket = new WebSocket(streamUrl(relay.url, `format=compact&token=${room}`));
    const [data] = await once(socket, "message");
    socket.close();
    assert.equal(new Decoder().push(data).bodies[1].name, room);
  }
});

test("a wrong secret is refused, and not printed", async (t) => {
  const relay = await relayFor(t);
  const server = await serveFor(t, yard(), "--publish", `${relay.publishUrl}-wrong`);
  await until(() => server.errors().includes("refused the secret"));
  assert.doesNotMatch(server.errors() + relay.errors(), /test-secret/);
});

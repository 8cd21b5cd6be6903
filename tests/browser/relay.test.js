import assert from "node:assert/strict";
import { once } from "node:events";
import { test } from "node:test";
import { WebSocket } from "ws";
import { Decoder } from "../../resources/viewer/decoder.js";
import { colorAt, openPage, openViewer, RED, shownPoses, waitForPhase, waitSteps } from "./support/browser.js";
import { relayLinkOf, serveFor, startRelay, streamUrl, until } from "./support/processes.js";
import { yard } from "./support/scenes.js";

async function relayFor(t, port) {
  const relay = await startRelay(port);
  t.after(() => relay.stop());
  return { ...relay, room: new URL("?token=room", relay.url) };
}

const publishInRoom = (t, scene, relay, ...options) => serveFor(t, scene, "--publish", relay.publishUrl, "--token", "room", ...options);

test("there is no room without a token, and Topple makes one", async (t) => {
  const relay = await relayFor(t);
  const links = [];
  for (const end of ["", "&token="]) links.push(await relayLinkOf(await serveFor(t, yard(), "--paused", "--publish", relay.publishUrl + end)));
  assert.notEqual(links[0].search, links[1].search);
  for (const link of links) {
    assert.match(link.search, /^\?token=[0-9a-f]{24}$/);
    await waitForPhase(await openPage(t, link), "paused");
  }
  for (const address of [streamUrl(relay.url, "format=compact"), relay.publishUrl])
    assert.match((await once(new WebSocket(address), "error"))[0].message, /403/);
  for (const path of ["/", "/picture?key=a"]) assert.equal((await fetch(new URL(path, relay.url))).status, 403);
});

test("nginx serves the viewer to early and late joiners, and the publisher outlives its restart", async (t) => {
  const relay = await relayFor(t);
  const early = await openPage(t, relay.room);
  await publishInRoom(t, yard(), relay, "--allow-grabs");
  // By then the first keyframe has left the relay's buffer.
  await early.waitForFunction(() => window.viewer.shown?.sequence > 200);

  const late = await openViewer(t, relay.room);
  await late.waitForFunction(() => window.viewer.shown.sequence > 200);
  assert.deepEqual(await colorAt(late, [-3, 0.5]), RED);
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

test("a keyframe of more than 512 KiB arrives whole", async (t) => {
  const relay = await relayFor(t);
  const bodies = Array.from({ length: 8000 }, (_, i) => ({
    name: `box ${i} of a wall, with a name long enough to count`,
    type: "static",
    position: [i % 100, Math.floor(i / 100)],
    shapes: [{ type: "box", width: 0.5 + i / 20000, height: 0.5 }],
  }));
  await publishInRoom(t, { bodies }, relay);
  const page = await openViewer(t, relay.room);
  assert.equal(await page.evaluate(() => window.viewer.shown.bodies.length), 8000);
  const socket = new WebSocket(streamUrl(relay.room, "format=compact"));
  assert.ok((await once(socket, "message"))[0].length > 512 * 1024);
  socket.close();
});

for (const token of ["class:7b", "room 1", "a+b", "Łódź", "miss o'hara", "50%25/x~"]) {
  test(`the printed link works for the token ${token}`, async (t) => {
    const relay = await relayFor(t);
    for (const options of [[`${relay.publishUrl}&token=${token}`], [relay.publishUrl, "--token", `${token}2`]])
      await waitForPhase(await openPage(t, await relayLinkOf(await serveFor(t, yard(), "--publish", ...options))), "live");
  });
}

test("a publisher that has died never shows as live", async (t) => {
  const relay = await relayFor(t);
  const server = await publishInRoom(t, yard(), relay);
  const early = await openPage(t, relay.room);
  await waitForPhase(early, "live");
  await server.stop("SIGKILL");

  const late = await openPage(t, "about:blank");
  await late.addInitScript(() => {
    window.phases = new Set();
    new MutationObserver(() => window.phases.add(document.body.dataset.phase)).observe(document, {
      subtree: true,
      attributeFilter: ["data-phase"],
    });
  });
  await late.goto(String(relay.room));
  for (const page of [late, early]) await waitForPhase(page, "silent");
  assert.deepEqual(await late.evaluate(() => [...window.phases]), ["silent"]);
  assert.equal((await shownPoses(late)).step, (await shownPoses(early)).step);

  await publishInRoom(t, yard(), relay);
  await waitForPhase(late, "live");
});

test("a link to a room without a presenter says so, until one comes", async (t) => {
  const relay = await relayFor(t);
  const page = await openPage(t, relay.room);
  await waitForPhase(page, "vacant");
  assert.match(await page.textContent("#notice"), /Check the link/);
  await publishInRoom(t, yard(), relay);
  await waitForPhase(page, "live");
});

test("the relay has a readable page for an unknown address", async (t) => {
  const page = await openPage(t, new URL("room/7", (await relayFor(t)).url));
  assert.match(await page.innerText("body"), /Nothing here.*ask the presenter/s);
});

test("a second publisher in a room is refused, and gets it when the first has left", async (t) => {
  const relay = await relayFor(t);
  const first = await publishInRoom(t, yard("first"), relay);
  const page = await openViewer(t, relay.room);
  const second = await publishInRoom(t, yard("second"), relay);
  await until(() => second.errors().includes("Somebody else is presenting"));
  await waitSteps(page, 30);
  assert.equal(await page.evaluate(() => window.viewer.shown.bodies[1].name), "first");
  const resumed = new WebSocket(`${relay.publishUrl}&token=room&resume=1`);
  await once(resumed, "open");
  resumed.close();
  await first.stop();
  await page.waitForFunction(() => window.viewer.shown.bodies[1].name === "second");
});

test("a phone whose network falls behind says how late it is, and then catches up", async (t) => {
  const relay = await relayFor(t);
  await publishInRoom(t, yard(), relay);
  // The first connection delivers its messages at a fifth of their rate. Later ones are sound.
  const page = await openPage(t, "about:blank");
  let connections = 0;
  await page.routeWebSocket(/format=compact/, (socket) => {
    const server = socket.connectToServer();
    if (connections++ > 0) return;
    const queue = [];
    server.onMessage((message) => queue.push(message));
    const drip = setInterval(() => queue.length > 0 && socket.send(queue.shift()), 150);
    t.after(() => clearInterval(drip));
  });
  await page.goto(String(relay.room));
  await waitForPhase(page, "late");
  assert.match(await page.textContent("#status"), /^\d+ s late$/);
  await waitForPhase(page, "live");
  assert.equal(connections, 2);
});

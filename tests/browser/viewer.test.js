import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { colorAt, openViewer, pagePoint, shownPoses, waitForPhase } from "./support/browser.js";
import { program, sceneFile, serveFor, until } from "./support/processes.js";
import { yard } from "./support/scenes.js";

const RED = [255, 0, 0, 255];
const PHONE = { viewport: { width: 375, height: 667 }, deviceScaleFactor: 2, isMobile: true, hasTouch: true };

async function sceneOn(server) {
  return (await fetch(new URL("scene.json", server.url))).json();
}

async function dragCrateUp(page) {
  await page.mouse.move(...(await pagePoint(page, [-3, 0.5])));
  await page.mouse.down();
  await page.mouse.move(...(await pagePoint(page, [-3, 3])), { steps: 5 });
}

test("the viewer draws bodies where the simulation has them", async (t) => {
  const saved = sceneFile({});
  const report = JSON.parse(execFileSync(program, ["run", sceneFile(yard()), "--steps", "40", "--save", saved]));
  const server = await serveFor(t, JSON.parse(readFileSync(saved)), "--paused");
  const page = await openViewer(t, server.url);

  const { step, poses } = await shownPoses(page);
  assert.equal(step, 40);
  for (const { id, position, angle } of report.bodies) {
    assert.ok(Math.hypot(poses[id][0] - position[0], poses[id][1] - position[1]) < 0.0025, `position of body ${id}`);
    assert.ok(Math.abs(poses[id][2] - angle) < 0.01, `angle of body ${id}`);
  }
  const [x, y] = report.bodies[2].position;
  assert.deepEqual(await colorAt(page, [x + 0.25, y + 0.1]), [0, 0, 255, 255]);
  assert.deepEqual(await colorAt(page, [-3, 0.5]), RED);
  assert.equal(await page.textContent("#status"), "Paused");
  assert.equal(await page.textContent("#step"), "step 40");
});

test("a late joiner with a token gets the picture and the plot so far", async (t) => {
  const server = await serveFor(t, yard(), "--token", "class 7b");
  const early = await openViewer(t, server.url);
  await early.waitForFunction(() => window.viewer.shown.step > 60);
  const late = await openViewer(t, server.url);
  await waitForPhase(late, "live");
  assert.ok((await shownPoses(late)).step > 60);
  assert.deepEqual(await colorAt(late, [-3, 0.5]), RED);
  assert.ok(await late.evaluate(() => window.viewer.shown.samples.length > 30));
  assert.match(await late.textContent("#legend"), /bob.*\d m/);
});

test("the viewer says that the connection is lost, and comes back with the server", async (t) => {
  const first = await serveFor(t, yard());
  const page = await openViewer(t, first.url);
  assert.equal(await first.stop("SIGINT"), 0);
  await waitForPhase(page, "lost");
  assert.equal(await page.textContent("#status"), "Connection lost");

  await serveFor(t, { ...yard(), bodies: yard().bodies.slice(0, 3) }, "--port", first.url.port, "--paused");
  await waitForPhase(page, "paused");
  assert.deepEqual(Object.keys((await shownPoses(page)).poses), ["1", "2", "3"]);
});

test("on a phone it fits, a tap names a body as text, and a pinch roams", async (t) => {
  const name = '<img src="x" onerror="alert(1)">';
  const page = await openViewer(t, (await serveFor(t, yard(name), "--paused")).url, PHONE);
  await page.touchscreen.tap(...(await pagePoint(page, [-3, 0.5])));
  await page.waitForSelector("#card:not([hidden])");
  assert.equal(await page.textContent("#name"), name);
  await until(async () => /x-3\.00 m.*Speed0\.000 m\/s.*Mass1\.00 kg/.test(await page.textContent("#values")));
  for (const selector of ["header", "#status", "#card", "#follow", "#plot", "#scene"]) {
    const { x, y, width, height } = await page.locator(selector).boundingBox();
    assert.ok(x >= 0 && y >= 0 && x + width <= 375.5 && y + height <= 667.5, `${selector} is on the screen`);
  }

  const scale = () => page.evaluate(() => window.viewer.camera.scale);
  const fitted = await scale();
  const touch = await page.context().newCDPSession(page);
  const fingers = (type, ...xs) =>
    touch.send("Input.dispatchTouchEvent", { type, touchPoints: xs.map((x, id) => ({ x, y: 150, id })) });
  await fingers("touchStart", 140, 240);
  await fingers("touchMove", 90, 290);
  await fingers("touchEnd");
  await until(async () => Math.abs((await scale()) / fitted - 2) < 0.01);
  await page.waitForSelector('#follow[aria-pressed="false"]');
  await page.tap("#follow");
  await until(async () => (await scale()) === fitted);
});

test("with --allow-grabs a viewer lifts a body, which falls when the page closes", async (t) => {
  const server = await serveFor(t, yard(), "--allow-grabs");
  const page = await openViewer(t, server.url);
  await waitForPhase(page, "live");
  await dragCrateUp(page);
  await until(async () => (await sceneOn(server)).bodies[1].position[1] > 2.5);
  await page.waitForFunction(() => window.viewer.shown.hands.length === 1);
  await page.close();
  await until(async () => (await sceneOn(server)).bodies[1].position[1] < 1);
});

test("without it a drag only pans, and the server refuses a forged grab", async (t) => {
  const server = await serveFor(t, yard());
  const page = await openViewer(t, server.url);
  await waitForPhase(page, "live");
  await dragCrateUp(page);
  assert.equal(await page.evaluate(() => window.viewer.following), false);

  const forgedAt = await page.evaluate(async () => {
    const socket = new WebSocket(`ws://${location.host}/?format=compact`);
    await new Promise((resolve) => (socket.onopen = resolve));
    socket.send(JSON.stringify({ type: "grab", body: 2, anchor: [0, 0] }));
    socket.send(JSON.stringify({ type: "drag", target: [-3, 3] }));
    socket.send(JSON.stringify({ type: "inspect", body: 2 }));
    return new Promise((resolve) => {
      socket.onmessage = ({ data }) => typeof data === "string" && resolve(JSON.parse(data).step);
    });
  });
  await page.waitForFunction((step) => window.viewer.shown.step > step + 30, forgedAt);
  assert.ok((await sceneOn(server)).bodies[1].position[1] < 0.6);
});

import assert from "node:assert/strict";
import { test } from "node:test";
import { cameraOf, colorAt, fingersOn, openViewer, pagePoint, PHONE, RED, shownPoses, waitForPhase, waitSteps } from "./support/browser.js";
import { readScene, reportOf, sceneAfter, serveFor, until } from "./support/processes.js";
import { yard } from "./support/scenes.js";

async function sceneOn(server) {
  return (await fetch(new URL("scene.json", server.url))).json();
}

async function dragCrateUp(page) {
  await page.mouse.move(...(await pagePoint(page, [-3, 0.5])));
  await page.mouse.down();
  await page.mouse.move(...(await pagePoint(page, [-3, 3])), { steps: 5 });
}

test("the viewer draws bodies where the simulation has them", async (t) => {
  const report = reportOf(yard(), 40);
  const server = await serveFor(t, sceneAfter(yard(), 40), "--paused");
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

test("emitted bodies, a lit sensor and shown values arrive, the values as text", async (t) => {
  const design = {
    format: "topple",
    version: 2,
    bodies: [
      { id: 1, type: "static", shapes: [{ type: "box", width: 4, height: 40, sensor: true }] },
      { id: 2, enabled: false, color: "#ff0000", shapes: [{ type: "circle", radius: 0.3 }] },
    ],
    emitters: [{ template: 2, position: [0, 5], rate: 2 }],
    scripts: [{ source: "function onStep() show('<i>balls', #bodies() - 1) end" }],
  };
  const page = await openViewer(t, (await serveFor(t, sceneAfter(design, 70), "--paused")).url, PHONE);
  const { poses } = await shownPoses(page);
  const copies = reportOf(design, 70).bodies.slice(2);
  assert.equal(copies.length, 3);
  for (const { id, position } of copies) assert.ok(Math.abs(poses[id][1] - position[1]) < 0.0025);
  assert.equal(await page.textContent("#shown"), "<i>balls3");
  assert.equal(await page.evaluate(() => window.viewer.shown.marks.length), 1);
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
  assert.match(await late.textContent("#plot"), /bob.*\d m/);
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

test("on a phone it fits, a tap names a body as text, and a pinch zooms", async (t) => {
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

  const scale = async () => (await cameraOf(page)).scale;
  const fitted = await scale();
  const fingers = await fingersOn(page);
  await fingers("touchStart", [140, 300], [240, 300]);
  await fingers("touchMove", [90, 300], [290, 300]);
  await fingers("touchEnd");
  await until(async () => Math.abs((await scale()) / fitted - 2) < 0.01);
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
  assert.equal(await page.evaluate(() => window.viewer.framing.following), false);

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

test("a tap selects without grabbing, and a long press grabs", async (t) => {
  const page = await openViewer(t, (await serveFor(t, yard(), "--allow-grabs")).url, PHONE);
  await waitForPhase(page, "live");
  await page.evaluate(() => {
    const { send } = WebSocket.prototype;
    window.sent = [];
    WebSocket.prototype.send = function (text) {
      window.sent.push(JSON.parse(text).type);
      send.call(this, text);
    };
  });
  const crate = await pagePoint(page, [-3, 0.5]);
  await page.touchscreen.tap(...crate);
  await page.waitForSelector("#card:not([hidden])");
  await waitSteps(page, 40);
  assert.deepEqual(await page.evaluate(() => [...new Set(window.sent)]), ["inspect"]);

  await (await fingersOn(page))("touchStart", await pagePoint(page, [-3, 0.5]));
  await page.waitForFunction(() => window.viewer.shown.hands.length === 1);
});

test("a tap selects the body that was there at the press", async (t) => {
  const wheel = { name: "racer", type: "kinematic", linearVelocity: [3, 0], shapes: [{ type: "box", width: 3, height: 1 }] };
  const page = await openViewer(t, (await serveFor(t, { bodies: [wheel], view: { area: [[-5, -5], [60, 5]] } })).url);
  await page.mouse.move(...(await pagePoint(page, [(await shownPoses(page)).poses[1][0] + 1.5, 0])));
  await page.mouse.down();
  await waitSteps(page, 120);
  await page.mouse.up();
  await page.waitForSelector("#card:not([hidden])");
  assert.equal(await page.textContent("#name"), "racer");
});

test("holding the followed body lifts it only as far as the hand goes", async (t) => {
  const scene = { ...yard(), view: { follow: 2, area: [[-6, -5], [6, 5]] } };
  const page = await openViewer(t, (await serveFor(t, scene, "--allow-grabs")).url);
  await waitForPhase(page, "live");
  const [x, y] = await pagePoint(page, [-3, 2.5]);
  await page.mouse.move(...(await pagePoint(page, [-3, 0.5])));
  await page.mouse.down();
  for (let tremble = 0; tremble < 12; ++tremble) {
    await page.mouse.move(x + (tremble % 2), y);
    await waitSteps(page, 8);
  }
  assert.ok(Math.abs((await shownPoses(page)).poses[2][1] - 2.5) < 0.3);
});

test("another scene from another process is framed anew, with nothing selected", async (t) => {
  const first = await serveFor(t, yard(), "--paused");
  const page = await openViewer(t, first.url);
  await page.mouse.click(...(await pagePoint(page, [-3, 0.5])));
  await page.waitForSelector("#card:not([hidden])");
  await page.keyboard.press("ArrowLeft");
  await first.stop();
  await serveFor(t, readScene("tests/fixtures/cases/far-away.topple.json"), "--port", first.url.port);
  await waitForPhase(page, "live");
  await page.waitForFunction(() => window.viewer.shown.info.title === "Far away");
  assert.ok(Math.abs((await cameraOf(page)).center[0] - 100) < 0.1);
  assert.ok(await page.isHidden("#card"));
});

test("a body that fell off does not zoom a late joiner out", async (t) => {
  const scene = sceneAfter(readScene("tests/fixtures/cases/one-falls-off.topple.json"), 900);
  const page = await openViewer(t, (await serveFor(t, scene)).url, PHONE);
  const { center, scale } = await cameraOf(page);
  assert.ok((await shownPoses(page)).poses[3][1] < -500);
  assert.ok(Math.hypot(...center) < 1 && scale > 35, `${center}, ${scale}`);
});

test("zooming goes on following, and the keys pan and zoom", async (t) => {
  const ship = { id: 1, type: "kinematic", linearVelocity: [2, 0], shapes: [{ type: "circle", radius: 1 }] };
  const page = await openViewer(t, (await serveFor(t, { bodies: [ship], view: { follow: 1, area: [[-8, -6], [8, 6]] } })).url);
  const { scale } = await cameraOf(page);
  await page.mouse.move(100, 100);
  await page.mouse.wheel(0, -200);
  await page.keyboard.press("+");
  await waitSteps(page, 90);
  const zoomed = await cameraOf(page);
  assert.ok(Math.abs(zoomed.scale / scale - Math.exp(0.3) * 1.25) < 0.01);
  assert.ok(Math.abs(zoomed.center[0] - (await shownPoses(page)).poses[1][0]) < 1);

  await page.keyboard.press("ArrowUp");
  await page.keyboard.press("-");
  await page.waitForSelector('#follow[aria-pressed="false"]');
  const panned = await cameraOf(page);
  assert.ok(panned.center[1] > 0.5 && panned.scale < zoomed.scale);
});

test("a pause in the past reads as a pause", async (t) => {
  const page = await openViewer(t, (await serveFor(t, yard(), "--paused")).url);
  const labels = await page.evaluate(async () => {
    const { showStatus } = await import("./overlays.js");
    return [false, true].map((seeking) => {
      showStatus("open", { ...window.viewer.shown, inPast: true, seeking });
      return document.getElementById("status").textContent;
    });
  });
  assert.deepEqual(labels, ["Paused", "Rewinding"]);
});

test("plots have the editor's colours, a chart for each unit, scales and times", async (t) => {
  const plots = ["position.y", "angularVelocity", "position.x"].map((quantity) => ({ body: 3, quantity }));
  const page = await openViewer(t, (await serveFor(t, { ...yard(), view: { plots } })).url, PHONE);
  await page.evaluate(() => {
    const { fillText, stroke } = CanvasRenderingContext2D.prototype;
    const note = (context, value) => ((context.canvas.drawn ??= new Set()).add(value));
    Object.assign(CanvasRenderingContext2D.prototype, {
      fillText(text, ...place) { note(this, text); fillText.call(this, text, ...place); },
      stroke(...path) { note(this, this.strokeStyle); stroke.apply(this, path); },
    });
  });
  await waitSteps(page, 30);
  const charts = await page.$$eval("#plot canvas", (all) => all.map(({ drawn }) => [...drawn].join("|")));
  assert.equal(charts.length, 2);
  assert.match(charts[0], /2 s.*8 s.*\d m.*#0000ff\|#2fa36b/); // The bob's, and then another.
  assert.match(charts[1], /2 s.*8 s.*\d°\/s.*#0000ff/);
});

test("plots hold ten seconds at a step rate that is no multiple of theirs", async (t) => {
  const page = await openViewer(t, (await serveFor(t, { ...yard(), world: { stepsPerSecond: 50 } })).url);
  await page.waitForFunction(() => window.viewer.shown.step > 520);
  const { step, first } = await page.evaluate(() => ({ step: window.viewer.shown.step, first: window.viewer.shown.samples[0].step }));
  assert.ok(step - first >= 500);
});

for (const viewport of [{ width: 320, height: 568 }, { width: 667, height: 375 }, { width: 800, height: 600 }]) {
  test(`at ${viewport.width} by ${viewport.height}, long names are whole and no notice covers the card`, async (t) => {
    const name = "the crate that stands on the left of the yard";
    const server = await serveFor(t, { ...yard(name), view: { plots: [{ body: 2, quantity: "position.y" }] } }, "--paused");
    const page = await openViewer(t, server.url, { ...PHONE, viewport });
    await page.touchscreen.tap(...(await pagePoint(page, [-3, 0.5])));
    await page.waitForSelector("#card:not([hidden])");
    await server.stop();
    await waitForPhase(page, "lost");
    const isCut = ({ scrollWidth, clientWidth, scrollHeight, clientHeight }) =>
      scrollWidth > clientWidth || scrollHeight > clientHeight;
    for (const selector of ["#name", "#card", "#plot dt"]) assert.equal(await page.$eval(selector, isCut), false, selector);
    const [notice, card] = await Promise.all(["#notice", "#card"].map((selector) => page.locator(selector).boundingBox()));
    assert.ok(notice.y + notice.height <= card.y || notice.x + notice.width <= card.x);
  });
}

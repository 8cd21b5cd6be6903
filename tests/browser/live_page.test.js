import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { mkdirSync, readdirSync, readFileSync, statSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { setTimeout as sleep } from "node:timers/promises";
import { pathToFileURL } from "node:url";

import { colorAt, fingersOn, openPage, openViewer, pagePoint, PHONE, RED, shownPoses, waitForPhase } from "./support/browser.js";
import { near } from "./support/matter.js";
import { examplePath, fromRoot, hostFiles, livePage, newPath, program, relayLinkOf, sceneFile, serveFor, startRelay, topple } from "./support/processes.js";
import { tumbler, yard } from "./support/scenes.js";

const lesson = livePage(examplePath("20-projectile"));
const pageOf = (scene) => pathToFileURL(livePage(sceneFile({ version: 3, ...scene })));
const rangeOf = (speed, degrees) => (speed ** 2 * Math.sin((degrees * Math.PI) / 90)) / 9.81;
const reportOf = (page) => page.evaluate(() => window.run.call("report"));
const statusIs = (page, text) => page.waitForFunction((text) => document.getElementById("status").textContent === text, text);
const noticeHas = (page, text) => page.waitForFunction((text) => document.getElementById("notice").textContent.includes(text), text);

async function landsAt(page, x) {
  await page.waitForFunction((x) => window.run.atRest && Math.abs(window.viewer.shown.poses[3] - x) < 0.03, x);
}

async function download(page, entry) {
  await page.getByText("Save", { exact: true }).click();
  const [file] = await Promise.all([page.waitForEvent("download"), page.getByRole("button", { name: entry }).click()]);
  const path = newPath(`-${file.suggestedFilename()}`);
  await file.saveAs(path);
  return path;
}

test("the marble machine pours and shatters on a phone, with the desktop's bits, and rewinds to the whole glass", async (t) => {
  const example = examplePath("33-marble-machine");
  const page = await openViewer(t, String(pathToFileURL(livePage(example))), { ...PHONE, offline: true });
  const glasses = () => page.evaluate(() => window.viewer.shown.bodies.filter(({ name }) => name === "glass").length);
  await page.waitForFunction(() => window.viewer.shown.bodies.length > 20);
  await page.getByRole("button", { name: "Pause" }).tap();
  await statusIs(page, "Paused");
  assert.ok((await glasses()) > 8);
  const [red, , blue] = await colorAt(page, [-3, 0.3]);
  assert.ok(blue > red + 100);
  const { step, hash } = await reportOf(page);
  assert.equal(hash, JSON.parse(topple("run", example, "--steps", String(step))).hash);

  await page.fill("#scrub", "150");
  await page.waitForFunction(() => window.viewer.shown.step === 150);
  assert.equal(await glasses(), 1);
});

test("the homework: a pupil throws, rewinds, throws again and downloads the numbers, from a file on a phone", async (t) => {
  assert.ok(statSync(lesson).size <= 1 << 20);
  const page = await openViewer(t, `${pathToFileURL(lesson)}?speed=8&Angle=30&fbclid=IwAR2x&authuser=0`, { ...PHONE, offline: true });
  assert.equal(await page.evaluate(() => window.run.isInWorker), true);
  await landsAt(page, rangeOf(8, 30));
  assert.equal(await page.textContent("#notice"), "");

  await page.fill("#scrub", "24");
  await page.waitForFunction(() => window.viewer.shown.step === 24);
  near((await shownPoses(page)).poses[2][1], 4 * 0.4 - (9.81 * 0.4 ** 2) / 2, 0.002);

  // The slider runs from 5° to 90°.
  const angle = page.getByLabel("Angle");
  await angle.fill(String((Number(await angle.getAttribute("max")) * 55) / 85));
  await page.waitForFunction(() => window.viewer.shown.step === 0 && window.viewer.shown.controls[1].text === "60.0°");
  await page.getByLabel("Speed").fill("18");
  await page.getByRole("button", { name: "Play" }).tap();
  await landsAt(page, rangeOf(10, 60));
  near(await page.evaluate(() => window.viewer.shown.ghostPoses[3]), rangeOf(8, 30), 0.03);

  const csv = await download(page, "plots");
  assert.match(csv, /Projectile\.csv$/);
  const [headings, ...rows] = readFileSync(csv, "utf8").trim().split("\n").map((line) => line.split(/,(?! last)/));
  const at = (step, heading) => Number(rows[step][headings.findIndex((each) => heading.test(each))]);
  near(at(30, /^Position x of ball \(m\)/i), 5 * 0.5, 0.001);
  near(at(30, /^"Position x of ball, last run/i), 8 * Math.cos(Math.PI / 6) * 0.5, 0.001);

  await page.fill("#scrub", "40");
  await page.waitForFunction(() => window.viewer.shown.step === 40);
  const moment = await download(page, "moment");
  await page.fill("#scrub", "110");
  await page.waitForFunction(() => window.viewer.shown.step === 110);
  const resumed = spawnSync(program, ["run", moment, "--steps", "70"], { encoding: "utf8" });
  assert.equal(resumed.stderr, "");
  assert.deepEqual(JSON.parse(resumed.stdout), await reportOf(page));
  assert.deepEqual(await page.evaluate(() => performance.getEntriesByType("resource").filter(({ name }) => !name.startsWith("blob:"))), []);
});

test("a page rests with its scene and with its tab, and a grab wakes it", async (t) => {
  const scene = yard();
  const page = await openViewer(t, pageOf({ bodies: scene.bodies.slice(0, 2) }));
  await statusIs(page, "At rest");
  await sleep(300);
  await page.evaluate(() => {
    const [request, call] = [requestAnimationFrame, window.run.call];
    window.work = 0;
    window.requestAnimationFrame = (callback) => (++window.work, request(callback));
    window.run.call = (...values) => (++window.work, call(...values));
  });
  await sleep(400);
  assert.equal(await page.evaluate(() => window.work), 0);

  await page.mouse.move(...(await pagePoint(page, [-3, 0.5])));
  await page.mouse.down();
  await page.mouse.move(...(await pagePoint(page, [0, 1])), { steps: 4 });
  await page.waitForFunction(() => Math.abs(window.viewer.shown.poses[3]) < 0.2);

  // A hidden tab gets no frames, and the time that it was away is not made up.
  const steps = await page.evaluate(async () => {
    const [request, waiting] = [requestAnimationFrame, []];
    window.requestAnimationFrame = (callback) => waiting.push(callback);
    await new Promise((resolve) => setTimeout(resolve, 300));
    const before = (await window.run.call("report")).step;
    await new Promise((resolve) => setTimeout(resolve, 500));
    document.dispatchEvent(new Event("visibilitychange"));
    waiting.splice(0).forEach((callback) => callback(performance.now()));
    const after = (await window.run.call("report")).step;
    window.requestAnimationFrame = request;
    return after - before;
  });
  assert.equal(steps, 0);
});

test("a game has its keys on a phone, its pictures and its values, in a frame that may have no worker", async (t) => {
  const html = readFileSync(livePage(examplePath("18-pinball")), "utf8");
  const host = await openPage(t, "about:blank", PHONE);
  host.removeAllListeners("console"); // The worker is refused by the host's policy.
  await host.setContent(`<meta name=viewport content="width=device-width"><meta http-equiv="Content-Security-Policy" content="worker-src 'none'"><iframe sandbox="allow-scripts" width=350 height=640></iframe>`);
  await host.evaluate((html) => (document.querySelector("iframe").srcdoc = html), html);
  const frame = await (await host.$("iframe")).contentFrame();
  await frame.waitForFunction(() => window.viewer?.pictures.arrivals > 0 && window.viewer.shown.values.length > 0);
  assert.equal(await frame.evaluate(() => window.run.isInWorker), false);
  const angles = () => frame.evaluate(() => [...window.viewer.shown.poses.filter((_, i) => i % 3 === 2)]);
  await frame.waitForFunction(() => window.viewer.shown.step > 30);
  const before = await angles();
  const box = await frame.getByRole("button", { name: "Left Shift", exact: true }).boundingBox();
  await (await fingersOn(host))("touchStart", [box.x + 9, box.y + 9]);
  const flipper = await frame.evaluate(() => window.viewer.shown.bodies.findIndex(({ name }) => /left.*flipper|flipper.*left/i.test(name)));
  await frame.waitForFunction(([i, angle]) => window.viewer.shown.poses[3 * i + 2] > angle + 0.5, [flipper, before[flipper]]);
});

test("a page says what is wrong with its address, its script, its browser or its speed, and text stays text", async (t) => {
  const typo = await openViewer(t, `${pathToFileURL(lesson)}#Sped=8&Angle=120&Speed=7,5`);
  await noticeHas(typo, "“Sped” to “8”: the controls are Speed, Angle. The address cannot set “Angle” to “120”: it takes a number from 5 to 90");
  await typo.waitForFunction(() => window.viewer.shown.controls[0].text === "7.50 m/s");
  await typo.close();

  const title = "</script><!-- <img src=x onerror=alert(1)>";
  const halted = await openViewer(t, pageOf({ ...yard(), view: { title }, scripts: [{ name: title, source: "function onStep()\n assert(time() < 0.1) end" }] }));
  await noticeHas(halted, "Halted at step 6");
  assert.equal(await halted.textContent("h1"), title);
  await waitForPhase(halted, "paused");

  const old = await openPage(t, "about:blank");
  await old.addInitScript(() => delete window.DecompressionStream);
  await old.goto(String(pathToFileURL(lesson)));
  await noticeHas(old, "too old");

  await noticeHas(await openViewer(t, pageOf({ ...tumbler(), world: { accuracy: "auto", stepsPerSecond: 1000, subSteps: 32 } })), "too slow");
});

test("the shortest press of a button counts, also in a pause, and a slow drag keeps the last try", async (t) => {
  const source = "local n, was = 0 function onStep() if control('Check') and not was then n = n + 1 end was = control('Check') show('n', n) end";
  const controls = [{ name: "Check", type: "button" }, { name: "Height", body: 2, property: "position.y", minimum: 1, maximum: 41, step: 0.0005 }];
  const page = await openViewer(t, `${pageOf({ ...yard(), controls, scripts: [{ source }] })}?height=30.0035`);
  const counts = (n) => page.waitForFunction((n) => window.viewer.shown.values[0]?.text === String(n), n);
  await counts(0);
  assert.equal(await page.textContent("#controls .slider output"), "30.0035 m");
  await page.waitForFunction(() => window.viewer.camera.toScreen([-3, 30])[1] > 0);
  await page.getByRole("button", { name: "Check" }).evaluate((button) => [1, 2, 3].forEach(() => button.click()));
  await counts(3);
  await page.click("#play");
  await waitForPhase(page, "paused");
  await page.getByRole("button", { name: "Check" }).press("Enter");
  await counts(4);

  const { x, y, width, height } = await page.getByLabel("Height").boundingBox();
  await page.mouse.move(x + width / 2, y + height / 2);
  await page.mouse.down();
  for (const share of [0.4, 0.3]) {
    await page.mouse.move(x + share * width, y + height / 2);
    await sleep(500);
  }
  assert.equal(await page.evaluate(() => window.viewer.shown.step), 0);
  await page.mouse.up();
  await page.waitForFunction(() => window.viewer.shown.step > 0);
  await page.fill("#scrub", "0");
  await page.waitForFunction(() => window.viewer.shown.step === 0 && Math.abs(window.viewer.shown.ghostPoses[4] - 30) < 0.02);
});

test("the gallery is a site whose pages share one runtime, from a host and from a folder", async (t) => {
  const folder = newPath();
  for (let time = 0; time < 2; ++time) topple("gallery", folder);
  const host = await hostFiles((path) => readFileSync(join(folder, path)));
  t.after(host.close);
  for (const index of [`${host.url}index.html`, pathToFileURL(join(folder, "index.html"))]) {
    const page = await openPage(t, index);
    assert.equal(await page.locator("a").count(), readdirSync(fromRoot("resources/examples")).length);
    await page.getByText("Projectile").click();
    await page.waitForFunction(() => window.viewer?.shown?.step > 5);
  }
  assert.ok(statSync(join(folder, "projectile.html")).size < 120_000);

  const own = newPath();
  mkdirSync(own);
  writeFileSync(join(own, "index.html"), "mine");
  assert.throws(() => topple("gallery", own), /other files/);
  assert.equal(readFileSync(join(own, "index.html"), "utf8"), "mine");
});

async function triesItAndReturns(t, link, scenePath) {
  const page = await openViewer(t, link, PHONE);
  await page.waitForFunction(() => window.viewer.shown.step > 20);
  await page.getByRole("button", { name: "Try it yourself" }).tap();
  await statusIs(page, "Running");
  const { first } = await page.evaluate(() => window.run.timeline);
  assert.ok(first > 20);
  await page.waitForFunction((step) => window.viewer.shown.step > step, first + 10);
  await page.fill("#scrub", String(first + 10));
  await page.waitForFunction((step) => window.viewer.shown.step === step, first + 10);
  assert.deepEqual(await reportOf(page), JSON.parse(topple("run", scenePath, "--steps", String(first + 10))));
  assert.deepEqual(await colorAt(page, [-3, 0.5]), RED);

  await page.getByRole("button", { name: "Back to presenter" }).tap();
  await statusIs(page, "Live");
  assert.equal(await page.isVisible("#scrub"), false);
  await page.close();
}

test("a viewer tries the present moment by itself, directly and through the relay, but only where copies are allowed", async (t) => {
  const relay = await startRelay();
  t.after(() => relay.stop());
  const server = await serveFor(t, yard(), "--allow-copies", "--token", "a+b", "--publish", relay.publishUrl);
  for (const link of [server.url, await relayLinkOf(server)]) await triesItAndReturns(t, link, sceneFile(yard()));

  const closed = await serveFor(t, yard(), "--publish", relay.publishUrl);
  const room = await relayLinkOf(closed);
  for (const link of [closed.url, room]) assert.equal(await (await openViewer(t, link)).isVisible("#try"), false);
  assert.equal((await fetch(new URL("moment", closed.url))).status, 403);
  await assert.rejects(fetch(new URL(`moment${room.search}`, room), { signal: AbortSignal.timeout(1000) }), /timeout/);
  assert.equal((await fetch(new URL(`publish/moment${room.search}`, room))).status, 403);
});

test("a pupil fills a table of trials, by an event and by a range, and downloads it", async (t) => {
  const page = await openViewer(t, pathToFileURL(livePage(examplePath("29-carts"))).href, { ...PHONE, offline: true });
  const hasRows = (count) => page.waitForFunction((count) => document.querySelectorAll("#trialTable tr").length === count + 1, count);
  const asksBeforeLeaving = () => page.evaluate(() => !dispatchEvent(new Event("beforeunload", { cancelable: true })));
  await hasRows(1);
  assert.ok(await asksBeforeLeaving());
  await page.getByRole("button", { name: "Reset" }).tap();
  await page.getByRole("button", { name: "Run 5 trials" }).tap();
  await hasRows(6);
  await page.getByRole("button", { name: "Add row" }).tap();
  await hasRows(7);
  await page.getByRole("button", { name: "Remove last" }).tap();
  await hasRows(6);
  near(Number(/a = ([\d.]+) ±/.exec(await page.textContent("#trialFitText"))[1]), 2, 0.02);
  await page.selectOption("#trialFit", "power");
  await page.waitForFunction(() => window.viewer.shown.info.trials.fit === "power");

  const [file] = await Promise.all([page.waitForEvent("download"), page.getByRole("button", { name: "CSV", exact: true }).tap()]);
  const [headings, ...rows] = readFileSync(await file.path(), "utf8").trim().split("\n").map((line) => line.split(","));
  assert.equal(headings[0], "Mass (kg)"); // Trimming has taken the byte-order mark.
  assert.ok(readFileSync(await file.path(), "utf8").startsWith("\ufeff"));
  assert.deepEqual(rows.map((row) => Number(row[0])), [1, 0.5, 1, 1.5, 2, 2.5]);
  for (const [mass, , acceleration] of rows) near(mass * acceleration, 2, 0.02);
  assert.ok(!(await asksBeforeLeaving()));
});

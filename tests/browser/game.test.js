import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { pathToFileURL } from "node:url";

import { cameraOf, fingersOn, openPage, openViewer, pagePoint, PHONE } from "./support/browser.js";
import { near } from "./support/matter.js";
import { examplePath, fromRoot, hostFiles, livePage, runtimeFolder, sceneFile, serveFor, topple } from "./support/processes.js";

const level = examplePath("26-slingshot");
const win = fromRoot("tests/fixtures/slingshot-win.jsonl");
const shows = (page, name, low) => page.waitForFunction(([name, low]) => window.viewer.shown.values.some((value) => value.name === name && Number(value.text) > low), [name, low]);

async function pullBack(page) {
  const touch = await fingersOn(page);
  const marks = await page.evaluate(() => window.viewer.shown.marks.length);
  await touch("touchStart", await pagePoint(page, [0, 2.9]));
  await touch("touchMove", await pagePoint(page, [-2.6, 1.9]));
  await page.waitForFunction((marks) => window.viewer.shown.marks.length > marks, marks);
  await touch("touchEnd");
}

test("the saved play-through wins in a page of one's own, with the bits of the command line", async (t) => {
  const html = `<canvas width=640 height=360></canvas><script type=module>
    import { load, mount } from "./topple.js";
    const run = await load(await (await fetch("level")).text());
    run.play(await (await fetch("win")).text());
    run.step(840);
    mount(run, document.querySelector("canvas"), { onStep: () => run.report().step === 900 && (window.report = run.report()) });</script>`;
  const files = { "/level": level, "/win": win };
  for (const name of ["/topple.js", "/topple.wasm"]) files[name] = join(runtimeFolder, name);
  const { url, close } = await hostFiles((path) => (path === "/game.html" ? html : files[path] && readFileSync(files[path])));
  t.after(close);
  const page = await openPage(t, `${url}game.html`);
  const report = await (await page.waitForFunction(() => window.report)).jsonValue();
  assert.equal(report.values.won, true);
  assert.deepEqual(report, JSON.parse(topple("run", level, "--inputs", win, "--steps", "900")));
});

test("a finger shoots in a live page, the camera follows within its limits, and the imps cannot be dragged", async (t) => {
  const page = await openViewer(t, String(pathToFileURL(livePage(level))), PHONE);
  assert.deepEqual(await page.evaluate(() => window.viewer.shown.info.draggable), [3]);
  near((await cameraOf(page)).center[0], 8, 0.01);
  await pullBack(page);
  await shows(page, "score", 0);
  await page.waitForFunction(() => window.viewer.camera.center[0] === 12);
  assert.deepEqual(await page.evaluate(() => window.viewer.shown.info.draggable), []);
});

test("a viewer of a shared run shoots alike", async (t) => {
  const { url } = await serveFor(t, JSON.parse(readFileSync(level)), "--allow-grabs");
  const page = await openViewer(t, url, PHONE);
  await pullBack(page);
  await shows(page, "score", 0);
});

test("a script hears of a tap beside the bodies", async (t) => {
  const source = "function onPointer(x, y, down) if not down then show('x', x) end end";
  const scene = sceneFile({ version: 3, view: { area: [[0, 0], [10, 10]] }, scripts: [{ source }] });
  const page = await openViewer(t, String(pathToFileURL(livePage(scene))), PHONE);
  await page.touchscreen.tap(...(await pagePoint(page, [7, 5])));
  await shows(page, "x", 6.9);
});

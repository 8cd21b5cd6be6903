// topple.js as a game programmer uses it. tests/app/webassembly_test.cpp compares its bits with the desktop's.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { existsSync, mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { pathToFileURL } from "node:url";

import { fingersOn, openPage, PHONE } from "./support/browser.js";
import { examplePath, fromRoot, hostFiles, newPath, runtimeFolder, topple } from "./support/processes.js";

const { load, ToppleError } = await import(pathToFileURL(join(runtimeFolder, "topple.js")));
const example = (name) => readFileSync(examplePath(name), "utf8");

async function hostExample(t, ownFiles = {}) {
  const folders = [fromRoot("docs/examples/web"), runtimeFolder, fromRoot("resources/examples")];
  const host = await hostFiles((path) => {
    const file = folders.map((folder) => join(folder, path)).find(existsSync);
    return ownFiles[path] ?? (file && readFileSync(file));
  });
  t.after(host.close);
  return host.url;
}

test("the report, the events and the poses are those of the command", async () => {
  const [path, log] = [examplePath("17-conveyor-sorter"), newPath(".jsonl")];
  const report = JSON.parse(topple("run", path, "--steps", "600", "--events", log));
  const run = await load(readFileSync(path));
  run.step(600);
  assert.deepEqual(run.report(), report);
  const events = readFileSync(log, "utf8").trim().split("\n").map((line) => JSON.parse(line, (key, value) => (key === "impulse" ? Math.fround(value) : value)));
  assert.deepEqual(run.events(), events);
  assert.ok(new Set(events.map(({ type }) => type)).size >= 3);

  const poses = run.poses();
  const { id, position, angle } = report.bodies.at(-1);
  assert.deepEqual([...poses.slice(-4)], [id, ...position, angle].map(Math.fround));
  assert.equal(run.poses(), poses);
});

test("a refusal is an error with its place, and leaves this run and the others going", async () => {
  const [run, other] = await Promise.all([load(example("13-lunar-lander")), load(`\ufeff${example("13-lunar-lander")}`)]);
  await assert.rejects(load('{"format": "topple", "version": 3,\n"bodies": [{"mass": }]}'), /line 2, column 21/);
  await assert.rejects(load(JSON.parse(example("02-car"))), /JSON.stringify/);
  const refused = [() => run.get("lander.sped"), () => run.set("lander.mass", undefined), () => run.step(0.5), () => run.key("Up"), () => run.restore(""), () => run.pointer(NaN, 0, true)];
  for (const call of refused) assert.throws(call, ToppleError);
  assert.equal(run.get("fuel"), null);
  run.key("ArrowUp", true);
  for (const each of [run, other]) each.step(65);
  assert.deepEqual([run.get("fuel"), other.get("fuel"), run.get("status"), run.get("lander.awake")], [94, 100, "flying", true]);
});

test("a scene with a script that hoards memory halts, and memory does not grow with refusals", async () => {
  const source = "local all = {} function onStep() for i = 1, 9999 do all[#all + 1] = ('x'):rep(4000) .. i end end";
  const run = await load(JSON.stringify({ format: "topple", version: 3, scripts: [{ source }] }));
  assert.throws(() => run.step(10), /halted at step 0/);
  const before = process.memoryUsage().external;
  for (let i = 0; i < 300; ++i) assert.throws(() => run.restore(`{"format": "topple", "version": 3, "a": "${"x".repeat(200_000)}", "bodies": [{"mass": []}]}`));
  assert.ok(process.memoryUsage().rss < 1e9 && process.memoryUsage().external - before < 3e7);
});

test("npm installs the package in an empty project, where it runs and has types", () => {
  const project = newPath();
  mkdirSync(project);
  const inProject = (...words) => execFileSync(words[0], words.slice(1), { cwd: project, encoding: "utf8" });
  writeFileSync(join(project, "package.json"), '{"type": "module"}');
  const version = topple("--version").trim().split(" ")[1];
  inProject("npm", "install", "--offline", "--no-audit", "--no-fund", join(runtimeFolder, `../topple-${version}.tgz`));
  const manual = readFileSync(fromRoot("docs/runtime.md"), "utf8").match(/```js\n(import \{ load \}[^`]*)```/)[1];
  const listing = `const sceneText = ${JSON.stringify(example("13-lunar-lander"))};\n${manual}`;
  writeFileSync(join(project, "game.js"), `${listing}\nconsole.log(run.report().step);\n// @ts-expect-error\nvoid (() => run.step("1"));`);
  assert.equal(inProject(process.execPath, "game.js").trim().split("\n").at(-1), "60");
  inProject(fromRoot("tests/browser/node_modules/.bin/tsc"), "--noEmit", "--strict", "--allowJs", "--checkJs", "--module", "nodenext", "--target", "es2022", "game.js");
});

test("the example for the web plays in its canvas, which keeps its size on a fine screen", async (t) => {
  const page = await openPage(t, `${await hostExample(t)}index.html`, { viewport: { width: 1000, height: 700 }, deviceScaleFactor: 2 });
  await page.waitForFunction(() => document.querySelector("output").value.startsWith("First touch"));
  assert.deepEqual(await page.$eval("canvas", ({ clientWidth, clientHeight, width }) => [clientWidth, clientHeight, width]), [800, 500, 1600]);
  await page.click("button");
  assert.equal(await page.textContent("output"), "");
});

test("two mounted runs take their own keys, touches and grabs, until they are unmounted", async (t) => {
  const html = `<meta name=viewport content="width=device-width"><body style="margin: 0"><style>canvas { display: block; width: 100%; height: 300px }</style>
    <canvas></canvas><canvas></canvas><script type=module>
    import { load, mount } from "./topple.js";
    const scene = await (await fetch("13-lunar-lander.topple.json")).text();
    const runs = [await load(scene), await load(scene)];
    for (const run of runs) for (const name of ["gravity.y", "lander.vx"]) run.set(name, 0);
    window.mounts = runs.map((run, i) => mount(run, document.querySelectorAll("canvas")[i]));
    window.runs = runs;</script>`;
  const page = await openPage(t, `${await hostExample(t, { "/two.html": html })}two.html`, PHONE);
  const until = (index, name, low, high) => page.waitForFunction(([i, name, low, high]) => window.runs?.[i].get(name) > low && window.runs[i].get(name) < high, [index, name, low, high]);
  await until(1, "time", 0.1, 1e9);
  await page.keyboard.down("ArrowUp");
  await until(0, "fuel", 0, 100);
  await page.keyboard.up("ArrowUp");
  assert.equal(await page.evaluate(() => window.runs[1].get("fuel")), 100);

  const touch = await fingersOn(page);
  await touch("touchStart", [38, 562]); // The button for Left.
  await until(1, "lander.angularVelocity", 0.05, 1e9);
  await touch("touchEnd");
  const scale = 375 / 44;
  await touch("touchStart", [187.5 - 10 * scale, 450 - 7.54 * scale]);
  await touch("touchMove", [187.5, 450 - 7.54 * scale]);
  await until(1, "lander.x", -1, 1);
  await touch("touchEnd");

  const times = await page.evaluate(async () => {
    window.mounts[0].unmount();
    const before = window.runs.map((run) => run.get("time"));
    while (window.runs[1].get("time") < before[1] + 0.2) await new Promise(requestAnimationFrame);
    return [before[0], window.runs[0].get("time")];
  });
  assert.equal(times[0], times[1]);
});

test("a mounted canvas is laid out as an idle one is, takes a grab through its padding, and is left as it was", async (t) => {
  const html = `<body style="margin: 0"><style>canvas { display: block } .full { width: 600px; height: 200px }</style>
    <canvas hidden width=440 height=270></canvas><canvas hidden width=440 height=270></canvas><script type=module>
    import { load, mount } from "./topple.js";
    const run = await load(await (await fetch("13-lunar-lander.topple.json")).text());
    for (const name of ["gravity.y", "lander.vx"]) run.set(name, 0);
    Object.assign(window, { mounted: mount(run, document.querySelector("canvas")), run });</script>`;
  const page = await openPage(t, `${await hostExample(t, { "/styled.html": html })}styled.html`, { deviceScaleFactor: 2 });
  await page.waitForFunction(() => window.run);
  const changes = [["class", "full"], ["class", ""], ["style", "max-height: 100px"], ["style", "max-width: 50%"], ["style", "width: 90%"], ["style", "padding: 9px 0 0 80px; border: 5px solid"]];
  for (const change of changes) {
    const [mounted, idle] = await page.$$eval("canvas", async (canvases, change) => {
      for (const canvas of canvases) canvas.setAttribute(...change);
      for (let frame = 0; frame < 4; ++frame) await new Promise(requestAnimationFrame);
      return canvases.map(({ clientWidth, clientHeight }) => [clientWidth, clientHeight]);
    }, change);
    assert.deepEqual(mounted, idle, String(change));
  }

  await page.mouse.move(85 + 120, 14 + 60);
  await page.mouse.down();
  await page.mouse.move(85 + 220, 14 + 60, { steps: 3 });
  await page.waitForFunction(() => Math.abs(window.run.get("lander.x")) < 0.5);
  await page.mouse.up();

  await page.keyboard.down("ArrowUp");
  await page.waitForFunction(() => window.run.get("fuel") < 100);
  await page.evaluate(() => window.run.reset());
  await page.waitForFunction(() => (window.run.get("fuel") ?? 100) < 100);

  const [mounted, idle] = await page.$$eval("canvas", (canvases) => (window.mounted.unmount(), canvases.map((canvas) => [canvas.style.cssText, canvas.width, canvas.tabIndex])));
  assert.deepEqual(mounted, idle);
});

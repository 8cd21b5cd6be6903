import assert from "node:assert/strict";
import { execFileSync, spawn, spawnSync } from "node:child_process";
import { once } from "node:events";
import { readdirSync, readFileSync, statSync, writeFileSync } from "node:fs";
import { basename, dirname } from "node:path";
import { test } from "node:test";
import { setTimeout as sleep } from "node:timers/promises";
import { pathToFileURL } from "node:url";

import { openPage, openViewer, PHONE, shownPoses, waitForPhase } from "./support/browser.js";
import { near } from "./support/matter.js";
import { program, readScene, reportOf, sceneFile, serveFor, topple } from "./support/processes.js";
import { yard } from "./support/scenes.js";

const example = (name) => readScene(`resources/examples/${name}.topple.json`);

function record(scene, ending, ...options) {
  const path = `${sceneFile({})}.${ending}`;
  topple("record", sceneFile(scene), path, ...options);
  return path;
}

const probe = (path) => JSON.parse(execFileSync("ffprobe", ["-v", "error", "-count_frames", "-show_streams", "-of", "json", path])).streams[0];
const pixelsOf = (path, frame = 0) =>
  execFileSync("ffmpeg", ["-v", "error", "-i", path, "-vf", `select=eq(n\\,${frame}),scale=flags=accurate_rnd+full_chroma_int`, "-frames:v", "1", "-f", "rawvideo", "-pix_fmt", "rgb24", "-"]);
const siblingsOf = (path) => readdirSync(dirname(path)).filter((name) => name.startsWith(basename(path)));

async function scrubTo(page, step) {
  await page.fill("#scrub", String(step));
  await page.waitForFunction((step) => window.viewer.shown.step === step, step);
}

for (const [ending, codec, fps, tolerance] of [["mp4", "h264", 30, 2], ["gif", "gif", 20, 0.1]]) {
  test(`an ${ending} has the frames and size asked for, and shows what render does`, () => {
    const scene = example("20-projectile");
    const path = record(scene, ending, "--seconds=1.5", `--fps=${fps}`, "--width=480", "--height=270");
    const { codec_name, width, height, nb_read_frames, duration, pix_fmt } = probe(path);
    assert.deepEqual([codec_name, width, height, Number(nb_read_frames), Number(duration)], [codec, 480, 270, 1.5 * fps, 1.5]);
    if (ending === "mp4") assert.equal(pix_fmt, "yuv420p");
    const [same, other] = [60, 30].map((steps) => {
      topple("render", sceneFile(scene), `${path}.png`, `--steps=${steps}`, "--width=480", "--height=270");
      const [frame, still] = [pixelsOf(path, fps), pixelsOf(`${path}.png`)];
      return frame.reduce((sum, value, i) => sum + Math.abs(value - still[i]), 0) / frame.length;
    });
    assert.ok(same < tolerance && other > same + 0.2, `${same}, ${other}`);
  });
}

test("what cannot be recorded says why, and leaves what was there", async () => {
  const input = sceneFile(yard());
  const failing = sceneFile({ ...yard(), version: 2, scripts: [{ source: "function onStep() if time() > 0.2 then error('no') end end" }] });
  for (const [ending, words, status, message, env] of [
    ["mp4", [input, "--seconds=1"], 2, /needs the ffmpeg program/, { PATH: "" }],
    ["mp4", [input, "--seconds=1", "--width=333"], 2, /must be even/],
    ["gif", [input, "--seconds=1", "--fps=60"], 2, /at most 50 frames/],
    ["gif", [input], 2, /--seconds/],
    ["avi", [input, "--seconds=1"], 2, /must end in/],
    ...["mp4", "gif", "html"].map((ending) => [ending, [failing, "--seconds=1"], 3, /halted/]),
  ]) {
    const path = `${sceneFile({})}.${ending}`;
    writeFileSync(path, "before");
    const result = spawnSync(program, ["record", words[0], path, ...words.slice(1)], { encoding: "utf8", env: { ...process.env, ...env } });
    assert.match(result.stderr, message);
    assert.deepEqual([result.status, readFileSync(path, "utf8"), siblingsOf(path).length], [status, "before", 1]);
  }
  const path = `${sceneFile({})}.mp4`;
  const child = spawn(program, ["record", input, path, "--seconds=9000"]);
  await sleep(2000);
  child.kill("SIGINT");
  assert.deepEqual([(await once(child, "close"))[0], siblingsOf(path)], [130, []]);
});

test("ten seconds of the tumbler take under 500 KB, need no network, and show the poses of topple run", async (t) => {
  const scene = example("09-tumbler");
  const path = record(scene, "html", "--seconds=10");
  assert.ok(statSync(path).size < 500_000, `${statSync(path).size} bytes`);
  const page = await openViewer(t, pathToFileURL(path), { offline: true });
  await page.waitForFunction(() => window.viewer.shown.step > 5);
  for (const step of [600, 299, 300, 0, 437]) {
    await scrubTo(page, step);
    const { poses } = await shownPoses(page);
    for (const { id, position, angle } of reportOf(scene, step).bodies) {
      near(Math.hypot(poses[id][0] - position[0], poses[id][1] - position[1]), 0, 0.0026, `body ${id} at step ${step}`);
      near(poses[id][2], angle, 0.03, `angle of body ${id}`);
    }
  }
  assert.deepEqual(await page.evaluate(() => performance.getEntriesByType("resource").map(({ name }) => name)), []);
});

test("a page has its pictures, plots and trails, keeps text as text, and plays in a sandboxed frame", async (t) => {
  const title = "</script><!-- <img src=x onerror=alert(1)> $& %1";
  const scene = example("18-pinball");
  scene.view = { ...scene.view, title, plots: [{ body: 17, quantity: "position.y", against: { body: 17, quantity: "position.x" } }] };
  scene.tracers = [{ body: 17 }];
  const html = readFileSync(record(scene, "html", "--seconds=1", "--from=1"), "utf8");
  const host = await openPage(t, "about:blank");
  await host.setContent(`<meta http-equiv="Content-Security-Policy" content="script-src 'unsafe-inline'"><iframe sandbox="allow-scripts" width=700 height=560></iframe>`);
  await host.evaluate((html) => (document.querySelector("iframe").srcdoc = html), html);
  const frame = await (await host.$("iframe")).contentFrame();
  await frame.waitForSelector('body[data-phase="paused"] figure');
  const shown = await frame.evaluate(() => ({ ...window.viewer.shown, pictures: window.viewer.pictures.arrivals }));
  assert.deepEqual([await frame.textContent("h1"), shown.step, shown.pictures], [title, 120, Object.keys(scene.pictures).length]);
  assert.ok(shown.trails[0].line.length > 5 && shown.samples.at(-1).values.length === 2);
  await frame.click("#play");
  await frame.waitForSelector('body[data-phase="replaying"]', { state: "attached" });
});

test("the car is played, driven and reset from a phone, but only with --allow-play", async (t) => {
  const scene = example("02-car");
  const watcher = await openViewer(t, (await serveFor(t, scene, "--paused")).url, PHONE);
  assert.equal(await watcher.locator("#controls button").count(), 0);

  const page = await openViewer(t, (await serveFor(t, scene, "--paused", "--allow-play")).url, PHONE);
  const start = (await shownPoses(page)).poses[scene.view.follow][0];
  const carPasses = (low, high) =>
    page.waitForFunction(([id, low, high]) => {
      const x = window.viewer.shown.poses[3 * window.viewer.shown.indexOf.get(id)];
      return x > low && x < high;
    }, [scene.view.follow, low, high]);
  await page.getByRole("button", { name: "Play" }).tap();
  await waitForPhase(page, "live");
  await page.getByRole("button", { name: "Right" }).hover();
  await page.mouse.down();
  await carPasses(start + 2, 1e6);
  await page.mouse.up();
  await page.getByRole("button", { name: "Pause" }).tap();
  await waitForPhase(page, "paused");
  await page.getByRole("button", { name: "Reset" }).tap();
  await carPasses(start - 0.01, start + 0.01);
  await page.getByRole("button", { name: "Play" }).tap();
  await page.keyboard.down("ArrowRight");
  await carPasses(start + 2, 1e6);
});

// What a phone of 320 pixels shows, upright and on its side.
import assert from "node:assert/strict";
import { test } from "node:test";
import { openPage, openViewer, PHONE, waitSteps } from "./support/browser.js";
import { readScene, serveFor } from "./support/processes.js";
import { yard } from "./support/scenes.js";

const overlap = (a, b) => a.x < b.x + b.width - 1 && b.x < a.x + a.width - 1 && a.y < b.y + b.height - 1 && b.y < a.y + a.height - 1;

/** Runs in the page, and notes the size and the box of each text on the scene's canvas since it was last cleared. */
function watchText() {
  const { fillText, clearRect } = CanvasRenderingContext2D.prototype;
  CanvasRenderingContext2D.prototype.clearRect = function (...box) {
    if (this.canvas.id === "scene") window.texts = [];
    clearRect.apply(this, box);
  };
  CanvasRenderingContext2D.prototype.fillText = function (text, x, y) {
    const { a, b, e, f } = this.getTransform();
    const scale = Math.hypot(a, b) / devicePixelRatio;
    const [pixels, width] = [parseFloat(this.font) * scale, this.measureText(text).width * scale];
    const box = { x: e / devicePixelRatio - width / 2, y: f / devicePixelRatio + y * scale - 0.75 * pixels, width, height: pixels };
    if (this.canvas.id === "scene") window.texts.push({ text, pixels, ...box });
    fillText.call(this, text, x, y);
  };
}

for (const viewport of [{ width: 320, height: 568 }, { width: 568, height: 320 }]) {
  test(`at ${viewport.width} by ${viewport.height}, text is legible and apart, and nothing lies over the scene`, async (t) => {
    const scene = readScene("resources/examples/22-atwood.topple.json");
    scene.labels = [{ text: "A caption that is far too long for the width of a small phone, and so must wrap", position: [0, 1], size: 0.2 }];
    const server = await serveFor(t, scene, "--paused", "--allow-play");
    const page = await openPage(t, "about:blank", { ...PHONE, viewport });
    await page.addInitScript(watchText);
    await page.goto(String(server.url));
    await page.waitForFunction(() => window.texts?.length >= 5);
    const texts = await page.evaluate(() => window.texts);
    const canvas = await page.locator("#scene").boundingBox();
    for (const [index, text] of texts.entries()) {
      assert.ok(text.pixels > 10.99 && text.x >= 0 && text.x + text.width <= canvas.width, JSON.stringify(text));
      for (const other of texts.slice(0, index)) assert.ok(!overlap(text, other), `${text.text} and ${other.text}`);
    }
    for (const { name } of scene.controls.filter(({ audience }) => audience)) {
      assert.ok(!texts.some(({ text }) => text.startsWith(name)), name);
      assert.equal(await page.getByLabel(name).count(), 1);
    }
    for (const part of await page.locator("header, nav, footer, #shown, #notice, #side > *").all()) {
      if (await part.isVisible()) assert.ok(!overlap(await part.boundingBox(), canvas), await part.innerText());
    }

    const places = () => Promise.all(["#play", "#reset"].map((selector) => page.locator(selector).boundingBox()));
    const before = await places();
    await page.tap("#plotToggle");
    await page.tap("#play");
    await page.getByRole("button", { name: "Pause" }).waitFor();
    assert.deepEqual(await places(), before);
  });
}

test("a pendulum stays in view, whether the overview or the body is followed", async (t) => {
  const [, , bob] = yard().bodies;
  for (const view of [{}, { follow: 3, area: [[1.5, 3.5], [2.5, 4.5]] }]) {
    const page = await openViewer(t, (await serveFor(t, { bodies: [bob], joints: yard().joints, view })).url, PHONE);
    await waitSteps(page, view.follow ? 5 : 120);
    for (let look = 0; look < 8; ++look) {
      await waitSteps(page, 10);
      const isInView = await page.evaluate(() => {
        const { camera, shown } = window.viewer;
        const [x, y] = camera.toScreen([shown.poses[0], shown.poses[1]]);
        return x > 0 && x < camera.width && y > 0 && y < camera.height;
      });
      assert.ok(isInView);
    }
  }
});

test("the view widens for a pen that draws beside the presenter's area", async (t) => {
  const page = await openViewer(t, (await serveFor(t, { ...yard(), view: { area: [[-2, 0], [2, 4]] } }, "--paused")).url, PHONE);
  await page.evaluate(() => {
    const { source, shown } = window.viewer;
    const trails = [{ style: "pen", color: [255, 0, 0], line: [[0, 1], [NaN, NaN], [6, 2], [7, 2]], dots: [] }];
    source.sample = () => ({ ...shown, trails });
  });
  await page.waitForFunction(() => {
    const { camera } = window.viewer;
    return camera.toScreen([7, 2])[0] < camera.width && camera.toScreen([-1.9, 0])[0] > 0;
  });
});

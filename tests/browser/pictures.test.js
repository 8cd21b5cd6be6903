// `topple render` paints with the editor's own painter, so it stands for the editor here.
import assert from "node:assert/strict";
import { readdirSync, readFileSync } from "node:fs";
import { test } from "node:test";
import { openViewer } from "./support/browser.js";
import { fromRoot, readScene, sceneAfter, sceneFile, serveFor, topple } from "./support/processes.js";

const MOST_STRAY_PIXELS = 25;

const scenesIn = (folder) =>
  readdirSync(fromRoot(folder))
    .filter((name) => name.endsWith(".topple.json"))
    .map((name) => `${folder}/${name}`);

/** Pixels of either picture whose colour lies well outside the range that the other has within a pixel of them. */
async function strayPixels(page, png, withLooks) {
  return page.evaluate(
    async ([bytes, withLooks]) => {
      const { paintScene } = await import("./painter.js");
      const canvas = document.getElementById("scene");
      const { width, height } = canvas;
      const style = document.documentElement.style;
      for (const line of ["minor", "major"]) style.setProperty(`--grid-${line}`, "transparent");
      paintScene(canvas, window.viewer.camera, { ...window.viewer.shown, ...(withLooks || { looks: [] }) }, null, window.viewer.pictures);
      const pixelsOf = (picture) => {
        const context = new OffscreenCanvas(width, height).getContext("2d");
        context.fillStyle = getComputedStyle(canvas).getPropertyValue("--canvas");
        context.fillRect(0, 0, width, height);
        context.drawImage(picture, 0, 0);
        return context.getImageData(0, 0, width, height).data;
      };
      const viewer = pixelsOf(canvas);
      const editor = pixelsOf(await createImageBitmap(new Blob([new Uint8Array(bytes)])));
      const around = [-width, 0, width].flatMap((row) => [row - 1, row, row + 1]);
      const TOLERANCE = 40;
      const isStray = (own, other, pixel) =>
        [0, 1, 2].some((channel) => {
          const value = own[4 * pixel + channel];
          if (Math.abs(value - other[4 * pixel + channel]) <= TOLERANCE) return false;
          const near = around.map((step) => other[4 * (pixel + step) + channel] ?? value);
          return value < Math.min(...near) - TOLERANCE || value > Math.max(...near) + TOLERANCE;
        });
      // The viewer has shown values in the page, not on its canvas.
      const { values } = window.viewer.shown;
      const longest = (part) => Math.max(...values.map((value) => value[part].length));
      const isUnderValues = (x, y) => x < 75 + 8 * (longest("name") + longest("text")) && y < 24 + 17 * values.length;
      const strays = [];
      for (let pixel = 0; pixel < width * height; ++pixel) {
        const place = [pixel % width, Math.floor(pixel / width)];
        if (!isUnderValues(...place) && (isStray(viewer, editor, pixel) || isStray(editor, viewer, pixel))) strays.push(place);
      }
      return strays;
    },
    [[...png], withLooks],
  );
}

for (const path of [...scenesIn("resources/examples"), ...scenesIn("tests/fixtures")]) {
  test(`the viewer's picture of ${path} is the editor's`, async (t) => {
    const design = readScene(path);
    design.view = { area: [[-14, -3], [14, 12]], ...design.view, description: "", plots: [] };
    const scene = sceneAfter(design, 45);
    const page = await openViewer(t, (await serveFor(t, scene, "--paused")).url, { viewport: { width: 1100, height: 748 } });
    const images = [scene, ...scene.bodies].flatMap((owner) => owner.images ?? []);
    const shown = new Set(images.filter(({ picture, hidden }) => picture && !hidden).map(({ picture }) => picture));
    await page.waitForFunction((count) => window.viewer.pictures.arrivals === count, shown.size);
    const [width, height] = await page.evaluate(() => [window.viewer.camera.width, window.viewer.camera.height]);
    const picture = `${sceneFile({})}.png`;
    topple("render", sceneFile(scene), picture, `--width=${width}`, `--height=${height}`);

    const strays = await strayPixels(page, readFileSync(picture), true);
    assert.ok(strays.length <= MOST_STRAY_PIXELS, `${strays.length} pixels differ, as at ${strays.slice(0, 60).join(" ")}`);
    if (scene.joints.length > 5 || scene.labels) {
      assert.ok((await strayPixels(page, readFileSync(picture), false)).length > MOST_STRAY_PIXELS, "missing looks go unnoticed");
    }
  });
}

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { openPage } from "./support/browser.js";
import { fromRoot, sceneFile, topple } from "./support/processes.js";

/** The size of a picture as Chromium shows it, and its colours at four points. */
function asShown(page, base64) {
  return page.evaluate(async (base64) => {
    const image = Object.assign(new Image(), { src: `data:image/png;base64,${base64}` });
    await image.decode();
    const { naturalWidth: width, naturalHeight: height } = image;
    const context = Object.assign(document.createElement("canvas"), { width, height }).getContext("2d");
    context.drawImage(image, 0, 0);
    const at = (x, y) => [...context.getImageData(x * width, y * height, 1, 1).data];
    return { size: [width, height], colors: [at(0.2, 0.2), at(0.8, 0.2), at(0.2, 0.8), at(0.8, 0.8)].flat() };
  }, base64);
}

for (const name of ["p3.png", "turned.png", "photo.jpg"]) {
  test(`${name} is embedded and drawn as Chromium shows it`, async (t) => {
    const page = await openPage(t, "about:blank");
    const file = fromRoot(`tests/fixtures/cases/${name}`);
    const scene = sceneFile({ version: 3, view: { area: [[-1, -1], [1, 1]] }, images: [{ file, width: 2, height: 2 }] });
    topple("convert", scene, scene, "--pictures", fromRoot("tests/fixtures"));
    topple("render", scene, `${scene}.png`, "--width", "200", "--height", "200");
    const [embedded] = Object.values(JSON.parse(readFileSync(scene)).pictures);
    assert.ok(!Buffer.from(embedded, "base64").includes("GPS"));

    const original = await asShown(page, readFileSync(file, "base64"));
    assert.deepEqual((await asShown(page, embedded)).size, original.size);
    for (const picture of [embedded, readFileSync(`${scene}.png`, "base64")]) {
      const { colors } = await asShown(page, picture);
      assert.ok(colors.every((level, i) => Math.abs(level - original.colors[i]) <= 4), `${colors} for ${original.colors}`);
    }
  });
}

// Compares the bodies that Topple makes of a drawing with what Chromium paints of it.
import assert from "node:assert/strict";
import { readdirSync, readFileSync } from "node:fs";
import { test } from "node:test";
import { openPage } from "./support/browser.js";
import { fromRoot, sceneFile, topple } from "./support/processes.js";

/** Runs in the page. Lists the pixels that only one of the two covers, and those within a flat colour that differ. */
async function disagreements({ svg, scene }) {
  const root = new DOMParser().parseFromString(svg, "image/svg+xml").documentElement;
  const { width, height } = root.hasAttribute("viewBox")
    ? root.viewBox.baseVal
    : { width: root.width.baseVal.value, height: root.height.baseVal.value };
  const [chromium, own] = [0, 1].map(() => new OffscreenCanvas(width, height).getContext("2d"));
  const image = new Image();
  image.src = `data:image/svg+xml,${encodeURIComponent(svg)}`;
  await image.decode();
  chromium.drawImage(image, 0, 0, width, height);

  for (const { position = [0, 0], angle = 0, color, shapes } of scene.bodies) {
    own.fillStyle = own.strokeStyle = color;
    for (const shape of shapes) {
      own.setTransform(100, 0, 0, -100, 0, 0);
      own.translate(...position);
      own.rotate(angle);
      own.translate(...(shape.center ?? [0, 0]));
      own.rotate(shape.angle ?? 0);
      own.beginPath();
      const { type, radius, length = 0, points } = shape;
      if (points) points.forEach((point) => own.lineTo(...point));
      else if (type === "box") own.rect(-shape.width / 2, -shape.height / 2, shape.width, shape.height);
      else own.roundRect(-length / 2 - radius, -radius, length + 2 * radius, 2 * radius, radius);
      if (shape.loop) own.closePath();
      own.lineWidth = 0.01;
      if (type === "chain") own.stroke();
      else own.fill();
    }
  }

  const [theirs, ours] = [chromium, own].map((context) => new Uint32Array(context.getImageData(0, 0, width, height).data.buffer));
  const around = [-1, 0, 1].flatMap((dy) => [-1, 0, 1].map((dx) => dy * width + dx));
  const isOnlyIn = (a, b, at) => a[at] >>> 24 > 32 && around.every((step) => b[at + step] === 0);
  const isFlat = (pixels, at) => around.every((step) => pixels[at + step] === pixels[at]);
  const gapAt = (at) => Math.max(...[0, 8, 16, 24].map((bit) => Math.abs(((theirs[at] >>> bit) & 255) - ((ours[at] >>> bit) & 255))));
  const found = [];
  for (let at = 0; at < ours.length; ++at) {
    if (theirs[at] === ours[at]) continue;
    if (isOnlyIn(theirs, ours, at) || isOnlyIn(ours, theirs, at) || (isFlat(theirs, at) && isFlat(ours, at) && gapAt(at) > 3)) {
      found.push({ x: at % width, y: Math.floor(at / width), chromium: theirs[at].toString(16), topple: ours[at].toString(16) });
    }
  }
  return { found, painted: theirs.filter(Boolean).length };
}

test("a drawing is solid and coloured where Chromium paints it", async (t) => {
  const page = await openPage(t, "about:blank", { locale: "en-US" });
  // SvgTest judges these two, whose gradient and strokes of 0.01 pixels cannot be compared pixel by pixel.
  const others = ["inkscape.svg", "illustrator.svg"];
  for (const name of readdirSync(fromRoot("tests/fixtures/svg")).filter((name) => !others.includes(name))) {
    await t.test(name, async () => {
      const [drawing, converted] = [fromRoot(`tests/fixtures/svg/${name}`), sceneFile({})];
      topple("convert", drawing, converted, "--to", "topple");
      const scene = JSON.parse(readFileSync(converted));
      const { found, painted } = await page.evaluate(disagreements, { svg: readFileSync(drawing, "utf8"), scene });
      assert.ok(painted > 500);
      const sample = found.filter((_, i) => i % Math.ceil(found.length / 12) === 0);
      assert.equal(found.length, 0, `${found.length} pixels differ, such as ${JSON.stringify(sample)}`);
    });
  }
});

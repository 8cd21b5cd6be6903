// What fingers and keyboards do in the viewer, and what older phones show.
import assert from "node:assert/strict";
import { test } from "node:test";
import { pathToFileURL } from "node:url";
import { fingersOn, openPage, openViewer, pagePoint, PHONE, waitForPhase } from "./support/browser.js";
import { near } from "./support/matter.js";
import { readScene, sceneFile, serveFor, topple, until } from "./support/processes.js";
import { yard } from "./support/scenes.js";

/** A script shows whether W is down. */
const keyboardScene = () => ({ ...yard(), version: 2, scripts: [{ source: "function onStep() show('W', keyDown('W')) end" }] });
const showsKey = (page, down) => page.waitForFunction((text) => window.viewer.shown.values[0]?.text === text, String(down));

async function centreOf(locator) {
  const { x, y, width, height } = await locator.boundingBox();
  return [x + width / 2, y + height / 2];
}

test("a tap that slips 7 px selects, and grabs nothing", async (t) => {
  const page = await openViewer(t, (await serveFor(t, yard(), "--allow-grabs")).url, PHONE);
  await waitForPhase(page, "live");
  const [x, y] = await pagePoint(page, [-3, 0.5]);
  await page.evaluate(() => {
    window.sent = [];
    WebSocket.prototype.send = (text) => window.sent.push(JSON.parse(text).type);
    window.setTimeout = () => 0; // However slow the machine is, this is no long press.
  });
  const fingers = await fingersOn(page);
  await fingers("touchStart", [x, y]);
  await fingers("touchMove", [x + 7, y]);
  await fingers("touchEnd");
  await page.waitForSelector("#card:not([hidden])");
  assert.ok(!(await page.evaluate(() => window.sent)).includes("grab"));
});

test("a tap and a drag take the ball, and not the wall behind it or the sensor around it", async (t) => {
  const page = await openViewer(t, (await serveFor(t, readScene("tests/fixtures/cases/tap-order.topple.json"), "--allow-grabs")).url);
  await waitForPhase(page, "live");
  for (const [point, name] of [[[0, 3], "front ball"], [[1.5, 4.5], "back wall"], [[3.5, 3], "ball in zone"], [[4.3, 3.8], "zone"]]) {
    await page.mouse.click(...(await pagePoint(page, point)));
    await until(async () => (await page.textContent("#name")) === name);
  }
  for (const [x, id] of [[0, 1], [3.5, 3]]) {
    await page.mouse.move(...(await pagePoint(page, [x, 3])));
    await page.mouse.down();
    await page.mouse.move(...(await pagePoint(page, [x, 4])), { steps: 3 });
    await page.waitForFunction((id) => window.viewer.shown.hands[0]?.body === id, id);
    await page.mouse.up();
  }
});

test("a letter works on Cyrillic and Greek keyboards, and goes by its sign on Latin ones", async (t) => {
  const page = await openViewer(t, (await serveFor(t, keyboardScene(), "--allow-play")).url);
  const session = await page.context().newCDPSession(page);
  const send = (type, key, code) => session.send("Input.dispatchKeyEvent", { type, key, code });
  for (const [key, code] of [["ц", "KeyW"], ["ς", "KeyW"], ["w", "KeyZ"]]) {
    await send("keyDown", "z", "KeyW"); // The French Z, which is in the place of W.
    await send("keyDown", key, code);
    await showsKey(page, true);
    await send("keyUp", key, code);
    await showsKey(page, false);
  }
});

test("a held key outlasts Reset, and is let go when its button is taken away", async (t) => {
  const page = await openViewer(t, (await serveFor(t, keyboardScene(), "--allow-play")).url, PHONE);
  const fingers = await fingersOn(page);
  const button = page.getByRole("button", { name: "W", exact: true });
  await fingers("touchStart", await centreOf(button));
  await showsKey(page, true);
  await page.waitForFunction(() => window.viewer.shown.step > 90);
  await page.getByRole("button", { name: "Reset" }).dispatchEvent("click");
  await page.waitForFunction(() => window.viewer.shown.step < 90);
  await showsKey(page, true);
  await button.evaluate((element) => element.remove());
  await fingers("touchEnd");
  await showsKey(page, false);
});

test("under plain serve a lesson runs again with the last value of a fast drag", async (t) => {
  const scene = readScene("resources/examples/20-projectile.topple.json");
  const { body, maximum } = scene.controls[0];
  const page = await openViewer(t, (await serveFor(t, scene)).url, PHONE);
  await page.waitForFunction(() => window.viewer.shown.step > 120);
  await page.locator("#controls input").first().evaluate((input) => {
    for (let move = 300; move >= 0; --move) {
      input.value = input.max - (move % 9);
      input.dispatchEvent(new Event("input"));
    }
  });
  const shown = await page.waitForFunction(([body, maximum]) => {
    const { step, controls, poses, indexOf, info } = window.viewer.shown;
    return Math.abs(controls[0].value - maximum) < 1e-3 && step > 20 && step < 100 && [poses[3 * indexOf.get(body)], step / info.stepsPerSecond, controls[1].value];
  }, [body, maximum]);
  const [x, seconds, degrees] = await shown.jsonValue();
  const start = scene.bodies.find(({ id }) => id === body).position[0];
  near(x, start + maximum * Math.cos((degrees * Math.PI) / 180) * seconds, maximum / 10, "x = v t cos θ");
});

test("a lesson looks the same without what iOS 15 lacks", async (t) => {
  const { url } = await serveFor(t, readScene("resources/examples/21-incline.topple.json"), "--paused");
  const pictures = [];
  for (const isOld of [false, true]) {
    const page = await openPage(t, "about:blank", PHONE);
    if (isOld) await page.addInitScript(() => [delete CanvasRenderingContext2D.prototype.roundRect, delete Array.prototype.at]);
    await page.goto(String(url));
    await page.waitForFunction(() => window.viewer?.shown?.marks.length > 0);
    pictures.push(await page.$$eval("canvas", (all) => all.map((canvas) => canvas.toDataURL())));
  }
  assert.ok(pictures[0].length > 1 && pictures[0].every((picture, i) => picture === pictures[1][i]));
});

test("an exported page shows a plot's figure of the very step", async (t) => {
  const scene = { bodies: [{ id: 1, shapes: [{ type: "circle", radius: 1 }] }], view: { plots: [{ body: 1, quantity: "speed" }] } };
  const path = `${sceneFile({})}.html`;
  topple("record", sceneFile(scene), path, "--seconds=1");
  const page = await openViewer(t, pathToFileURL(path));
  for (const step of [31, 32, 33, 7]) {
    await page.fill("#scrub", String(step));
    await page.waitForFunction((step) => window.viewer.shown.step === step, step);
    assert.equal(await page.textContent("#plot dd"), `${((10 * step) / 60).toFixed(2)} m/s`);
  }
});

test("Download is there only with --allow-copies", async (t) => {
  assert.ok(await (await openViewer(t, (await serveFor(t, keyboardScene())).url)).isHidden("#download"));
  const page = await openViewer(t, (await serveFor(t, keyboardScene(), "--allow-copies", "--token", "a b")).url, PHONE);
  const [download] = await Promise.all([page.waitForEvent("download"), page.tap("#download")]);
  assert.match(String(Buffer.concat(await (await download.createReadStream()).toArray())), /keyDown/);
});

test("small values keep their digits, texts their lines and ends, and controls wait for a signal", async (t) => {
  const scene = {
    version: 3,
    view: { description: "One\nTwo", area: [[-0.1, -0.1], [0.1, 0.1]] },
    world: { gravity: [0, 0] },
    bodies: [{ mass: 0.00012, shapes: [{ type: "circle", radius: 0.02 }] }],
    controls: [{ name: "Wind", position: [9, 9], audience: true }],
    scripts: [{ source: "function onStep() show('verdict', 'a long sentence that a narrow phone cannot hold on one line') end" }],
  };
  const server = await serveFor(t, scene);
  const page = await openViewer(t, server.url, { ...PHONE, viewport: { width: 320, height: 568 } });
  await page.touchscreen.tap(...(await pagePoint(page, [0, 0])));
  await until(async () => (await page.textContent("#values")).includes("0.000120 kg"));
  assert.equal(await page.innerText("#description"), "One\nTwo");
  assert.ok(await page.$eval("#shown dd", (value) => value.scrollWidth <= value.clientWidth && value.textContent.endsWith("line")));
  assert.ok(await page.getByLabel("Wind").isEnabled());
  await server.stop();
  await until(() => page.getByLabel("Wind").isDisabled());
});

test("the viewer's colours of text have a contrast of 4.5 in both themes", async (t) => {
  const { url } = await serveFor(t, yard(), "--paused");
  const luminanceOf = (hex) => {
    const channels = hex.match(/\w\w/g).map((pair) => parseInt(pair, 16) / 255);
    const [r, g, b] = channels.map((part) => (part <= 0.04045 ? part / 12.92 : ((part + 0.055) / 1.055) ** 2.4));
    return 0.2126 * r + 0.7152 * g + 0.0722 * b;
  };
  for (const colorScheme of ["light", "dark"]) {
    const page = await openViewer(t, url, { colorScheme });
    const colorOf = (name) => page.evaluate((name) => getComputedStyle(document.documentElement).getPropertyValue(`--${name}`), name);
    for (const ink of ["ink", "muted", "accent", "good", "warning", "error"]) {
      const [low, high] = [await colorOf(ink), await colorOf("panel")].map(luminanceOf).sort((a, b) => a - b);
      assert.ok((high + 0.05) / (low + 0.05) >= 4.5, `${ink} in ${colorScheme}`);
    }
  }
});

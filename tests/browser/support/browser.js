import assert from "node:assert/strict";
import { after } from "node:test";
import { launch, PHONE } from "./chromium.js";

const browser = await launch();
after(() => browser.close());

export { PHONE };
export const RED = [255, 0, 0, 255];

/** A page that closes with the test, and fails it on an uncaught error or a breach of the content security policy. */
export async function openPage(test, url, options = {}) {
  const page = await browser.newPage({ viewport: { width: 800, height: 600 }, ...options });
  const faults = [];
  page.on("pageerror", (error) => faults.push(error.message));
  page.on("console", (message) => message.text().includes("Content Security Policy") && faults.push(message.text()));
  test.after(async () => {
    await page.context().close();
    assert.deepEqual(faults, []);
  });
  await page.goto(String(url));
  return page;
}

export async function openViewer(test, url, options) {
  const page = await openPage(test, url, options);
  await page.waitForFunction(() => window.viewer?.shown);
  return page;
}

export function waitForPhase(page, phase) {
  return page.waitForSelector(`body[data-phase="${phase}"]`, { state: "attached" });
}

/** The step on the screen, with x, y and angle of each body by its id. */
export function shownPoses(page) {
  return page.evaluate(() => {
    const { step, bodies, poses } = window.viewer.shown;
    return { step, poses: Object.fromEntries(bodies.map(({ id }, i) => [id, [...poses.subarray(3 * i, 3 * i + 3)]])) };
  });
}

/** Where a point of the world is on the page. */
export function pagePoint(page, point) {
  return page.evaluate((point) => {
    const [x, y] = window.viewer.camera.toScreen(point);
    return [x, y + document.getElementById("scene").getBoundingClientRect().top];
  }, point);
}

/** What the canvas shows at a point of the world: red, green, blue and alpha. */
export function colorAt(page, point) {
  return page.evaluate((point) => {
    const [x, y] = window.viewer.camera.toScreen(point).map((value) => value * devicePixelRatio);
    return [...document.getElementById("scene").getContext("2d").getImageData(x, y, 1, 1).data];
  }, point);
}

export function cameraOf(page) {
  return page.evaluate(() => ({ ...window.viewer.camera }));
}

/** Gives the page real touches: a type of event, and the points of the fingers that are down. */
export async function fingersOn(page) {
  const session = await page.context().newCDPSession(page);
  return (type, ...points) =>
    session.send("Input.dispatchTouchEvent", { type, touchPoints: points.map(([x, y], id) => ({ x, y, id })) });
}

/** Lets the simulation go on for that many steps. */
export async function waitSteps(page, count) {
  const { step } = await shownPoses(page);
  await page.waitForFunction((step) => window.viewer.shown.step >= step, step + count);
}

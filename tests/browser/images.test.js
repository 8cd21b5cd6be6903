import assert from "node:assert/strict";
import { test } from "node:test";
import { colorAt, openPage } from "./support/browser.js";
import { runInMatter } from "./support/matter.js";
import { exported, readScene, serveFor, startRelay } from "./support/processes.js";

const table = () => readScene("resources/examples/18-pinball.topple.json");

/** The planet on the backdrop is orange. */
async function assertFetchesEachOnce(t, url, untilSequence) {
  const keys = Object.keys(table().pictures);
  const page = await openPage(t, url);
  await page.waitForFunction(([count, sequence]) => window.viewer?.pictures.arrivals === count && window.viewer.shown.sequence > sequence, [keys.length, untilSequence]);
  const fetched = await page.evaluate(() => performance.getEntriesByType("resource").map(({ name }) => new URL(name).searchParams.get("key")));
  assert.deepEqual(fetched.filter(Boolean).sort(), keys.sort());
  const [red, , blue] = await colorAt(page, [-0.2, 3.9]);
  assert.ok(red > 200 && blue < 200, `${red}, ${blue}`);
}

test("a viewer fetches each picture once, and needs the token for it", async (t) => {
  const { url } = await serveFor(t, table(), "--token", "a-secret-token");
  await assertFetchesEachOnce(t, url, 30);
  const statusOf = async (query) => (await fetch(new URL(`/picture?${query}`, url))).status;
  assert.equal(await statusOf(`key=${Object.keys(table().pictures)[0]}`), 403);
  assert.equal(await statusOf("token=a-secret-token&key=art/ball.png"), 404);
});

test("through the relay each picture comes once, however many keyframes pass", async (t) => {
  const relay = await startRelay();
  t.after(() => relay.stop());
  await serveFor(t, table(), "--publish", `${relay.publishUrl}&token=room`);
  await assertFetchesEachOnce(t, `${relay.url}?token=room`, 130);
  assert.equal((await fetch(new URL("/publish/picture?secret=wrong&key=a", relay.url), { method: "POST", body: "x" })).status, 403);
});

test("Matter.js gets a sprite of the image's size and place", () => {
  const { bodies } = runInMatter(exported(table(), "matter"));
  const { sprite } = [...bodies.values()].find(({ label }) => label === "bumper").render;
  assert.equal(sprite.texture, "art/bumper.png");
  assert.deepEqual([96 * sprite.xScale, sprite.xOffset, sprite.yOffset].map((value) => value.toFixed(2)), ["80.00", "0.50", "0.50"]);
});

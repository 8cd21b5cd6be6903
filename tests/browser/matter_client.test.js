import assert from "node:assert/strict";
import { once } from "node:events";
import { createServer } from "node:http";
import { createRequire } from "node:module";
import { test } from "node:test";
import { openPage } from "./support/browser.js";
import { serveFor } from "./support/processes.js";
import { yard } from "./support/scenes.js";

/** An empty page of another origin, as a developer's own would be. */
async function openOwnPage(t) {
  const site = createServer((_, response) => response.writeHead(200, { "Content-Type": "text/html" }).end("<p>"));
  await once(site.listen(0, "127.0.0.1"), "listening");
  t.after(() => (site.close(), site.closeAllConnections()));
  return openPage(t, `http://127.0.0.1:${site.address().port}/`);
}

test("a Matter.js page builds its bodies from the scene and follows the float32 stream", async (t) => {
  const server = await serveFor(t, yard());
  const page = await openOwnPage(t);
  await page.addScriptTag({ path: createRequire(import.meta.url).resolve("matter-js") });

  const frames = await page.evaluate(async (host) => {
    const { Bodies, Body } = window.Matter;
    const saved = await (await fetch(`http://${host}/scene.json?format=matter`)).json();
    const bodies = new Map(
      saved.bodies.map(({ id, type, x, y, width, height, radius, angle }) => [
        id,
        type === "circle" ? Bodies.circle(x, y, radius, { angle }) : Bodies.rectangle(x, y, width, height, { angle }),
      ]),
    );
    const socket = new WebSocket(`ws://${host}/`);
    socket.binaryType = "arraybuffer";
    const frames = [];
    return new Promise((resolve) => {
      socket.onmessage = ({ data }) => {
        const values = new Float32Array(data);
        for (let i = 0; i < values.length; i += 7) {
          const [id, x, y, angle, vx, vy, spin] = values.subarray(i, i + 7);
          const body = bodies.get(id);
          Body.setPosition(body, { x, y });
          Body.setAngle(body, angle);
          Body.setVelocity(body, { x: vx, y: vy });
          Body.setAngularVelocity(body, spin);
        }
        const pick = ({ position, angle, velocity, angularVelocity, area }) =>
          structuredClone({ position, angle, velocity, angularVelocity, area });
        if (frames.push([...bodies.values()].map(pick)) === 40) resolve(frames);
      };
    });
  }, server.url.host);

  const near = (actual, expected, slack) => assert.ok(Math.abs(actual - expected) <= slack, `${actual} is not ${expected}`);
  for (const [, crate, bob, paddle] of frames) {
    near(crate.position.x, -300, 1);
    near(crate.position.y, -51.5, 1);
    near(crate.area, 10000, 1);
    // The bob hangs 200 pixels along its own x axis from the pivot, whichever way it swings.
    near(bob.position.x, 200 * Math.cos(bob.angle), 2);
    near(bob.position.y, -400 + 200 * Math.sin(bob.angle), 2);
    near(Math.hypot(bob.velocity.x, bob.velocity.y), Math.abs(bob.angularVelocity) * 200, 0.1);
    near(paddle.angularVelocity, -1 / 60, 1e-5);
  }
  assert.ok(frames.at(-1)[3].angle < frames[0][3].angle - 0.5);
});

test("another page can import the loader from the server", async (t) => {
  const server = await serveFor(t, yard(), "--paused", "--token", "t");
  const page = await openOwnPage(t);
  await page.addScriptTag({ path: createRequire(import.meta.url).resolve("matter-js") });
  const label = await page.evaluate(async (host) => {
    const { load } = await import(`http://${host}/matter_loader.js?token=t`);
    const state = await (await fetch(`http://${host}/scene.json?format=matter&token=t`)).json();
    return load(window.Matter, window.Matter.Engine.create(), state).get(3).label;
  }, server.url.host);
  assert.equal(label, "bob");
});

test("another page can import the decoder from the server", async (t) => {
  const server = await serveFor(t, yard(), "--paused", "--token", "t");
  const page = await openOwnPage(t);
  const names = await page.evaluate(async (host) => {
    const { Decoder } = await import(`http://${host}/decoder.js?token=t`);
    const socket = new WebSocket(`ws://${host}/?format=compact&token=t`);
    socket.binaryType = "arraybuffer";
    const { data } = await new Promise((resolve) => (socket.onmessage = resolve));
    return new Decoder().push(data).bodies.map(({ name }) => name);
  }, server.url.host);
  assert.deepEqual(names, ["ground", "crate", "bob", ""]);
});

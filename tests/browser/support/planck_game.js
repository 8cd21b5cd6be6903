// A planck.js game in Chromium for the window's tests: node planck_game.js PORT. Its probe dials that port.

import { once } from "node:events";
import { readFileSync } from "node:fs";
import { createServer } from "node:http";

import { answerLines } from "./answer.js";
import { launch } from "./chromium.js";

const GAME = `<script type="module">
import { Box, Chain, Circle, Edge, RevoluteJoint, WheelJoint, World } from "./planck.js";
import { probePlanck } from "./probe.js";
const world = new World({ x: 0, y: -10 });
const add = (userData, type, x, y, shape) => {
  const body = world.createBody({ type, position: { x, y }, userData });
  body.createFixture(shape, { density: 1, friction: 0.5 });
  return body;
};
const ground = add("ground", "static", 0, 0, new Edge({ x: -20, y: 0 }, { x: 20, y: 0 }));
ground.createFixture(new Chain([{ x: 20, y: 0 }, { x: 22, y: 1 }, { x: 23, y: 4 }]));
const crate = add({ name: "crate" }, "dynamic", 0, 2, new Box(0.5, 0.5));
const arm = add("arm", "dynamic", 6, 5, new Box(1, 0.1));
const wheel = add("wheel", "dynamic", 7, 5, new Circle(0.4));
const hinge = world.createJoint(new RevoluteJoint({ enableLimit: true, lowerAngle: -1, upperAngle: 0.5 }, ground, arm, { x: 5, y: 5 }));
world.createJoint(new WheelJoint({ frequencyHz: 4 }, arm, wheel, wheel.getPosition(), { x: 0, y: 1 }));
const probe = probePlanck(world, { port: ${Number(process.argv[2])} });
const step = (count) => { for (let i = 0; i < count; i++) world.step(1 / 50); };
Object.assign(window, { world, crate, hinge, probe, step });
</script>`;
const FILES = { "/planck.js": "../node_modules/planck/dist/planck.mjs", "/probe.js": "../../../resources/runtime/probe.js" };

const server = createServer(({ url }, response) => {
  response.setHeader("Content-Type", FILES[url] ? "text/javascript" : "text/html");
  response.end(FILES[url] ? readFileSync(new URL(FILES[url], import.meta.url)) : GAME);
});
await once(server.listen(0, "127.0.0.1"), "listening");
const browser = await launch();
const page = await browser.newPage();
const faults = [];
page.on("pageerror", (error) => faults.push(error.message));
await page.goto(`http://127.0.0.1:${server.address().port}/`);
await page.waitForFunction(() => window.step);
await answerLines({ page }, faults);
await browser.close();
process.exit();

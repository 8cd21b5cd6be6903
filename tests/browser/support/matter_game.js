// A Matter.js server for the window's tests: node matter_game.js PORT probe|binary|json [edited]. It steps when it is told to.

import { once } from "node:events";

import Matter from "matter-js";
import { WebSocketServer } from "ws";

import { probeMatter } from "../../../resources/runtime/probe.js";
import { answerLines } from "./answer.js";

const [port, mode] = [Number(process.argv[2]), process.argv[3]];
const { Bodies, Body, Composite, Constraint, Engine } = Matter;
const engine = Engine.create();
if (process.argv[4]) Composite.add(engine.world, Bodies.circle(50, 50, 5, { label: "coin" })); // This shifts the other ids.
const floor = Bodies.rectangle(400, 610, 800, 20, { isStatic: true, label: "floor" });
const crate = Bodies.rectangle(400, 500, 40, 40, { label: "crate" });
const bob = Bodies.circle(200, 200, 15, { label: "bob" });
const cross = Body.create({ label: "cross", parts: [Bodies.rectangle(650, 540, 90, 20), Bodies.rectangle(670, 540, 20, 70)] });
Body.setAngle(cross, 0.3);
const wedge = Bodies.polygon(110, 550, 3, 35, { label: "wedge", angle: 0.7 });
Composite.add(engine.world, [floor, crate, bob, cross, wedge, Constraint.create({ pointA: { x: 300, y: 120 }, bodyB: bob })]);

const originalUpdate = Engine.update;
const server = mode === "probe" ? undefined : new WebSocketServer({ host: "127.0.0.1", port });
if (server) await once(server, "listening");
else probeMatter(Matter, engine, { WebSocketServer, port });
const heard = [];
server?.on("connection", (socket) => socket.on("message", (message) => heard.push(message)));

const broadcast = (message) => server.clients.forEach((client) => client.send(message));
function step(count = 1) {
  for (let i = 0; i < count; i++) {
    Engine.update(engine, 1000 / 60);
    const rows = engine.world.bodies.map((b) => [b.id, b.position.x, b.position.y, b.angle, b.velocity.x, b.velocity.y, b.angularVelocity]);
    if (server) broadcast(mode === "json" ? JSON.stringify(rows) : new Float32Array(rows.flat()).buffer);
  }
}

const isPatched = () => Engine.update !== originalUpdate;
await answerLines({ Matter, engine, floor, crate, cross, wedge, step, server, broadcast, heard, isPatched });
process.exit();

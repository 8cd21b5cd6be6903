// Secrets are planted all over a scene, and the bytes of every route to a viewer are searched for them.
import assert from "node:assert/strict";
import { once } from "node:events";
import { readFileSync } from "node:fs";
import { dirname } from "node:path";
import { test } from "node:test";
import { WebSocket } from "ws";
import { Decoder } from "../../resources/viewer/decoder.js";
import { readScene, relayLinkOf, sceneAfter, sceneFile, serveFor, startRelay, streamUrl, topple, until } from "./support/processes.js";

const FORMATS = ["topple", "matter", "matter-array", "planck", "rube", "ammo"];
const SECRET_RADIUS = 0.4375;
const [[shownKey, shownPicture], ...secretPictures] = Object.entries(readScene("resources/examples/18-pinball.topple.json").pictures).slice(0, 3);

function plantedScene() {
  const notes = (owner) => ({ custom: { note: `secret custom of ${owner}` }, remark: `secret key of ${owner}` });
  const ball = (radius) => [{ type: "circle", radius, ...notes("a shape") }];
  const image = (picture, more) => ({ name: "secret image", file: "/home/secret-folder/secret-file.png", picture, width: 1, height: 1, ...notes("an image"), ...more });
  const scene = {
    format: "topple",
    version: 2,
    remark: "secret key of the file",
    world: { ...notes("the world"), rube: { image: [{ file: "/home/secret-folder/kept.png" }] } },
    layers: ["default", "secret layer"],
    bodies: [
      { id: 1, name: "ball", group: "secret group", prefab: { name: "secret prefab", copy: 1, part: 1 }, shapes: ball(0.5), images: [image(shownKey), image()], ...notes("a body") },
      { id: 2, name: "secret body", hidden: true, position: [3, 0], linearVelocity: [2, 0], arrows: { velocity: true }, shapes: ball(SECRET_RADIUS), images: [image(secretPictures[0][0])] },
    ],
    images: [image(secretPictures[1][0], { hidden: true })],
    joints: [
      { id: 1, name: "secret joint", hidden: true, type: "distance", bodyA: null, bodyB: 1, anchorA: [0, 4], length: 4 },
      { id: 2, type: "distance", bodyA: 1, bodyB: 2, length: 3, ...notes("a joint") },
    ],
    labels: [
      { text: "secret label", hidden: true },
      { text: "secret rider {speed}", body: 2 },
      { text: "it weighs {secret body.mass}", ...notes("a label") },
    ],
    forces: [{ id: 1, name: "secret force", type: "thrust", hidden: true, body: 1, force: [1, 0] }],
    emitters: [{ name: "secret emitter", hidden: true, enabled: false, template: 1 }],
    tracers: [{ name: "secret tracer", hidden: true, body: 1 }],
    gauges: [{ id: 1, name: "secret gauge", type: "ruler", hidden: true }],
    controls: [
      { id: 1, name: "secret control", hidden: true, audience: true },
      { id: 2, name: "Push", force: 1, property: "force.x", maximum: 5, audience: true, ...notes("a control") },
    ],
    scripts: [{ name: "secret script", source: "answer = 'secret variable' function onStep() end" }],
    view: {
      remark: "secret key of the view",
      slides: [{ file: "secret-slide.topple.json" }, { snapshot: "secret snapshot" }],
      plots: [{ body: 2, quantity: "speed" }, { joint: 1, quantity: "tension" }, { body: 1, quantity: "speed" }],
    },
    pictures: Object.fromEntries([[shownKey, shownPicture], ...secretPictures]),
  };
  const saved = sceneAfter(scene, 5);
  return { ...saved, snapshots: [{ name: "secret snapshot", ...saved.moment }] };
}

function assertTellsNothing(bytes, route) {
  assert.ok(bytes.length > 0, route);
  assert.equal(bytes.toString("latin1").match(/.{0,20}secret.{0,30}/is)?.[0], undefined, route);
  const pictures = secretPictures.flatMap(([key, base64]) => [key, base64, Buffer.from(base64, "base64")]);
  const radius = [String(SECRET_RADIUS), String(100 * SECRET_RADIUS), Buffer.from(Float32Array.of(SECRET_RADIUS).buffer)];
  for (const secret of [...pictures, ...radius]) assert.ok(!bytes.includes(secret), `${route} has ${String(secret).slice(0, 20)}`);
}

const get = (url, path, query) => fetch(new URL(`${path}?${url.searchParams}&${query}`, url));
const bytesAt = async (...address) => Buffer.from(await (await get(...address)).arrayBuffer());

async function firstMessage(url, query) {
  const socket = new WebSocket(streamUrl(url, query));
  const [data] = await once(socket, "message");
  socket.terminate();
  return data;
}

test("no download, picture or stream tells a secret, and what shows is all there", async (t) => {
  const { url } = await serveFor(t, plantedScene(), "--paused");
  for (const format of FORMATS) {
    assert.equal((await get(url, "scene.json", `format=${format}`)).status, 200);
    assertTellsNothing(await bytesAt(url, "scene.json", `format=${format}`), format);
  }
  for (const format of ["float32", "json", "compact"]) assertTellsNothing(await firstMessage(url, `format=${format}`), format);
  for (const [key] of secretPictures) assert.equal((await get(url, "picture", `key=${key}`)).status, 404);
  assert.equal((await bytesAt(url, "picture", `key=${shownKey}`)).toString("base64"), shownPicture);

  const { joints, marks, controls, info, values } = new Decoder().push(await firstMessage(url, "format=compact"));
  assert.deepEqual(joints.map(({ id }) => id), [2]);
  assert.deepEqual(marks.flatMap(({ figures }) => figures.map(({ text }) => text)).filter(Boolean), ["it weighs 0.60 kg", "Push  1.00 N"]);
  assert.deepEqual([controls.map(({ name }) => name), info.plots.map(({ label }) => label), values], [["Push"], ["Speed of ball"], []]);
  const copy = await (await get(url, "scene.json", "")).json();
  assert.deepEqual([copy.labels.map(({ text }) => text), copy.controls.map(({ value }) => value)], [["it weighs 0.60 kg"], [1]]);
  topple("run", sceneFile(copy), "--steps", "1");
});

test("nor does an exported page", () => {
  const path = `${sceneFile({})}.html`;
  topple("record", sceneFile(plantedScene()), path, "--seconds=0.2");
  const html = readFileSync(path, "utf8");
  const encoded = [...html.matchAll(/<script type="text\/plain" (?:data-picture="(.*?)")?[^>]*>(.*?)</g)].flatMap(([, key = "", data]) => [key, data]);
  const bytes = Buffer.concat([Buffer.from(html), ...encoded.map((text) => Buffer.from(text, "base64"))]);
  assert.ok(bytes.includes("it weighs") && bytes.includes(shownPicture));
  assertTellsNothing(bytes, "the page");
});

test("nor does the relay, which has no picture once the presenter has left or is cut off", async (t) => {
  const relay = await startRelay();
  t.after(() => relay.stop());
  const isStored = async (link, key) => {
    const channel = await fetch(`${relay.publishUrl.replace("ws:", "http:").replace("?", "/picture?")}&${link.searchParams}&key=${key}`);
    return (await channel.text()).includes("queued messages: 1");
  };
  for (const signal of ["SIGINT", "SIGKILL"]) {
    const server = await serveFor(t, plantedScene(), "--paused", "--allow-copies", "--publish", relay.publishUrl);
    const link = await relayLinkOf(server);
    assertTellsNothing(await firstMessage(link, "format=compact"), "the relay");
    assert.equal((await bytesAt(link, "picture", `key=${shownKey}`)).toString("base64"), shownPicture);
    for (const [key] of secretPictures) assert.ok(!(await isStored(link, key)));
    assert.ok(await isStored(link, shownKey));
    await server.stop(signal);
    if (signal === "SIGINT") assert.ok(!(await isStored(link, shownKey)));
    else await until(async () => (await get(link, "picture", `key=${shownKey}`)).status === 403);
  }
});

test("--allow-copies gives the whole design, but no folder", async (t) => {
  const { url } = await serveFor(t, plantedScene(), "--paused", "--allow-copies");
  const whole = String(await bytesAt(url, "scene.json", ""));
  const planted = JSON.stringify(plantedScene()).match(/secret [a-z ]+/g);
  for (const secret of [...planted, ...secretPictures.map(([key]) => key)]) assert.ok(whole.includes(secret), secret);
  for (const format of FORMATS) {
    const bytes = await bytesAt(url, "scene.json", `format=${format}`);
    assert.ok(!bytes.includes("secret-folder") && !bytes.includes(dirname(sceneFile({}))), format);
  }
});

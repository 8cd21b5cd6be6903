// Measures the stream on loopback, and fails if a target is missed. CPU time is read from Linux's /proc.
import { once } from "node:events";
import { readFileSync } from "node:fs";
import { setTimeout as sleep } from "node:timers/promises";
import { fileURLToPath } from "node:url";
import { WebSocket } from "ws";
import { Decoder } from "../../../resources/viewer/decoder.js";
import { serve, start, startRelay, streamUrl, until } from "../support/processes.js";
import { spinners, tumbler } from "../support/scenes.js";
import { report } from "./report.js";

const SECONDS = 6;
const BOXES = 1000;

/** User and system time of all the process's threads. */
function cpuSeconds(pid) {
  const fields = readFileSync(`/proc/${pid}/stat`, "utf8").split(") ")[1].split(" ");
  return (Number(fields[11]) + Number(fields[12])) / 100;
}

/** Viewers that count their messages, and keep the latest. */
async function connectViewers(url, count) {
  const viewers = [];
  while (viewers.length < count) {
    const batch = Array.from({ length: Math.min(100, count - viewers.length) }, () => {
      const viewer = { socket: new WebSocket(url), messages: 0 };
      viewer.socket.on("message", (data) => ((viewer.last = data), ++viewer.messages));
      return viewer;
    });
    await Promise.all(batch.map(({ socket }) => once(socket, "open")));
    viewers.push(...batch);
  }
  return viewers;
}

const messageCount = (viewers) => viewers.reduce((sum, { messages }) => sum + messages, 0);
const disconnect = (viewers) => viewers.forEach(({ socket }) => socket.terminate());

async function measureBytes() {
  const server = await serve(tumbler());
  const follower = new Decoder();
  let step = 0;
  const watcher = new WebSocket(streamUrl(server.url, "format=compact"));
  watcher.on("message", (data) => (step = follower.push(data).step));
  await until(() => step >= 180, 120);

  const formats = ["compact", "float32", "json"];
  const streams = formats.map((format) => {
    const messages = [];
    const socket = new WebSocket(streamUrl(server.url, `format=${format}`));
    return { messages, socket: socket.on("message", (data) => messages.push(data)) };
  });
  await until(() => streams.every(({ messages }) => messages.length >= 600), 240);
  disconnect([...streams, { socket: watcher }]);
  await server.stop();

  streams.forEach(({ messages }, i) => {
    const perBody = Buffer.concat(messages.slice(0, 600)).length / 600 / BOXES;
    const target = i === 0 ? ["at most 1.0", perBody <= 1] : [];
    report(`Tumbler, ${formats[i]}: bytes a body a frame`, perBody.toFixed(2), ...target);
  });
  const decoder = new Decoder();
  const began = performance.now();
  streams[0].messages.forEach((message) => decoder.push(message));
  report("Tumbler: decoding a frame", `${((performance.now() - began) / streams[0].messages.length).toFixed(2)} ms`);
}

async function cpuForEachMessage(server) {
  const viewers = await connectViewers(streamUrl(server.url), 500);
  await sleep(1000);
  const [cpu, messages] = [cpuSeconds(server.pid), messageCount(viewers)];
  await sleep(SECONDS * 1000);
  const delivered = messageCount(viewers) - messages;
  const microseconds = ((cpuSeconds(server.pid) - cpu) / delivered) * 1e6;
  await server.stop();
  disconnect(viewers);
  return { microseconds, rate: delivered / 500 / SECONDS };
}

/** Both send 2,016 bytes a frame. Topple's time includes simulating and encoding. */
async function measureDirectViewers() {
  const yardstick = fileURLToPath(new URL("ws_server.js", import.meta.url));
  const rounds = [];
  for (let round = 0; round < 5; ++round) {
    const topple = await cpuForEachMessage(await serve(spinners(72)));
    const node = await cpuForEachMessage(await start(process.execPath, [yardstick, String(72 * 28)]));
    rounds.push({ topple, node, ratio: topple.microseconds / node.microseconds });
  }
  const { topple, node, ratio } = rounds.sort((a, b) => a.ratio - b.ratio)[2];
  for (const [name, { microseconds, rate }] of [["Topple", topple], ["Node's ws", node]]) {
    report(`500 viewers, ${name}: CPU a message, at ${rate.toFixed(0)} Hz`, `${microseconds.toFixed(1)} µs`);
  }
  report("500 viewers: Topple's CPU over Node's", ratio.toFixed(2), "at most 1.0", ratio <= 1);
}

/** At 30 Hz, as the simulation, the relay and all the viewers share one machine. */
async function measureRelay() {
  const relay = await startRelay();
  const server = await serve(tumbler(), "--rate", "30", "--publish", relay.publishUrl, "--token", "room");
  const viewers = await connectViewers(streamUrl(relay.url, "format=compact&token=room"), 2000);
  // The sequence number is the varint after the version and the flags, and stays below 2^14 here.
  const sequenceOf = (data) => (data[2] & 127) + (data[2] > 127 ? data[3] * 128 : 0);
  let gaps = 0;
  for (const viewer of viewers) {
    viewer.socket.prependListener("message", (data) => {
      if (viewer.last && sequenceOf(data) !== sequenceOf(viewer.last) + 1) ++gaps;
    });
  }
  const newest = () => Math.max(...viewers.map(({ last }) => (last ? sequenceOf(last) : 0)));
  const allReach = (sequence) => viewers.every(({ last }) => last && sequenceOf(last) >= sequence);
  const first = newest() + 30;
  await until(() => allReach(first), 120);
  const began = performance.now();
  await until(() => allReach(first + 30 * SECONDS), 120);
  const rate = (30 * SECONDS * 1000) / (performance.now() - began);
  const served = viewers.filter(({ socket }) => socket.readyState === WebSocket.OPEN).length;
  disconnect(viewers);
  await server.stop();
  await relay.stop();
  report(`Relay: viewers of the tumbler, at ${rate.toFixed(0)} Hz`, String(served), "2000", served === 2000);
  report("Relay: gaps in their streams", String(gaps), "0", gaps === 0);
}

await measureBytes();
await measureDirectViewers();
await measureRelay();

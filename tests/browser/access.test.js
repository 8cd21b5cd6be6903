// How people get in, are kept out, and come back.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { once } from "node:events";
import { connect } from "node:net";
import { test } from "node:test";
import { createServer } from "node:tls";
import { WebSocket } from "ws";
import { openPage, openViewer, PHONE, waitForPhase } from "./support/browser.js";
import { freePort, serveFor, startRelay, streamUrl, until } from "./support/processes.js";
import { yard } from "./support/scenes.js";

async function takeSeat(t, server) {
  const socket = new WebSocket(streamUrl(server.url));
  t.after(() => socket.terminate());
  await once(socket, "open");
  return socket;
}

async function answerTo(server, ...lines) {
  const socket = connect(server.url.port, "127.0.0.1");
  socket.write([...lines, `Host: ${server.url.host}`, "", ""].join("\r\n"));
  return Buffer.concat(await socket.toArray()).toString();
}

test("a wrong token and an unknown address get a page that a phone can read", async (t) => {
  const { url } = await serveFor(t, yard(), "--token", "right");
  for (const [path, words] of [["/?token=wrong", /does not let you in.*Ask the presenter/s], ["/x?token=right", /Nothing here/]]) {
    const page = await openPage(t, new URL(path, url), PHONE);
    assert.match(await page.innerText("body"), words);
    assert.deepEqual(await page.evaluate(() => [innerWidth, getComputedStyle(document.body).fontSize]), [375, "17px"]);
  }
});

test("the last seat is enough for a page, and the next visitor waits for one", async (t) => {
  const server = await serveFor(t, yard(), "--max-connections", "2");
  const seat = await takeSeat(t, server);
  await waitForPhase(await openPage(t, server.url), "live");
  const late = await openPage(t, server.url, PHONE);
  assert.match(await late.innerText("body"), /The server is full/);
  seat.close();
  await waitForPhase(late, "live");
});

test("a viewer that lost its connection learns why it cannot come back", async (t) => {
  const first = await serveFor(t, yard(), "--token", "old");
  const page = await openViewer(t, first.url);
  await first.stop();
  const second = await serveFor(t, yard(), "--token", "new", "--port", first.url.port);
  await waitForPhase(page, "refused");
  await second.stop();

  await page.context().setOffline(true);
  await takeSeat(t, await serveFor(t, yard(), "--token", "old", "--port", first.url.port, "--max-connections", "1"));
  await page.context().setOffline(false);
  await waitForPhase(page, "full");
});

test("no handshake is tried while the server is away", async (t) => {
  const server = await serveFor(t, yard());
  const page = await openViewer(t, server.url);
  let [handshakes, probes] = [0, 0];
  page.on("websocket", () => ++handshakes).on("requestfailed", () => ++probes);
  await server.stop();
  await until(() => probes >= 3);
  assert.equal(handshakes, 0);
});

test("the server and the relay give older Safari what it needs", async (t) => {
  const relay = await startRelay();
  t.after(() => relay.stop());
  for (const { url } of [relay, await serveFor(t, yard())]) {
    assert.match((await fetch(url)).headers.get("content-security-policy"), /connect-src 'self' ws: wss:;/);
    assert.match(await (await fetch(new URL("viewer.css", url))).text(), /-webkit-user-select: none/);
  }
});

test("a malformed upgrade gets 400, HEAD no body, and a stop closes with 1001", async (t) => {
  const server = await serveFor(t, yard());
  const upgrade = ["GET / HTTP/1.1", "Upgrade: websocket", "Connection: Upgrade"];
  const key = "Sec-WebSocket-Key: AAAAAAAAAAAAAAAAAAAAAA==";
  for (const more of [["Sec-WebSocket-Version: 13"], [key], [key, "Sec-WebSocket-Version: 8"]])
    assert.match(await answerTo(server, ...upgrade, ...more), /^HTTP\/1.1 400 /);
  for (const path of ["/", "/scene.json", "/missing"])
    assert.match(await answerTo(server, `HEAD ${path} HTTP/1.1`), /Content-Length: [1-9].*\r\n\r\n$/s);

  const closed = once(await takeSeat(t, server), "close");
  await server.stop();
  assert.equal((await closed)[0], 1001);
});

test("a viewer gets through a TLS proxy at the public address", async (t) => {
  const request = "req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -subj /CN=class.test -keyout -";
  const pem = execFileSync("openssl", request.split(" "), { stdio: "pipe" });
  const port = await freePort();
  const server = await serveFor(t, yard(), "--public-address", `class.test:${port}`);
  const proxy = createServer({ key: pem, cert: pem }, (outer) => {
    const inner = connect(server.url.port, "127.0.0.1");
    outer.on("error", () => inner.destroy()).pipe(inner).on("error", () => outer.destroy()).pipe(outer);
  });
  await once(proxy.listen(port, "127.0.0.1"), "listening");
  t.after(() => proxy.close());

  await until(() => server.lines.length > 1);
  const link = new URL(server.lines[1].match(/https:\S+/)[0]);
  await waitForPhase(await openPage(t, link, { ignoreHTTPSErrors: true }), "live");
  const stranger = await openPage(t, link.origin, { ignoreHTTPSErrors: true });
  assert.match(await stranger.innerText("body"), /lacks the right token/);
});

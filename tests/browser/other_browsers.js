// Opens live pages in Firefox and in WebKitGTK, and checks their hashes and first pictures. `./dev browsers` runs this
// under Xvfb. Each page gets a script that posts what it finds to the server on loopback that it came from.
import { spawn } from "node:child_process";
import { mkdirSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { json } from "node:stream/consumers";

import { examplePath, hostFiles, livePage, newPath, sceneFile, topple, until } from "./support/processes.js";
import { yard } from "./support/scenes.js";

const STEPS = 100; // The projectile comes to rest soon after.
const scenes = [sceneFile(yard()), ...["01-playground", "18-pinball", "20-projectile"].map(examplePath)];

/** This runs in a page that holds each live page in a frame in turn. */
async function probe(count, steps) {
  const findings = [];
  for (let i = 0; i < count; ++i) {
    const frame = Object.assign(document.body.appendChild(document.createElement("iframe")), { width: 700, height: 500, src: `${i}.html` });
    const page = frame.contentWindow;
    const wait = async (condition) => {
      while (!condition() && page.run?.status !== "failed") await new Promise((resolve) => setTimeout(resolve, 20));
    };
    await wait(() => page.viewer?.shown && page.run.timeline?.last >= steps);
    if (page.run.status === "failed") {
      findings.push({ notice: page.run.notice });
      continue;
    }
    const showStep = (step) => (page.run.send({ type: "seek", step }), wait(() => page.viewer.shown.step === step && !page.viewer.shown.running));
    await showStep(steps);
    const { hash } = await page.run.call("report");
    await showStep(0);
    const canvas = page.document.getElementById("scene");
    const pixels = new Uint32Array(canvas.getContext("2d").getImageData(0, 0, canvas.width, canvas.height).data.buffer);
    const [x, y] = page.viewer.camera.toScreen([-3, 0.5]).map((part) => Math.round(part * devicePixelRatio));
    findings.push({ hash, colours: new Set(pixels).size, isCrateRed: pixels[y * canvas.width + x] === 0xff0000ff, isInWorker: page.run.isInWorker });
    frame.remove();
  }
  await fetch("findings", { method: "POST", body: JSON.stringify(findings) });
}

function firefox(url) {
  const profile = newPath();
  mkdirSync(profile);
  // Firefox would otherwise ask its maker's servers for things. Port 9 of loopback is closed, and loopback needs no proxy.
  const settings = { "network.proxy.type": 1, "network.proxy.http": "127.0.0.1", "network.proxy.http_port": 9, "network.proxy.ssl": "127.0.0.1", "network.proxy.ssl_port": 9, "network.proxy.failover_direct": false, "network.proxy.allow_bypass": false, "network.connectivity-service.enabled": false, "network.captive-portal-service.enabled": false, "network.dns.disabled": true };
  writeFileSync(join(profile, "user.js"), Object.entries(settings).map(([key, value]) => `user_pref("${key}", ${JSON.stringify(value)});\n`).join(""));
  return ["firefox-esr", "--headless", "--no-remote", "--profile", profile, url];
}

function webKit(url) {
  const folder = readdirSync("/usr/lib").find((name) => name.endsWith("-linux-gnu") && readdirSync(join("/usr/lib", name)).includes("webkit2gtk-4.1"));
  return [join("/usr/lib", folder, "webkit2gtk-4.1/MiniBrowser"), url];
}

const pages = scenes.map((scene) => readFileSync(livePage(scene)));
const hashes = scenes.map((scene) => JSON.parse(topple("run", scene, "--steps", String(STEPS))).hash);
for (const commandFor of [firefox, webKit]) {
  let findings;
  const host = await hostFiles(async (path, request) => {
    if (path === "/findings") findings = await json(request);
    return path === "/probe.html" ? `<body><script>(${probe})(${scenes.length}, ${STEPS})</script>` : pages[parseInt(path.slice(1))];
  });
  const [command, ...words] = commandFor(`${host.url}probe.html`);
  const browser = spawn(command, words, { stdio: "ignore", env: { ...process.env, HOME: newPath() } });
  await until(() => findings, 60).finally(() => (browser.kill(), host.close()));
  findings.forEach((found, i) => {
    const isRight = found.hash === hashes[i] && found.colours > 20 && found.isInWorker && (i > 0 || found.isCrateRed);
    console.log(`${commandFor.name}, ${i === 0 ? "a yard" : scenes[i].split("/").pop()}: ${isRight ? "the same" : `WRONG ${JSON.stringify(found)}`}`);
    if (!isRight) process.exitCode = 1;
  });
}

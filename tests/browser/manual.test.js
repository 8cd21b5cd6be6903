// Runs the commands and listings of the Markdown pages as they are written, but on free ports of loopback.
import assert from "node:assert/strict";
import { once } from "node:events";
import { existsSync, readdirSync } from "node:fs";
import { test } from "node:test";
import WebSocket, { WebSocketServer } from "ws";
import { readCorrections, Track } from "../../resources/viewer/poses.js";
import { openPage, openViewer, waitForPhase } from "./support/browser.js";
import { allCode, codeIn, isCommand, isListing, readSource, Terminal } from "./support/manual.js";
import { near } from "./support/matter.js";
import { freePort, fromRoot, hostFiles, readScene, relayLinkOf, reportOf, serveFor, startRelay, topple, until } from "./support/processes.js";

const listings = allCode.filter(isListing);
const placeOf = ({ page, line, text }) => `${page}:${line}: ${text.split("\n")[0]}`;
const matching = (page, words) => listings.filter((each) => each.page === page && each.text.includes(words));
const covered = new Set();

function listing(page, words) {
  const texts = [...new Set(matching(page, words).map(({ text }) => text))];
  assert.equal(texts.length, 1, `${page} must have one listing with "${words}"`);
  return texts[0];
}

/** A test of some listings of a page, each found by words in it. The body gets the test, a Terminal and their texts. */
function testListings(page, allWords, name, body) {
  for (const words of allWords) matching(page, words).forEach((each) => covered.add(each));
  test(`${page}: ${name}`, (t) => body(t, new Terminal(t), ...allWords.map((words) => listing(page, words))));
}

/** A test for each listing that a pattern matches, on any page. */
function testEach(pattern, name, check) {
  const found = listings.filter((each) => isCommand(each) && pattern.test(each.text));
  found.forEach((each) => covered.add(each));
  test(name, () => {
    assert.ok(found.length > 0);
    for (const each of found) assert.ok(check(...each.text.match(pattern).slice(1)), placeOf(each));
  });
}

function replaced(text, before, after) {
  assert.ok(text.includes(before), `"${before}" is not in ${text}`);
  return text.replaceAll(before, after);
}

const pendulum = () => JSON.parse(listing("docs/scene-file.md", '"format": "topple"'));
const ball = (name, position, rest) => ({ name, position, shapes: [{ type: "circle", radius: 0.5, restitution: 1 }], ...rest });
const bell = ball("bell", [0, 0], { type: "static" });
const sceneOf = (bodies, rest) => ({ format: "topple", version: 3, bodies, ...rest });
const bodyNamed = ({ bodies }, name) => bodies.find((body) => body.name === name);
const linesOf = (text) => String(text).trim().split("\n");
const sizeOfGif = (bytes) => [bytes.toString("latin1", 0, 3), bytes.readUInt16LE(6), bytes.readUInt16LE(8)];

async function firstMessage(url) {
  const socket = new WebSocket(url);
  const [data] = await once(socket, "message");
  socket.terminate();
  return data;
}

/** Runs a listing as a module in Chromium, beside the terminal's files. The named constants become globals. */
async function runInPage(t, terminal, source, names) {
  const matter = readSource("tests/browser/node_modules/matter-js/build/matter.js");
  terminal.put("matter.js", `const exports = {}, module = { exports };\n${matter}\nexport default module.exports;`);
  terminal.link("planck.js", fromRoot("tests/browser/node_modules/planck/dist/planck.mjs"));
  terminal.put("index.html", '<script type="importmap">{"imports": {"matter-js": "/matter.js", "planck": "/planck.js"}}</script>');
  terminal.put("listing.js", `${source}\nexport { ${names} };`);
  const host = await hostFiles((path) => (existsSync(terminal.path(path)) ? terminal.read(path) : undefined));
  t.after(host.close);
  const page = await openPage(t, `${host.url}index.html`);
  const logged = [];
  page.on("console", (message) => message.type() === "log" && logged.push(message.text()));
  await page.evaluate(async () => void Object.assign(window, await import("/listing.js")));
  return { page, logged };
}

/** A game without a probe, which sends three frames. `heard` resolves once a client has read them. */
async function startRowServer(t) {
  const server = new WebSocketServer({ host: "127.0.0.1", port: 0 });
  t.after(() => server.close());
  const heard = once(server, "connection").then(([socket]) => {
    for (const x of [100, 200, 300]) socket.send(JSON.stringify([[2, x, -400, 0, 0, 0, 0]]));
    socket.ping();
    return once(socket, "pong");
  });
  await once(server, "listening");
  return { address: `127.0.0.1:${server.address().port}`, heard };
}

/** Records those frames with an `attach` command, presses Ctrl-C, and returns the x in each row of the CSV. */
async function recordRows(terminal, line, game, csv) {
  const job = terminal.begin(line);
  await Promise.race([game.heard, job.closed]);
  assert.equal(await job.stop("SIGINT"), 0, job.output);
  return linesOf(terminal.read(csv)).slice(1).map((row) => Number(row.split(",")[4]));
}

async function waitForLivePage(t, path) {
  await waitForPhase(await openViewer(t, `file://${path}`), "live");
}

testListings("README.md", ["topple run", "topple serve"], "a run is saved, and served from there", async (t, terminal, run, serve) => {
  const report = JSON.parse(terminal.run(run));
  assert.equal(report.step, 600);
  const page = await openViewer(t, (await terminal.serve(serve)).url);
  const [step, count] = await page.evaluate(() => [window.viewer.shown.step, window.viewer.shown.bodies.length]);
  assert.ok(step >= 600);
  assert.equal(count, report.bodies.length);
});

testListings("README.md", ["topple convert"], "the homework page plays", async (t, terminal, convert) => {
  terminal.run(convert);
  await waitForLivePage(t, terminal.path("homework.html"));
});

testListings("README.md", ["topple record"], "the animation has the size of the one that is shown", (t, terminal, record) => {
  terminal.run(record);
  terminal.link("shown.gif", fromRoot("docs/images/playground.gif"));
  assert.deepEqual(sizeOfGif(terminal.read("playground.gif")), sizeOfGif(terminal.read("shown.gif")));
});

testListings("docs/scene-file.md", ['"format": "topple"'], "the typed scene is a pendulum of 1 m", (t, terminal, scene) => {
  terminal.put("typed.topple.json", scene);
  assert.equal(terminal.run("topple check typed.topple.json 2>&1").includes("warning"), false);
  const [x, y] = bodyNamed(JSON.parse(terminal.run("topple run typed.topple.json --steps 30")), "bob").position;
  near(Math.hypot(x, y - 4), 1, 0.001);
  assert.ok(y < 3.5);
});

const COMMANDS = [...topple("--help").matchAll(/^ {2}topple ([a-z]+) /gm)].map(([, name]) => name);

testListings("docs/commands.md", ["topple --help", "topple COMMAND", "topple --version"], "the help", (t, terminal, all, one, version) => {
  assert.match(terminal.run(all), /topple run FILE/);
  for (const name of COMMANDS) {
    assert.ok(terminal.run(replaced(one, "COMMAND", name)).startsWith(`Usage: topple ${name} `));
    assert.ok(listings.some(({ page, text, row }) => page === "docs/commands.md" && row && text.startsWith(`topple ${name} `)), name);
  }
  assert.match(terminal.run(version), /^\w+ \d+\.\d+\.\d+$/m);
});

testListings("docs/commands.md", ["run pendulum", '"hash"'], "the report is what run prints", (t, terminal, run, report) => {
  terminal.put("pendulum.topple.json", pendulum());
  // The hash and the last digits change with any change to the solver.
  const compare = (actual, shown, key) => {
    if (key === "hash") return assert.equal(actual.length, shown.length);
    if (typeof shown === "number") return near(actual, shown, 0.02, key);
    if (shown === null || typeof shown !== "object") return assert.equal(actual, shown);
    assert.deepEqual(Object.keys(actual), Object.keys(shown));
    for (const [name, value] of Object.entries(shown)) compare(actual[name], value, name);
  };
  compare(JSON.parse(terminal.run(run)), JSON.parse(report));
});

testListings("docs/commands.md", ["topple sweep pendulum", "gravity.y,"], "the sweep prints its table", (t, terminal, sweep, table) => {
  terminal.put("pendulum.topple.json", pendulum());
  const rounded = (csv) => csv.trim().replace(/\d+\.\d+/g, (number) => Number(number).toFixed(2));
  assert.equal(rounded(terminal.run(sweep)), rounded(table));
});

testListings("docs/commands.md", ["changed moment.step"], "diff prints those lines", (t, terminal, lines) => {
  const { bodies, joints } = pendulum();
  const [third, fourth, fifth] = [3, 4, 5].map((id) => ball("", [3 * id, 1], { id, type: "static" }));
  terminal.put("a.json", sceneOf([...bodies, third, fourth, fifth], { scripts: [{ source: "\n\na = 1" }] }));
  bodies[1].shapes[0].friction = 0.5;
  const moment = { step: 50, bodies: [{ id: 2, position: [-0.8, 3.4] }] };
  const pin = { ...joints[0], name: "pin" };
  terminal.put("b.json", sceneOf([...bodies, fifth, fourth], { scripts: [{ source: "\n\na = 2" }], joints: [pin], moment }));
  assert.equal(terminal.run("topple diff a.json b.json", 1).trim(), lines);
});

/**
 * A test of a row in the table of commands, with all of its options. The body gets a function that fills in the
 * placeholders. Each value is given under its placeholder, or under the option before that.
 */
function testSynopsis(words, body) {
  testListings("docs/commands.md", [words], words, (t, terminal, synopsis) => {
    terminal.put("scene.json", pendulum());
    terminal.put("heavy.json", { ...pendulum(), world: { gravity: [0, -20] } });
    const filled = (values) => {
      const all = { FILE: "scene.json", N: 30, S: 0.2, OPTIONS: "", ...values };
      const parts = synopsis.replace(/[[\]]/g, "").split(" ");
      const valueOf = (word, before) => (before?.startsWith("--") ? all[before] : undefined) ?? all[word] ?? word;
      return parts.map((word, i) => (word.startsWith("--") ? word : valueOf(word, parts[i - 1]))).join(" ");
    };
    return body(t, terminal, filled, synopsis);
  });
}

testSynopsis("topple [FILE]", async (t, terminal, filled) => {
  terminal.begin(filled());
  const settings = "settings/Topple/Topple.conf";
  await until(() => existsSync(terminal.path(settings)) && /recentFiles=.*scene\.json/.test(terminal.read(settings)));
});

testSynopsis("topple run FILE", (t, terminal, filled, synopsis) => {
  terminal.put("state.json", [[2, -100, -400, 0, 0, 0, 0]]);
  for (const place of synopsis.match(/--place ([\w|]+)/)[1].split("|")) {
    const files = { "--save": "later.topple.json", "--csv": "rows.csv", "--events": "events.jsonl" };
    const report = JSON.parse(terminal.run(filled({ STATE: "state.json", "--place": place, ...files })));
    assert.equal(terminal.readJson("later.topple.json").moment.step, report.step);
    assert.match(linesOf(terminal.read("rows.csv"))[1], /^0,0,2,bob,-1,4,/);
    assert.ok(existsSync(terminal.path("events.jsonl")));
  }
});

testSynopsis("topple sweep FILE", (t, terminal, filled) => {
  const csv = terminal.run(filled({ "--set": "bob.mass=1:3:1", NAME: "time" }));
  assert.deepEqual(linesOf(csv), ["bob.mass,time", "1,0.5", "2,0.5", "3,0.5"]);
});

testSynopsis("topple merge", (t, terminal, filled) => {
  terminal.put("ours.json", { ...pendulum(), view: { title: "Ours" } });
  terminal.run(filled({ BASE: "scene.json", OURS: "ours.json", THEIRS: "heavy.json" }));
  const { view, world } = terminal.readJson("ours.json");
  assert.deepEqual([view.title, world.gravity], ["Ours", [0, -20]]);
});

testSynopsis("topple convert", (t, terminal, filled, synopsis) => {
  const formats = synopsis.match(/--to ([\w|-]+)/)[1].split("|");
  assert.deepEqual(formats, topple("convert", "--help").match(/One of ([^.]+)/)[1].split(", "));
  const written = formats.map((format) => {
    terminal.run(filled({ IN: "scene.json", OUT: "out", "--to": format }));
    return String(terminal.read("out"));
  });
  assert.equal(new Set(written).size, formats.length);
});

testSynopsis("topple check", (t, terminal, filled) => {
  terminal.put("bad.json", sceneOf([{ shapes: [{ type: "circle", radius: -1 }] }]));
  assert.match(terminal.run(`${filled({ FILE: "bad.json" })} 2>&1`, 2), /shapes\[0\]\.radius/);
});

testSynopsis("topple diff", (t, terminal, filled) => {
  assert.match(terminal.run(filled({ A: "scene.json", B: "heavy.json", T: 0.001 }), 1), /gravity/);
});

testSynopsis("topple render", (t, terminal, filled) => {
  const sizeOf = (line) => (terminal.run(line), [16, 20].map((offset) => terminal.read("OUT.png").readUInt32BE(offset)));
  assert.deepEqual(sizeOf(filled()), sizeOf("topple render scene.json OUT.png"), "the sizes that are shown are the defaults");
});

testSynopsis("topple record", (t, terminal, filled) => {
  terminal.run(filled({ OUT: "swing.gif" }));
  assert.deepEqual(sizeOfGif(terminal.read("swing.gif")), ["GIF", 1280, 720]);
});

testSynopsis("topple serve", async (t, terminal, filled) => {
  const { url } = await terminal.serve(filled());
  assert.ok(bodyNamed(await (await fetch(`${url}scene.json`)).json(), "bob"));
});

testSynopsis("topple attach", async (t, terminal, filled) => {
  const game = await startRowServer(t);
  const line = filled({ URL: `ws://${game.address}`, S: 60, "--csv": "rows.csv", "--save": "game.topple.json" });
  assert.deepEqual(await recordRows(terminal, line, game, "rows.csv"), [1, 2, 3]);
  assert.ok(bodyNamed(terminal.readJson("game.topple.json"), "bob"));
});

for (const page of ["docs/commands.md", "docs/runtime.md"]) {
  testListings(page, ["topple gallery"], "the gallery has a page for each example", (t, terminal, gallery) => {
    terminal.run(gallery);
    const names = readdirSync(terminal.path("FOLDER"));
    assert.ok(names.includes("index.html") && names.includes("topple-runtime.js"));
    assert.equal(names.filter((name) => name.endsWith(".html")).length, readdirSync(fromRoot("resources/examples")).length + 1);
  });
}

testListings("docs/debugging.md", ["probeMatter(", "attach 8787"], "the editor attaches to the probe", async (t, terminal, probe, attach) => {
  assert.match(readSource("resources/runtime/probe.js"), /DEFAULT_PORT = 8787;/);
  const port = await freePort();
  for (const name of ["matter-js", "ws"]) terminal.link(`node_modules/${name}`, fromRoot(`tests/browser/node_modules/${name}`));
  terminal.put("node_modules/topple/package.json", readSource("resources/runtime/package.json.in"));
  terminal.put("node_modules/topple/probe.js", readSource("resources/runtime/probe.js"));
  const watch = 'const { update } = Matter.Engine; setInterval(() => console.log(Matter.Engine.update === update ? "alone" : "attached"), 50);';
  terminal.put("game.mjs", `${replaced(probe, "{ WebSocketServer })", `{ WebSocketServer, port: ${port} })`)}\n${watch}`);
  const game = terminal.begin(`"${process.execPath}" game.mjs`);
  await until(() => game.output);
  assert.match(game.output, /^alone/);
  terminal.begin(replaced(attach, "8787", port));
  await until(() => game.output.includes("attached"));
});

testListings("docs/debugging.md", ["attach ws://"], "a game is recorded without a window", async (t, terminal, attach) => {
  const game = await startRowServer(t);
  assert.deepEqual(await recordRows(terminal, replaced(attach, "localhost:8080", game.address), game, "frames.csv"), [1, 2, 3]);
  assert.ok(terminal.readJson("bug.topple.json").recording.frames.length > 0);
});

testListings("docs/formats.md", ["convert level.json", "--apply"], "a Matter.js level takes a saved state", (t, terminal, convert, apply) => {
  terminal.put("level.json", [{ id: 7, label: "crate", type: "rectangle", x: 100, y: -200, width: 50, height: 50 }]);
  terminal.run(convert);
  assert.deepEqual(bodyNamed(terminal.readJson("level.topple.json"), "crate").position, [1, 2]);
  terminal.put("save.json", [[7, 300, -400, 0, 0, 0, 0]]);
  terminal.run(apply);
  assert.deepEqual(bodyNamed(JSON.parse(terminal.run("topple run resumed.topple.json --steps 0")), "crate").position, [3, 4]);
});

testListings("docs/formats.md", ["car.rube.json", "--to matter"], "the car is exported", (t, terminal, toRube, toMatter) => {
  terminal.putExample("car.topple.json", "02-car");
  terminal.run(toRube);
  assert.equal(terminal.readJson("car.rube.json").joint.length, terminal.readJson("car.topple.json").joints.length);
  terminal.run(toMatter);
  terminal.run("topple convert car.topple.json usual.matter.json");
  const radiusIn = (name) => terminal.readJson(name).bodies.find(({ radius }) => radius).radius;
  near(radiusIn("out.json"), radiusIn("usual.matter.json") / 2, 0.001);
});

testListings("docs/formats.md", ["./matter_loader.js"], "Matter.js loads a level", async (t, terminal, source) => {
  terminal.put("level.topple.json", pendulum());
  terminal.run("topple convert level.topple.json level.matter.json && cp resources/viewer/matter_loader.js .");
  const { page } = await runInPage(t, terminal, source, ["engine", "bodiesById"]);
  const loaded = await page.evaluate(() => [window.bodiesById.get(2).position, window.engine.world.constraints.length]);
  assert.deepEqual(loaded, [{ x: 100, y: -400 }, 1]);
});

testListings("docs/formats.md", ["table.planck.json --to", "./planck_loader.js"], "planck.js loads the pinball table", async (t, terminal, convert, source) => {
  terminal.run(`${convert} && cp resources/viewer/planck_loader.js .`);
  const { logged } = await runInPage(t, terminal, source, []);
  const scene = readScene("resources/examples/18-pinball.topple.json");
  await until(() => logged.length > 2);
  const [position, points, ...images] = logged;
  position.split(" ").forEach((value, axis) => near(Number(value), bodyNamed(scene, "ball").position[axis], 0.1));
  assert.equal(Number(points), bodyNamed(scene, "target").custom.points);
  for (const image of images) assert.match(image, /data:image\//);
});

testListings("docs/games.md", ['"launch"'], "the play-through launches the ball and presses Up", (t, terminal, moves) => {
  const scripts = [{ source: "function onKey(key) show(key, time()) end" }];
  terminal.put("level.json", sceneOf([ball("ball", [0, 0])], { world: { gravity: [0, 0] }, scripts }));
  terminal.put("moves.jsonl", moves);
  const report = JSON.parse(terminal.run("topple run level.json --inputs moves.jsonl --steps 150"));
  bodyNamed(report, "ball").position.forEach((value, axis) => near(value, [24, 14][axis], 0.001));
  assert.deepEqual(report.values, { Up: 1.5 });
});

testListings("docs/lab.md", ["straight 3 m"], "the track is the one that LabTest types", (t, terminal, track) => {
  const typed = JSON.parse(readSource("tests/app/lab_test.cpp").match(/parts->insertPlainText\(("Slope.*")\)/)[1]);
  const partsOf = (text) => text.toLowerCase().replace(/,0| m|°/g, "").split(/[\r\n]+/);
  assert.deepEqual(partsOf(track), partsOf(typed));
});

testListings("docs/runtime.md", ["topple convert"], "the live page plays", async (t, terminal, convert) => {
  terminal.putExample("projectile.topple.json", "20-projectile");
  terminal.run(convert);
  await waitForLivePage(t, terminal.path("projectile.html"));
});

testListings("docs/runtime.md", ["find_package"], "the CMake listing is the project that try_install builds", (t, terminal, project) => {
  assert.equal(project, readSource("docs/examples/c/CMakeLists.txt").trim());
  assert.match(readSource("tests/support/try_install"), /cmake -S \S+docs\/examples\/c /);
});

testListings("docs/scripting.md", ["local hits"], "the script counts the hits of the bell", (t, terminal, source) => {
  const others = [ball("post", [5, 0], { type: "static" }), ball("other", [5, 2.25])];
  const scene = sceneOf([bell, ball("ball", [0, 2.25]), ...others], { scripts: [{ source }] });
  assert.deepEqual(reportOf(scene, 180).values, { hits: 3 }); // They come after 0.5, 1.5 and 2.5 s.
});

testListings("docs/scripting.md", ["after(2"], "the timer removes the ball two seconds after it lands", (t, terminal, source) => {
  const bodies = [bell, ball("ball", [0, 2.25])];
  for (const order of [bodies, [...bodies].reverse()]) {
    const namesAfter = (steps) => reportOf(sceneOf(order, { scripts: [{ source }] }), steps).bodies.map(({ name }) => name).sort();
    assert.deepEqual([namesAfter(145), namesAfter(300)], [["ball", "bell"], ["bell"]]);
  }
});

testListings("docs/streaming-protocol.md", ["new Decoder"], "the decoder logs each body's pose", async (t, terminal, source) => {
  const { url } = await serveFor(t, pendulum(), "--paused");
  const { logged } = await runInPage(t, terminal, replaced(source, "127.0.0.1:8080", url.host), []);
  await until(() => logged.includes("bob 1 4 0"));
});

testListings("docs/streaming-protocol.md", ["value +="], "the prediction is the decoder's", (t, terminal, source) => {
  const predict = new Function("value", "velocity", "span", "c", `${source}\nreturn [value, velocity];`);
  const track = Object.assign(new Track(1), { fresh: false });
  const signs = new Set();
  // Any bytes decode to some corrections, and the change of a value tells what its correction was.
  for (let seed = 1; seed <= 40; ++seed) {
    const span = 1 + (seed % 5);
    const [value, velocity] = [track.value[0], track.velocity[0]];
    readCorrections([track], Uint8Array.of(span, 128 + ((seed * 37) % 120), seed * 91, seed * 53));
    const c = (track.value[0] - value - velocity * span) / 64;
    assert.ok(Number.isInteger(c));
    assert.deepEqual(predict(value, velocity, span, c), [track.value[0], track.velocity[0]]);
    signs.add(Math.sign(c));
  }
  assert.equal(signs.size, 3);
});

testListings("docs/streaming.md", ["serve car.topple.json", "--host"], "a scene is served", async (t, terminal, local, network) => {
  terminal.putExample("car.topple.json", "02-car");
  terminal.putExample("lesson.topple.json", "05-pendulum-lesson");
  // A test must not listen on the network, so another address of loopback stands in for it.
  for (const [line, host] of [[local, "127.0.0.1"], [replaced(network, "0.0.0.0", "127.0.0.2"), "127.0.0.2"]]) {
    const { url } = await terminal.serve(line);
    assert.equal(url.hostname, host);
    const rows = JSON.parse(await firstMessage(`ws://${url.host}/?format=json`));
    assert.equal(rows.length, terminal.readJson(line.split(" ")[2]).bodies.length);
  }
});

testListings("docs/streaming.md", ["follow(Matter"], "Matter.js follows the stream", async (t, terminal, source) => {
  const { url } = await serveFor(t, pendulum());
  const { page } = await runInPage(t, terminal, replaced(source, "localhost:8080", url.host), ["bodies"]);
  for (const side of [-1, 1]) await page.waitForFunction((side) => side * window.bodies.get(2).position.x > 0, side);
  const { x, y } = await page.evaluate(() => window.bodies.get(2).position);
  near(Math.hypot(x, y + 400), 100, 0.5);
});

testListings("docs/streaming.md", ["proxy_pass"], "nginx passes the page and the stream on", async (t, terminal, location) => {
  const proxy = `127.0.0.1:${await freePort()}`;
  const { url } = await serveFor(t, pendulum(), "--paused", "--port", String(await freePort()), "--public-address", `http://${proxy}/`, "--token", "word");
  const folders = ["client_body", "proxy", "fastcgi", "uwsgi", "scgi"].map((name) => `${name}_temp_path temp;`).join(" ");
  const server = `server { listen ${proxy}; ${replaced(location, "127.0.0.1:8080", url.host)} }`;
  terminal.put("nginx.conf", `daemon off; master_process off; pid nginx.pid; events {} http { access_log off; ${folders} ${server} }`);
  const nginx = 'nginx -e stderr -p "$PWD" -c nginx.conf';
  terminal.run(`${nginx} -t && rm -f nginx.pid`);
  terminal.begin(nginx);
  await until(() => existsSync(terminal.path("nginx.pid")));
  await waitForPhase(await openViewer(t, `http://${proxy}/?token=word`), "paused");
});

testListings("docs/streaming.md", ["--publish"], "a scene is published to a relay", async (t, terminal, serve) => {
  terminal.put("talk.topple.json", pendulum());
  const relay = await startRelay();
  t.after(() => relay.stop());
  const server = await terminal.serve(replaced(serve, "ws://127.0.0.1:8081/publish?secret=SECRET", relay.publishUrl));
  const link = await relayLinkOf(server);
  assert.equal(link.host, relay.url.host);
  await waitForPhase(await openViewer(t, link), "live");
});

// These build the program or take minutes, so the tests only check that what they name exists.

testEach(/^(?:(\w+)=\S+ )?\.\/dev (\S+) ?(.*)/, "each ./dev command is one that dev has", (variable, command, rest) => {
  const benchmarks = ["tests/bench/model_bench.cpp", "tests/browser/bench/solver_scenes.js", "dev"].map(readSource).join();
  const named = command === "bench" ? [...rest.split(" "), variable].filter(Boolean) : [];
  return readSource("dev").includes(`\n${command})`) && named.every((word) => new RegExp(`\\b${word}\\b`).test(benchmarks));
});

testEach(/^(?:(\w+)=\S+ )?build\/(core|app)_tests ?(\w*)$/, "each test class is in the program that is named", (variable, program, name) => {
  const sources = { core: ["tests/model", "tests/io"], app: ["tests/widgets", "tests/app"] }[program]
    .flatMap((folder) => readdirSync(fromRoot(folder), { recursive: true }).map((file) => `${folder}/${file}`))
    .filter((file) => file.endsWith(".cpp"))
    .map(readSource)
    .join();
  return (!name || sources.includes(`TOPPLE_TEST(${name})`)) && (!variable || sources.includes(`"${variable}"`));
});

/** The page, words in the listing, the file that runs it, and the words with which that file does so. */
const RUN_ELSEWHERE = [
  ["docs/games.md", "--expect", "tests/app/slingshot_test.cpp", 'listingWith("--expect")'],
  ["docs/games.md", "topple sweep", "tests/app/slingshot_test.cpp", 'listingWith("topple sweep")'],
  ["docs/games.md", "git config", "tests/app/slingshot_test.cpp", 'listingWith("merge.topple")'],
  ["docs/games.md", ".gitattributes", "tests/app/slingshot_test.cpp", 'listingWith("merge.topple")'],
  ["docs/runtime.md", "import { load }", "tests/browser/runtime.test.js", 'fromRoot("docs/runtime.md")'],
  ["docs/runtime.md", "cmake --install", "tests/support/try_install", "cmake --install"],
  ["README.md", "cmake -B build", "dev", "cmake --build"], // With options of its own, as a second build would take minutes.
];

for (const [page, words, file, proof] of RUN_ELSEWHERE) {
  testListings(page, [words], `${file} runs "${words}"`, () => assert.ok(readSource(file).includes(proof)));
}

test("every listing has a test", () => {
  assert.deepEqual(listings.filter((each) => !covered.has(each)).map(placeOf), []);
});

test("listings are found in every form that Markdown has", () => {
  const page = [
    "```sh\na # b\nc\n```",
    "1. Step\n\n   ```js\n   d\n   ```",
    "~~~\ne\n~~~",
    "    f",
    "`topple check`, `g` and `topple run\nh`",
    "| `topple diff i\\|j` |",
  ];
  const found = codeIn(page.join("\n\n")).filter(isListing).map(({ text }) => text);
  assert.deepEqual(found, ["a", "c", "d", "e", "f", "topple run h", "topple diff i|j"]);
});

test("the pages name the commands and options that --help lists, and no others", () => {
  const optionsIn = (text) => text.match(/(?<![\w-])--[a-z][a-z-]*/g) ?? [];
  const helps = new Map(COMMANDS.map((name) => [name, optionsIn(topple(name, "--help"))]));
  const all = [...helps.values()].flat();
  const named = new Set();
  for (const piece of allCode.filter(({ language }) => language === "inline" || language === "sh")) {
    const { text, heading, row } = piece;
    const first = text.match(/\btopple ([a-z]+)\b(?![./])/)?.[1];
    if (first) assert.ok(helps.has(first), placeOf(piece));
    else if (isCommand(piece)) continue;
    const owner = [first, text.split(" ")[0], row?.match(/`topple (\w+)/)?.[1], heading?.match(/Option of `(\w+)`/)?.[1]].find((name) => helps.has(name));
    for (const option of optionsIn(text)) {
      assert.ok((helps.get(owner) ?? all).includes(option), `${placeOf(piece)} has ${option}`);
      named.add(option);
    }
  }
  assert.deepEqual(all.filter((option) => !named.has(option)), []);
});

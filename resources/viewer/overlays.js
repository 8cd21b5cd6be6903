import { byId, formatQuantity, setRows, setText } from "./dom.js";
import { bodyOf, poseOf } from "./space.js";

/** @typedef {import("./decoder.js").State} State */
/** @typedef {import("./source.js").Source} Source */

const NOTICES = {
  starting: ["Starting", ""],
  failed: ["Cannot run", ""],
  connecting: ["Connecting", "Waiting for the presenter…"],
  vacant: ["Nobody here", "Nobody is presenting at this link. Check the link, or wait for the presenter to start."],
  lost: ["Connection lost", "Trying again. If the presenter has started sharing anew, ask for the new link."],
  silent: ["No signal", "Nothing is coming from the presenter. This is the last picture."],
  full: ["No room", "The server is full. You will get in when somebody leaves."],
  refused: ["Link expired", "This link no longer lets you in. Ask the presenter for the new one."],
  dropped: ["Disconnected", "The presenter has closed this connection."],
  incompatible: ["Out of date", "The presenter's Topple is of another version than this page. Reload it."],
};

/** @type {(state: State, source: Source) => string[]} */
function phaseOf({ running, inPast, seeking, info }, source) {
  if (source.atRest) return ["paused", "At rest"];
  if (source.files && running && !inPast) return ["live", "Running"];
  if (seeking) return ["rewinding", "Rewinding"];
  if (!running) return ["paused", "Paused"];
  if (source.secondsLate) return ["late", `${source.secondsLate} s late`];
  const speed = info.speed === 1 ? "" : ` ${Number(info.speed.toPrecision(2))}×`;
  return inPast ? ["replaying", `Replaying${speed}`] : ["live", `Live${speed}`];
}

/**
 * @param {Source} source
 * @param {State | null} state
 */
export function showStatus(source, state) {
  const { status } = source;
  const notice = status === "open" ? null : NOTICES[status];
  const [phase, label] = notice ? [status, notice[0]] : state ? phaseOf(state, source) : ["", ""];
  if (document.body.dataset.phase !== phase) document.body.dataset.phase = phase;
  setText(byId("status"), label);
  const hint = state?.info.grabsAllowed && phase === "live" && !source.files ? "Drag a body to move it" : "";
  setText(byId("hint"), hint);
  setText(byId("notice"), source.notice || (notice?.[1] ?? ""));
  if (!state) return;
  const { title, stepsPerSecond } = state.info;
  setText(byId("description"), state.info.description ?? "");
  setText(byId("title"), title || "Topple");
  setText(byId("pageTitle"), title ? `${title} – Topple` : "Topple");
  setText(byId("time"), `${(state.step / stepsPerSecond).toFixed(2)} s`);
  setText(byId("step"), `step ${state.step}`);
  byId("download").hidden = !state.info.copiesAllowed;
  byId("try").hidden = !state.info.runsAllowed || status !== "open";
  byId("shown").hidden = state.values.length === 0;
  setRows(byId("shown"), state.values.map(({ name, text }) => [name, text]));
}

/**
 * @param {State} state
 * @param {number | null} id
 * @param {import("./connection.js").Reading | null} reading A relay gives none, and so no velocities.
 */
export function showBody(state, id, reading) {
  const body = bodyOf(state, id);
  byId("card").hidden = !body;
  if (!body) return;
  const exact = reading?.body === id ? reading : null;
  const [x, y, angle] = exact ? [...exact.position, exact.angle] : poseOf(state, id);
  const rows = [
    ["x", formatQuantity(x, "m")],
    ["y", formatQuantity(y, "m")],
    ["Angle", formatQuantity(angle, "rad")],
  ];
  if (state.info.interactive && body.type !== "static") {
    rows.push(["Speed", formatQuantity(exact ? Math.hypot(...exact.linearVelocity) : NaN, "m/s")]);
    rows.push(["Spin", formatQuantity(exact?.angularVelocity ?? NaN, "rad/s")]);
  }
  rows.push(body.type === "dynamic" ? ["Mass", formatQuantity(body.mass, "kg", 0)] : ["Type", body.type]);
  setText(byId("name"), body.name || `Body ${body.id}`);
  setRows(byId("values"), rows);
}

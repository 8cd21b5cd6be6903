import { byId, changeDetector, csvFile, saveAs, setText } from "./dom.js";
import { themeColor } from "./surface.js";

/**
 * @typedef {object} Trials
 * @property {string[]} headings
 * @property {(number | null)[][]} rows
 * @property {number} x The chart's columns.
 * @property {number} y
 * @property {string} fit
 * @property {string} fitText
 * @property {number[][]} curve The corners of the fitted curve.
 * @property {string} csv
 * @property {{control: string, count: number}} [range]
 */

/** @param {string} id */
const selectById = (id) => /** @type {HTMLSelectElement} */ (byId(id));
/** @param {number | null} value */
const trialCellText = (value) => (value === null ? "–" : String(Number(value.toPrecision(5))));

/** The table of trials and its chart. Only a run of one's own can change them. */
export class TrialsView {
  /** @type {boolean | undefined} It is unset until the viewer has chosen. */
  #isWanted;
  isShown = false;
  /** @type {import("./decoder.js").Info | undefined} */
  #info;
  #isOwn = false;
  #savedCsv = "";
  #changed = changeDetector();

  /** @param {(message: import("./host.js").Message) => void} send */
  constructor(send) {
    const rowCount = () => this.#info?.trials?.rows.length ?? 0;
    byId("trialsToggle").onclick = () => (this.#isWanted = !this.isShown);
    byId("addTrial").onclick = () => send({ type: "addTrials", isRange: false });
    byId("runTrials").onclick = () => send({ type: "addTrials", isRange: true });
    byId("removeTrial").onclick = () => send({ type: "removeTrials", first: rowCount() - 1, count: 1 });
    byId("clearTrials").onclick = () => confirm("Remove all rows?") && send({ type: "removeTrials", first: 0, count: rowCount() });
    byId("saveTrials").onclick = () => {
      this.#savedCsv = this.#info?.trials?.csv ?? "";
      saveAs(csvFile(this.#savedCsv), `${this.#info?.title} trials`, "csv");
    };
    addEventListener("beforeunload", (event) => {
      if (this.#isOwn && rowCount() > 0 && this.#info?.trials?.csv !== this.#savedCsv) event.preventDefault();
    });
    byId("trialAxes").onchange = () => {
      const [x, y, fit] = ["trialX", "trialY", "trialFit"].map((id) => Math.max(0, selectById(id).selectedIndex));
      send({ type: "chartTrials", x, y, fit });
    };
  }

  /** @type {(info: import("./decoder.js").Info, isOwn: boolean) => void} */
  show(info, isOwn) {
    if (!this.#changed([info, isOwn, this.#isWanted, innerWidth, innerHeight, themeColor("canvas")])) return;
    this.#info = info;
    this.#isOwn = isOwn;
    const { trials } = info;
    this.isShown = trials !== undefined && (this.#isWanted ?? info.plots.length === 0);
    byId("trialsToggle").hidden = !trials;
    byId("trialsToggle").setAttribute("aria-pressed", String(this.isShown));
    byId("trials").hidden = !this.isShown;
    if (!trials || !this.isShown) return;
    const hasRows = trials.rows.length > 0;
    byId("addTrial").hidden = !isOwn;
    byId("runTrials").hidden = !isOwn || !trials.range;
    setText(byId("runTrials"), `Run ${trials.range?.count} trials`);
    byId("removeTrial").hidden = byId("clearTrials").hidden = !isOwn || !hasRows;
    byId("saveTrials").hidden = byId("trialChart").hidden = !hasRows;
    byId("trialAxes").toggleAttribute("disabled", !isOwn);
    for (const [id, column] of Object.entries({ trialX: trials.x, trialY: trials.y }))
      selectById(id).replaceChildren(...trials.headings.map((text, i) => new Option(text, undefined, false, i === column)));
    selectById("trialFit").value = trials.fit;
    setText(byId("trialFitText"), trials.fitText);
    byId("trialTable").replaceChildren(newTableRow("th", trials.headings), ...trials.rows.map((row) => newTableRow("td", row.map(trialCellText))));
    if (hasRows) paintTrials(trials);
  }

  hide() {
    this.#isWanted = false;
  }
}

/** @type {(tag: string, texts: string[]) => HTMLElement} */
function newTableRow(tag, texts) {
  const row = document.createElement("tr");
  row.append(...texts.map((textContent) => Object.assign(document.createElement(tag), { textContent })));
  return row;
}

/** @param {Trials} trials */
function paintTrials({ rows, x, y, curve }) {
  const canvas = /** @type {HTMLCanvasElement} */ (byId("trialCanvas"));
  const [width, height] = [canvas.clientWidth, canvas.clientHeight];
  Object.assign(canvas, { width: width * devicePixelRatio, height: height * devicePixelRatio });
  const points = /** @type {number[][]} */ (rows.map((row) => [row[x], row[y]]).filter((point) => point.every(Number.isFinite)));
  const context = canvas.getContext("2d");
  if (!context || points.length === 0) return;
  const [across, up] = [0, 1].map((axis) => [Math.min, Math.max].map((end) => end(...points.map((point) => point[axis]))));
  const [left, right, top, bottom] = [56, width - 12, 10, height - 24];
  /** @type {(value: number, ends: number[]) => number} */
  const shareOf = (value, [low, high]) => (low < high ? (value - low) / (high - low) : 0.5);
  /** @type {(point: number[]) => [number, number]} */
  const place = (point) => [left + (right - left) * shareOf(point[0], across), bottom - (bottom - top) * shareOf(point[1], up)];
  context.scale(devicePixelRatio, devicePixelRatio);
  context.strokeStyle = themeColor("grid-major");
  context.strokeRect(left, top, right - left, bottom - top);
  context.strokeStyle = context.fillStyle = themeColor("muted");
  Object.assign(context, { font: "12px system-ui, sans-serif", textBaseline: "middle", textAlign: "right" });
  for (const value of up) context.fillText(trialCellText(value), left - 7, place([0, value])[1], left - 7);
  context.fillText(trialCellText(across[1]), right, bottom + 14);
  context.textAlign = "left";
  context.fillText(trialCellText(across[0]), left, bottom + 14);
  for (const corner of curve) context.lineTo(...place(corner));
  context.stroke();
  context.fillStyle = themeColor("accent");
  for (const point of points) {
    context.beginPath();
    context.arc(...place(point), 3.5, 0, 2 * Math.PI);
    context.fill();
  }
}

import { byId, setText } from "./dom.js";
import { inflate, OwnRun } from "./own_run.js";
import { Presenter } from "./presenter.js";
import { Viewer } from "./viewer.js";

const NOTICE_TIME = 8000;

// A relay compares tokens as they are spelled, and URLSearchParams would spell them anew.
const query = location.search.slice(1).split("&").filter((pair) => pair && !pair.startsWith("format="));
const presenter = new Presenter(new URL(`./?${query.join("&")}`, location.href));
const viewer = new Viewer(presenter);
presenter.onOpen = () => viewer.source === presenter && viewer.controls.repeatHolds();
byId("download").setAttribute("href", presenter.urlOf("scene.json").href);

/** @type {Uint8Array | undefined} */
let module;

/** Takes the presenter's present moment into a run on this device. The presenter shows until that has started. */
async function tryIt() {
  const button = /** @type {HTMLButtonElement} */ (byId("try"));
  const [label, wasRunning] = [button.textContent ?? "", viewer.shown?.running];
  button.disabled = true;
  setText(button, "Copying…");
  const run = new OwnRun();
  const state = await run.start(
    () => new Worker(new URL("./worker.js", import.meta.url), { type: "module" }),
    async () => {
      const [scene, runtime] = await Promise.all([presenter.download("moment").then(inflate), module ?? presenter.download("runtime").then(inflate)]);
      return [(module = runtime), scene];
    },
  );
  button.disabled = false;
  setText(button, label);
  if (!state) {
    run.close();
    presenter.notice = run.notice;
    return void setTimeout(() => (presenter.notice = ""), NOTICE_TIME);
  }
  if (wasRunning) run.send({ type: "play" });
  Object.assign(window, { run });
  viewer.use(run);
  byId("back").hidden = false;
  byId("back").onclick = () => {
    byId("back").hidden = true;
    viewer.use(presenter);
    run.close();
  };
}

byId("try").addEventListener("click", tryIt);

// A global, for the browser's console and for tests.
Object.assign(window, { viewer });

import { Viewer } from "./viewer.js";

const streamUrl = new URL(`.${location.search}`, location.href);
streamUrl.protocol = location.protocol === "https:" ? "wss:" : "ws:";
streamUrl.searchParams.set("format", "compact");

// A global, for the browser's console and for tests.
Object.assign(window, { viewer: new Viewer(streamUrl) });

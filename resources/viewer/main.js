import { Viewer } from "./viewer.js";

// A relay compares tokens as they are spelled, and URLSearchParams would spell them anew.
const query = location.search.slice(1).split("&").filter((pair) => pair && !pair.startsWith("format="));
const pageUrl = new URL(`./?${query.join("&")}`, location.href);
const streamUrl = new URL(`./?${[...query, "format=compact"].join("&")}`, location.href);
streamUrl.protocol = location.protocol === "https:" ? "wss:" : "ws:";

// A global, for the browser's console and for tests.
Object.assign(window, { viewer: new Viewer(streamUrl, pageUrl) });

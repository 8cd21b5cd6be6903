// Takes the place of main.js in an exported page. io/exporters/web_page.cpp joins the modules into one script, so each
// import must be on one line and name what it takes, and each export must be a declaration.

import { Replay } from "./replay.js";
import { Viewer } from "./viewer.js";

const replay = new Replay();
const nowhere = new URL("about:blank");
// Globals, for the browser's console and for tests.
Object.assign(window, { replay, viewer: new Viewer(nowhere, nowhere, replay) });

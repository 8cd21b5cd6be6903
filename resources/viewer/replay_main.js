// Takes the place of main.js in a page that replays a run. io/exporters/web_page.cpp writes such a page.

import { Replay } from "./replay.js";
import { Viewer } from "./viewer.js";

const replay = new Replay();
// Globals, for the browser's console and for tests.
Object.assign(window, { replay, viewer: new Viewer(replay) });

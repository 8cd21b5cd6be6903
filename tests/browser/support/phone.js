// A phone for the window's tests. It opens the address that the command line names, and answers each line of its input,
// which is the body of a function of Playwright's `page`, with a line of JSON.

import { createInterface } from "node:readline";

import { launch, PHONE } from "./chromium.js";

const browser = await launch();
const page = await browser.newPage(PHONE);
const faults = [];
page.on("pageerror", (error) => faults.push(error.message));
await page.goto(process.argv[2]);
await page.waitForFunction(() => window.viewer?.shown);

const AsyncFunction = (async () => {}).constructor;
for await (const line of createInterface(process.stdin)) {
  const answer = await new AsyncFunction("page", line)(page).catch((error) => void faults.push(error.message));
  console.log(JSON.stringify({ answer, faults }));
}
await browser.close();

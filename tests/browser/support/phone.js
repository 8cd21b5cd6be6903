// A phone for the window's tests. It opens the address that the command line names, and answers each line of its input,
// which is the body of a function of Playwright's `page`, with a line of JSON.

import { answerLines } from "./answer.js";
import { launch, PHONE } from "./chromium.js";

const browser = await launch();
const page = await browser.newPage(PHONE);
const faults = [];
page.on("pageerror", (error) => faults.push(error.message));
await page.goto(process.argv[2]);
await page.waitForFunction(() => window.viewer?.shown);

await answerLines({ page }, faults);
await browser.close();

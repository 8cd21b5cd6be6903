// Usage: node play_calls.mjs TOPPLE_JS PLAN
// The plan is a JSON list of calls, such as ["step", 5]. This prints a list of what each gave, or of its error.
import { readFileSync } from "node:fs";
import { pathToFileURL } from "node:url";

const { load } = await import(pathToFileURL(process.argv[2]));
const outcomes = [];
let run;
for (const [method, ...values] of JSON.parse(readFileSync(process.argv[3]))) {
  try {
    if (method === "load") run = await load(values[0]);
    outcomes.push(method === "load" ? "" : method === "hash" ? run.report().hash : (run[method](...values) ?? ""));
  } catch (error) {
    outcomes.push(error.message);
  }
}
console.log(JSON.stringify(outcomes));

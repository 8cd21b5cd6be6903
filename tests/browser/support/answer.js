import { createInterface } from "node:readline";

const AsyncFunction = (async () => {}).constructor;

/** Runs each line of the input as the body of a function that has these variables, and prints a line of JSON for it. */
export async function answerLines(variables, faults = []) {
  for await (const line of createInterface(process.stdin)) {
    const run = new AsyncFunction(...Object.keys(variables), line);
    const answer = await run(...Object.values(variables)).catch((error) => void faults.push(error.message));
    console.log(JSON.stringify({ answer, faults }));
  }
}

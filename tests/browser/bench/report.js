/** Prints a row of a benchmark. A missed target fails the process. */
export function report(name, value, target = "", met = true) {
  console.log(`${name.padEnd(58)}${value.padStart(12)}  ${target}${met ? "" : "  MISSED"}`);
  if (!met) process.exitCode = 1;
}

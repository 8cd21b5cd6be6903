// Reads the listings out of the Markdown, and gives them a folder to run in.
import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { copyFileSync, mkdirSync, readdirSync, readFileSync, symlinkSync, writeFileSync } from "node:fs";
import { delimiter, dirname, join, resolve } from "node:path";
import { examplePath, fromRoot, newPath, program, start } from "./processes.js";

export const readSource = (path) => readFileSync(fromRoot(path), "utf8");

const COMMAND = /^(\w+=\S+ )*((build\/\w+|topple|\.\/dev|cmake|npm|npx|node|git) |build\/\w+_tests$)/;

/** A name such as `topple check` or `topple run --csv`, which cannot be run as it stands. */
const NAME_OF_COMMAND = /^(topple [a-z]+( --[a-z-]+)*|npm install)$/;

/**
 * Returns all code in a page. The `language` is a fence's tag, "indented" or "inline". Each line of a shell block is a
 * piece by itself, without its comment. Inline code in a table has the table's `heading` and its `row`.
 */
export function codeIn(markdown) {
  const pieces = [];
  const blank = (text) => text.replace(/[^\n]/g, "");
  const add = (source, offset, language, text, table = {}) =>
    pieces.push({ line: source.slice(0, offset).split("\n").length, language, text, ...table });

  const unfenced = markdown.replace(/^([ >]*)(```+|~~~+) *(\S*).*\n([^]*?)^[ >]*\2[`~]* *$/gm, (all, indent, fence, tag, body, offset) => {
    const lines = body.trimEnd().split("\n").map((line) => line.slice(indent.length));
    const texts = tag === "sh" ? lines.map((line) => line.replace(/(^|\s+)#.*/, "")).filter(Boolean) : [lines.join("\n")];
    for (const text of texts) add(markdown, offset, tag, text);
    return blank(all);
  });
  const prose = unfenced.replace(/(?<=\n\n)(( {4}|\t).*\n?)+/g, (all, line, indent, offset) => {
    add(unfenced, offset, "indented", all.trim());
    return blank(all);
  });
  for (const { 1: code, index } of prose.matchAll(/`([^`]+)`/g)) {
    const lines = prose.slice(0, index).split("\n\n").pop().split("\n");
    const table = lines[0].startsWith("|") ? { heading: lines[0], row: lines.at(-1) } : {};
    add(prose, index, "inline", code.replace(/\s+/g, " ").replaceAll("\\|", "|"), table);
  }
  return pieces;
}

export const isCommand = ({ language, text }) => language === "sh" || (language === "inline" && COMMAND.test(text));

/** Whether a reader can run this piece of code, or compare output with it. */
export const isListing = (piece) => piece.language !== "inline" || (isCommand(piece) && !NAME_OF_COMMAND.test(piece.text));

const inDocs = readdirSync(fromRoot("docs"), { recursive: true }).map((name) => `docs/${name}`);

export const allCode = [...readdirSync(fromRoot("")), ...inDocs]
  .filter((page) => page.endsWith(".md"))
  .flatMap((page) => codeIn(readSource(page)).map((piece) => ({ page, ...piece })));

/** A reader's shell in a new folder, which has `topple` on the path, `build/topple` and `resources`. */
export class Terminal {
  folder = newPath();
  #test;
  #env = {
    ...process.env,
    PATH: [this.path("build"), process.env.PATH, "/usr/sbin"].join(delimiter),
    QT_QPA_PLATFORM: "offscreen",
    XDG_CONFIG_HOME: this.path("settings"),
    XDG_DATA_HOME: this.path("data"),
  };

  /** What it starts ends with the test. */
  constructor(test) {
    this.#test = test;
    this.link("build/topple", resolve(program));
    this.link("resources", fromRoot("resources"));
  }

  path(name) {
    return join(this.folder, name);
  }

  link(name, target) {
    symlinkSync(target, this.#newFile(name));
  }

  put(name, contents) {
    writeFileSync(this.#newFile(name), typeof contents === "string" ? contents : JSON.stringify(contents));
  }

  putExample(name, example) {
    copyFileSync(examplePath(example), this.path(name));
  }

  read(name) {
    return readFileSync(this.path(name));
  }

  readJson(name) {
    return JSON.parse(this.read(name));
  }

  /** Returns the output, and throws unless the command ends with that status. */
  run(line, status = 0) {
    const options = { cwd: this.folder, env: this.#env, encoding: "utf8", stdio: "pipe" };
    return execFileSync("bash", ["-c", `${line}\ntest $? = ${status}`], options);
  }

  /** Leaves a command running. `stop` returns its status. */
  begin(line) {
    const child = spawn("bash", ["-c", `exec ${line}`], { cwd: this.folder, env: this.#env });
    const closed = once(child, "close").then(([status]) => status);
    const job = { output: "", closed, stop: (signal) => (child.kill(signal), closed) };
    for (const stream of [child.stdout, child.stderr]) stream.on("data", (text) => (job.output += text));
    this.#test.after(() => job.stop());
    return job;
  }

  /** Starts a `topple serve` command on a free port. */
  async serve(line) {
    const server = await start("bash", ["-c", `cd "$0" && exec ${line} --port 0`, this.folder], this.#env);
    this.#test.after(() => server.stop());
    return server;
  }

  #newFile(name) {
    mkdirSync(dirname(this.path(name)), { recursive: true });
    return this.path(name);
  }
}

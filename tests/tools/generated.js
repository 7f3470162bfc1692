// Large logs, made once and kept under target/.
import { execFileSync } from "node:child_process";
import { appendFileSync, existsSync, mkdirSync, readFileSync, renameSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { root } from "./site.js";

const SUITES = 315;

/**
 * @param {string} name
 * @param {(path: string) => void} write
 * @returns {string} its path
 */
export function generated(name, write) {
  const folder = join(root, "target", "generated");
  const path = join(folder, name);
  if (!existsSync(path)) {
    mkdirSync(folder, { recursive: true });
    write(`${path}.part`);
    renameSync(`${path}.part`, path);
  }
  return path;
}

/** @param {number} tasks @param {number} days */
export function messages(tasks, days) {
  const generator = join(root, "tests", "tools", "make_messages.py");
  return generated(`messages-${tasks}x${days}.ndjson`, (path) => execFileSync("python3", [generator, path, `--tasks=${tasks}`, `--days=${days}`]));
}

/** The ecFlow recording as many suites, which makes a million messages. */
export function recording() {
  return generated("recording.ndjson", (path) => {
    const text = readFileSync(join(root, "tests", "samples", "ecflow", "messages.ndjson"), "utf8");
    writeFileSync(path, "");
    for (let suite = 0; suite < SUITES; suite++) appendFileSync(path, text.replaceAll("/global_fc/", `/global_fc_${suite}/`));
  });
}

/** The generator's million, each wrapped in a hit. */
export function elasticdump() {
  return generated("elasticdump.ndjson", (path) => {
    const lines = readFileSync(messages(6500, 31), "latin1").trimEnd().split("\n");
    const hit = (/** @type {string} */ line, /** @type {number} */ id) => `{"_index":"ecflow-client-2020-12","_id":"${id.toString(36).padStart(20, "x")}","_score":1.0,"_source":${line}}\n`;
    writeFileSync(path, "");
    for (let at = 0; at < lines.length; at += 10_000) appendFileSync(path, lines.slice(at, at + 10_000).map((line, nth) => hit(line, at + nth)).join(""));
  });
}

export function snapshot() {
  const path = join(root, "target", "generated", "messages.runlens");
  execFileSync(join(root, "target", "release", "runlens"), ["pack", messages(6500, 31), "-o", path], { stdio: "ignore" });
  return path;
}

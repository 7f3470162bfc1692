// Times the release build of the command line, and DuckDB as its baseline.
import { execFileSync, spawnSync } from "node:child_process";
import { closeSync, openSync, readFileSync } from "node:fs";
import { join } from "node:path";

import { root } from "../tools/site.js";
import { median } from "./figures.js";

export const RUNLENS = process.env.RUNLENS_BINARY ?? join(root, "target", "release", "runlens");

/** Its output goes to a file, so that Node's reading of it is not timed. @param {string[]} args @param {{input?: string, rounds?: number}} options */
export function timeCommand(args, { input, rounds = 3 } = {}) {
  const path = join(root, "target", "bench-output");
  const runs = Array.from({ length: rounds }, () => {
    const [out, started] = [openSync(path, "w"), performance.now()];
    const { status, stderr } = spawnSync(RUNLENS, args, { input, encoding: "utf8", stdio: ["pipe", out, "pipe"] });
    const seconds = (performance.now() - started) / 1000;
    closeSync(out);
    if (status !== 0) throw new Error(stderr);
    return seconds;
  });
  return { seconds: median(runs), stdout: readFileSync(path, "utf8") };
}

/** In MB, or NaN without GNU time. @param {string[]} args */
export function peakMemory(args) {
  const { status, stderr } = spawnSync("time", ["--format=%M", RUNLENS, ...args], { encoding: "utf8", stdio: ["ignore", "ignore", "pipe"] });
  return status === 0 ? Number(stderr.trim().split("\n").pop()) / 1000 : NaN;
}

/** The query alone, without the start of Python. @param {string} query @param {string} file stands for its `?` */
export function timeDuckDb(query, file) {
  const script = "import duckdb, sys, time; started = time.perf_counter(); duckdb.execute(sys.argv[1], [sys.argv[2]]).fetchall(); print(time.perf_counter() - started)";
  return Number(execFileSync(process.env.DUCKDB_PYTHON ?? "python3", ["-c", script, query, file], { encoding: "utf8" }).trim().split(/\s/).pop());
}

// The command line on a million messages, beside DuckDB, and beside its own snapshot.

import { statSync } from "node:fs";

import { elasticdump, messages, recording, snapshot } from "../tools/generated.js";
import { timeCommand, timeDuckDb } from "./command.js";
import { median, printTable } from "./figures.js";

const ROUNDS = 7;

/** @param {string} file @param {string} prefix */
function timeGrouping(file, prefix) {
  return timeDuckDb(`select count(*), max(last) from (select max(${prefix}time) last from read_ndjson(?) group by ${prefix}data.ecf_name, ${prefix}data.ecf_date)`, file);
}

export async function benchNative() {
  const rows = [["`runlens tasks`", "DuckDB", "Runlens", "Times as fast (target 1.5)"]];
  for (const [name, file] of Object.entries({ Generator: messages(6500, 31), "The recording’s layout": recording(), elasticdump: elasticdump() })) {
    const rounds = Array.from({ length: ROUNDS }, () => [timeGrouping(file, name === "elasticdump" ? "_source." : ""), timeCommand(["tasks", file], { rounds: 1 }).seconds]);
    const [baseline, own] = [0, 1].map((side) => median(rounds.map((round) => round[side])));
    rows.push([name, `${baseline.toFixed(2)} s`, `${own.toFixed(2)} s`, (baseline / own).toFixed(2)]);
  }
  printTable(rows);

  // A filter that nothing passes leaves the load alone, and findings are worked out whatever the filter.
  const [file, packed] = [messages(6500, 31), snapshot()];
  const [load, opened, found] = [["tasks", file], ["tasks", packed], ["findings", packed]].map((args) => timeCommand([...args, "--task=none"], { rounds: ROUNDS }).seconds);
  const share = (/** @type {number} */ seconds) => [`${seconds.toFixed(2)} s`, `${((100 * seconds) / load).toFixed(0)}%`];
  printTable([
    ["A million messages", "Time", "Of their load"],
    ["Load", ...share(load)],
    [`Open their snapshot, which is ${(statSync(file).size / statSync(packed).size).toFixed(0)} times smaller`, ...share(opened)],
    ["Findings", ...share(found - opened)],
  ]);
}

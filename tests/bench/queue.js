// A million jobs replayed under each policy, beside a tenth of them, and beside only reading them.

import { appendFileSync, writeFileSync } from "node:fs";

import { generated } from "../tools/generated.js";
import { timeCommand } from "./command.js";
import { printTable } from "./figures.js";

const POOL = 8192;
const LONGEST_RUN_S = 3600;
const START_S = Date.UTC(2026, 0, 1) / 1000;

/**
 * An export in which jobs of mixed sizes and limits ran in waves that fill the pool.
 * @param {number} jobs
 * @param {number} atOnce so many in a row are submitted at the same time
 */
function writeExport(jobs, atOnce) {
  return generated(`queue-${jobs}-${atOnce}.txt`, (path) => {
    let seed = 18;
    const random = () => (seed = (seed * 48_271) % 2_147_483_647) / 2_147_483_647;
    const stamp = (/** @type {number} */ seconds) => new Date(1000 * (START_S + seconds)).toISOString().slice(0, 19);
    const length = (/** @type {number} */ seconds) => new Date(1000 * seconds).toISOString().slice(11, 19);
    writeFileSync(path, "JobID|JobName|NCPUS|Timelimit|Submit|Start|End|State\n");
    let wave = LONGEST_RUN_S;
    let used = 0;
    let submitted = 0;
    let lines = "";
    for (let job = 0; job < jobs; job++) {
      const cores = Math.ceil(1024 ** (random() ** 2));
      const run = Math.ceil(LONGEST_RUN_S * (0.9 + random() / 10));
      const limit = Math.ceil(run * (1 + 5 * random()));
      if (used + cores > POOL) {
        wave += LONGEST_RUN_S;
        used = 0;
      }
      used += cores;
      if (job % atOnce === 0) submitted = wave - Math.floor(LONGEST_RUN_S * random());
      lines += `${job + 1}|job${job % 500}|${cores}|${length(limit)}|${[submitted, wave, wave + run].map(stamp).join("|")}|COMPLETED\n`;
      if (lines.length > 1e6 || job === jobs - 1) {
        appendFileSync(path, lines);
        lines = "";
      }
    }
  });
}

export async function benchQueue() {
  const rows = [["A million jobs", "Policy", "Read and replay", "Of which the replay (target 3 s)", "Against a tenth"]];
  for (const [name, share] of Object.entries({ "Submitted one by one": 0, "100,000 at once": 0.1 })) {
    const files = [1e5, 1e6].map((jobs) => writeExport(jobs, Math.max(1, share * jobs)));
    const reading = timeCommand(["reasons", files[1]]).seconds;
    for (const policy of ["as-ran", "fcfs", "backfill"]) {
      const [tenth, whole] = files.map((file) => timeCommand(["queue", file, `--policy=${policy}`]).seconds);
      rows.push([name, policy, `${whole.toFixed(2)} s`, `${(whole - reading).toFixed(2)} s`, `${(whole / tenth).toFixed(1)} ×`]);
    }
  }
  printTable(rows);
}

// A million tasks through the simulator, beside a tenth of them, and beside the audit that reads them back.
// Then the search for the fewest servers, in ever larger pools.

import { readFileSync } from "node:fs";
import { join } from "node:path";

import { root } from "../tools/site.js";
import { timeCommand } from "./command.js";
import { printTable } from "./figures.js";

/** The example on four times its servers, with `load` times its work on each. @param {number} tasks @param {number} load */
function scenario(tasks, load) {
  /** @type {{servers: object[], work: {per_second: number}[]}} */
  const example = JSON.parse(readFileSync(join(root, "src", "simulate", "example.json"), "utf8"));
  const servers = [1, 2, 3, 4].flatMap((port) => example.servers.map((server) => ({ ...server, port })));
  const work = example.work.map((stream) => ({ ...stream, per_second: 4 * load * stream.per_second }));
  return JSON.stringify({ ...example, servers, work, peak: {}, duration_s: tasks / work.reduce((sum, stream) => sum + stream.per_second, 0) });
}

export async function benchSimulator() {
  const rows = [["20 servers", "Tasks", "Simulate, and print the table", "Against a tenth", "Against auditing that table"]];
  for (const [name, load] of Object.entries({ "With room to spare": 2, Overloaded: 8 })) {
    const [tenth, whole] = [1e5, 1e6].map((tasks) => timeCommand(["simulate", "-"], { input: scenario(tasks, load) }));
    const audit = timeCommand(["dispatch", "-", "--format=csv"], { input: whole.stdout });
    const tasks = (whole.stdout.split("\n").length - 2).toLocaleString("en");
    rows.push([name, tasks, `${whole.seconds.toFixed(2)} s`, ...[tenth, audit].map(({ seconds }) => `${(whole.seconds / seconds).toFixed(2)} ×`)]);
  }
  printTable(rows);
  benchFewest();
}

/** The work needs only a few servers, so the search takes a step for nearly each one. */
function benchFewest() {
  const rows = [["60,000 tasks", "Pools tried", "Find the fewest", "For each pool", "Against 20 servers"]];
  const work = [{ content: "quay crane control", per_second: 100, run_ms: 100 }];
  let smallest = 0;
  for (const count of [20, 50, 100, 200]) {
    const servers = Array.from({ length: count }, (_, index) => ({ address: `s${index}`, type: "high-concurrency", cores: 4 }));
    const input = JSON.stringify({ runlens_scenario: 1, duration_s: 600, servers, work });
    const { seconds, stdout } = timeCommand(["simulate", "-", "--print=fewest", "--format=json"], { input });
    const pools = JSON.parse(stdout).steps.length;
    smallest ||= seconds;
    rows.push([`${count} servers`, String(pools), `${seconds.toFixed(2)} s`, `${((1000 * seconds) / pools).toFixed(0)} ms`, `${(seconds / smallest).toFixed(1)} ×`]);
  }
  printTable(rows);
}

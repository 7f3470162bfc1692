// Each reader at a usual size, which is its own baseline, and at ten times that.
import { statSync } from "node:fs";

import { FORMATS, fileOf } from "../tools/formats.js";
import { peakMemory, timeCommand, timeDuckDb } from "./command.js";
import { median, printTable } from "./figures.js";

const USUAL = 60_000;

export async function benchReaders() {
  const rows = [["Format", "MB", "Seconds", "MB a second", "Peak MB", "Time against a tenth", "Memory against a tenth"]];
  for (const format of Object.keys(FORMATS)) {
    const [usual, tenfold] = [USUAL, 10 * USUAL].map((attempts) => {
      const file = fileOf(format, attempts);
      const args = ["tasks", file, "--format=csv"];
      return { size: statSync(file).size / 1e6, seconds: timeCommand(args).seconds, memory: peakMemory(args) };
    });
    const whole = [tenfold.size / tenfold.seconds, tenfold.memory].map((figure) => figure.toFixed(0));
    const growth = [tenfold.seconds / usual.seconds, tenfold.memory / usual.memory].map((ratio) => `${ratio.toFixed(1)} ×`);
    rows.push([format, tenfold.size.toFixed(0), tenfold.seconds.toFixed(2), ...whole, ...growth]);
  }
  printTable(rows);
  benchAgainstDuckDb();
}

function benchAgainstDuckDb() {
  const query = `select count(*), max(last) from (select max("End") last from read_csv(?, delim = '|') group by JobName, Submit::date)`;
  const rows = Object.entries({ "9 columns and no steps": "sacct text", "16 columns and two steps a job": "sacct steps" }).map(([name, format]) => {
    const file = fileOf(format, 10 * USUAL);
    const rounds = Array.from({ length: 7 }, () => [timeDuckDb(query, file), timeCommand(["tasks", file, "--format=csv"], { rounds: 1 }).seconds]);
    const [baseline, own] = [0, 1].map((side) => median(rounds.map((round) => round[side])));
    return [name, `${baseline.toFixed(2)} s`, `${own.toFixed(2)} s`, (baseline / own).toFixed(2)];
  });
  printTable([["`runlens tasks` on 600,000 jobs", "DuckDB", "Runlens", "Times as fast (target 1)"], ...rows]);
}

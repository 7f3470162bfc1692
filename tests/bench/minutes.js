// One task that runs every minute for a year, beside as many runs of daily tasks as the baseline.
import { writeFileSync } from "node:fs";

import { generated } from "../tools/generated.js";
import { timeCommand } from "./command.js";
import { median, printTable } from "./figures.js";
import { inBrowser, once, timeChange, timeRunlens } from "./page.js";

const MINUTES_PER_DAY = 1_440;
const RUNS = 365 * MINUTES_PER_DAY;
const ROUNDS = 3;
const VIEWS = ["timeline", "timeline&cycle=all", "task", "compare"];

/** A table with no cycles, in which one run in a thousand fails. @param {string} name @param {(minute: number) => string} taskAt */
function tableOf(name, taskAt) {
  const row = (/** @type {unknown} */ _, /** @type {number} */ minute) => {
    const start = new Date(Date.UTC(2025, 0, 1, 0, minute, 1 + (minute % 3))).toISOString();
    return `${taskAt(minute)},${start},${20 + ((minute * 7_919) % 11)},${minute % 997 === 500 ? "failed" : "ok"}\n`;
  };
  return generated(name, (path) => writeFileSync(path, `task,start,duration,status\n${Array.from({ length: RUNS }, row).join("")}`));
}

/** @param {string} file @returns {number[]} the seconds of the load, and of the findings */
function timeLoadAndFindings(file) {
  const [load, withFindings] = ["tasks", "findings"].map((command) => timeCommand([command, file, "--task=none"], { rounds: 7 }).seconds);
  return [load, withFindings - load];
}

export const benchMinutes = () =>
  inBrowser(async (open) => {
    const files = [tableOf("daily-tasks.csv", (minute) => `/s/t${minute % MINUTES_PER_DAY}`), tableOf("every-minute.csv", () => "/s/poll")];
    const columns = [];
    for (const file of files) {
      /** @type {number[][]} */
      const rounds = [];
      for (let round = 0; round < ROUNDS; round++) {
        await once(open(""), async (page) => {
          const times = [(await timeRunlens(page, file)).ms];
          await page.waitForSelector("body[data-saved=true] .findings li", { timeout: 0 });
          for (const view of VIEWS) times.push(await timeChange(page, `view=${view}`));
          rounds.push(times);
        });
      }
      const inPage = rounds[0].map((_, nth) => median(rounds.map((times) => times[nth])));
      columns.push([...inPage, ...timeLoadAndFindings(file).map((seconds) => 1000 * seconds)]);
    }
    const [daily, frequent] = columns;
    const names = ["To the first chart", ...VIEWS.map((view) => `A change to \`view=${view}\``), "Load, on the command line", "Findings, on the command line"];
    const rows = names.map((name, nth) => [name, `${daily[nth].toFixed(0)} ms`, `${frequent[nth].toFixed(0)} ms`, (frequent[nth] / daily[nth]).toFixed(2)]);
    printTable([["525,600 runs", "1,440 daily tasks", "One task every minute", "Times as long"], ...rows]);
  });

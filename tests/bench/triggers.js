// Findings for one family that waits for another, with the suite's definition and, as the baseline, without it.
import { appendFileSync, writeFileSync } from "node:fs";

import { generated } from "../tools/generated.js";
import { timeCommand } from "./command.js";
import { printTable } from "./figures.js";

const DAYS = 30;
const LATE_DAYS = [9, 17, 24];
/** On this day a task of the first family fails for good, so that the second never runs. */
const BLOCKED_DAY = 13;

/** @param {number} tasks in each family */
export function messagesOf(tasks) {
  return generated(`two-families-${tasks}.ndjson`, (path) => {
    writeFileSync(path, "");
    for (let day = 1; day <= DAYS; day++) {
      const cycle = `202603${String(day).padStart(2, "0")}`;
      /** @param {string} task @param {number} start @param {number} end in seconds from midnight @param {string} last its command */
      const run = (task, start, end, last = "complete") =>
        Object.entries({ submit: start, init: start + 5, [last]: end })
          .map(([command, second]) => `${JSON.stringify({ time: new Date(Date.UTC(2026, 2, day, 0, 0, second)), data: { command, ecf_name: task, ecf_date: cycle } })}\n`)
          .join("");
      const released = 7_200 + (LATE_DAYS.includes(day) ? 5_400 : 0);
      const lines = Array.from({ length: tasks }, (_, nth) => {
        const first = nth === 0 ? run("/s/a/t0", 3_600, released, day === BLOCKED_DAY ? "abort" : "complete") : run(`/s/a/t${nth}`, 3_600, 4_000 + (nth % 600));
        return day === BLOCKED_DAY ? first : first + run(`/s/b/t${nth}`, released + 10, released + 400 + (nth % 600));
      });
      appendFileSync(path, lines.join(""));
    }
  });
}

/** @param {number} tasks in each family */
export function definitionOf(tasks) {
  const members = Array.from({ length: tasks }, (_, nth) => `task t${nth}\n`).join("");
  const text = `suite s\nfamily a\n${members}endfamily\nfamily b\ntrigger a == complete\n${members}endfamily\nendsuite\n`;
  return generated(`two-families-${tasks}.def`, (path) => writeFileSync(path, text));
}

export async function benchTriggers() {
  const rows = [600, 6_000].map((tasks) => {
    const [without, withIt] = [[], [definitionOf(tasks)]].map((more) => timeCommand(["findings", messagesOf(tasks), ...more], { rounds: 5 }).seconds);
    return [tasks.toLocaleString("en"), `${without.toFixed(2)} s`, `${withIt.toFixed(2)} s`, (withIt / without).toFixed(2)];
  });
  printTable([["Tasks in each family", "`findings` alone", "With the definition", "Times as long (target 2)"], ...rows]);
}

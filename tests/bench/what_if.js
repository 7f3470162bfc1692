// Speed up in the page, for a month of one family that waits for another, and a long chain after them.
import { appendFileSync, writeFileSync } from "node:fs";

import { generated } from "../tools/generated.js";
import { median, printTable } from "./figures.js";
import { inBrowser, once, timeChange, timeRunlens } from "./page.js";

const DAYS = 30;
const VIEW = "view=speed-up&target=/s/chain&deadline=/s/chain=06:00";
const PERCENTS = [10, 20, 30, 40, 50];

/** Two fifths of the tasks are in each family, and the rest in the chain. @param {number} tasks */
const sizes = (tasks) => ({ family: 0.4 * tasks, chain: 0.2 * tasks });

/** @param {number} tasks */
function messagesOf(tasks) {
  return generated(`what-if-${tasks}.ndjson`, (path) => {
    writeFileSync(path, "");
    for (let day = 1; day <= DAYS; day++) {
      const lines = /** @type {string[]} */ ([]);
      /** Gives its end. @param {string} task @param {number} submit in seconds from midnight @param {number} seconds */
      const run = (task, submit, seconds) => {
        for (const [command, second] of Object.entries({ submit, init: submit + 1, complete: submit + seconds })) {
          const data = { command, ecf_name: `/s/${task}`, ecf_date: `202603${String(day).padStart(2, "0")}` };
          lines.push(`${JSON.stringify({ time: new Date(Date.UTC(2026, 2, day, 0, 0, second)), data })}\n`);
        }
        return submit + seconds;
      };
      let end = 3_600;
      for (const family of ["a", "b"]) {
        const submit = end + 2;
        for (let nth = 0; nth < sizes(tasks).family; nth++) end = Math.max(end, run(`${family}/t${nth}`, submit, 600 + ((nth * 37 + day * 101) % 900)));
      }
      for (let nth = 0; nth < sizes(tasks).chain; nth++) end = run(`chain/t${nth}`, end + 1, 8 + ((nth + day) % 5));
      appendFileSync(path, lines.join(""));
    }
  });
}

/** @param {number} tasks */
function definitionOf(tasks) {
  const family = Array.from({ length: sizes(tasks).family }, (_, nth) => `task t${nth}\n`).join("");
  const chain = Array.from({ length: sizes(tasks).chain }, (_, nth) => `task t${nth}\ntrigger ${nth ? `t${nth - 1}` : "../b"} == complete\n`).join("");
  const text = `suite s\nfamily a\n${family}endfamily\nfamily b\ntrigger a == complete\n${family}endfamily\nfamily chain\n${chain}endfamily\nendsuite\n`;
  return generated(`what-if-${tasks}.def`, (path) => writeFileSync(path, text));
}

export const benchWhatIf = () =>
  inBrowser(async (open) => {
    const rows = [["Tasks", "Opening Speed up", "A what-if, median (target 200 ms)", "Slowest"]];
    for (const tasks of [650, 6_500]) {
      await once(open(""), async (page) => {
        await timeRunlens(page, [messagesOf(tasks), definitionOf(tasks)]);
        await page.waitForSelector("body[data-saved=true]", { timeout: 0 });
        const opening = await timeChange(page, VIEW);
        await page.getByText("With nothing changed").waitFor({ timeout: 0 });
        const times = [];
        for (const percent of PERCENTS) {
          times.push(await timeChange(page, `${VIEW}&change=/s/b=-${percent}%25&change=*/a/*=-5min`));
          await page.getByText(`/s/b runs ${percent}% shorter.`).first().waitFor();
        }
        const text = (/** @type {number} */ ms) => (Number.isNaN(ms) ? "over 1.5 s" : `${ms.toFixed(0)} ms`);
        rows.push([tasks.toLocaleString("en"), ...[opening, median(times), Math.max(...times)].map(text)]);
      });
    }
    printTable(rows);
  });

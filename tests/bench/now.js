// The forecast in the page: from a step to another moment until Overview shows the present as it was then.
import { messages } from "../tools/generated.js";
import { median, printTable } from "./figures.js";
import { inBrowser, once, timeChange, timeRunlens } from "./page.js";

/** @typedef {import("@playwright/test").Page} Page */

/** On the generator's last day but one, the first chains are under way at these times, and all others are to come. */
const CLOCKS = ["04:40", "04:50", "05:00", "05:10", "05:20"];
const DAY = "2020-12-30";
/** The other panels' answers must be out of the way before the next step. */
const SETTLE_MS = 2000;

/** It includes cutting the data, inferring the dependencies again, and the forecast. @param {Page} page @param {string} clock @returns {Promise<number>} in ms */
function timeStep(page, clock) {
  return page.evaluate(
    ([day, clock]) =>
      new Promise((done) => {
        const started = performance.now();
        const isShown = () => document.querySelector(".now:has(tbody) h3")?.textContent?.includes(clock);
        new MutationObserver(() => isShown() && done(performance.now() - started)).observe(document.body, { subtree: true, childList: true, characterData: true });
        location.hash = `v=1&now=${day}T${clock}Z`;
      }),
    [DAY, clock],
  );
}

export const benchNow = () =>
  inBrowser(async (open) => {
    const rows = [["Tasks", "A step on Overview (target 200 ms)", "Slowest", "For each task", "A step on Timeline"]];
    for (const tasks of [650, 6500]) {
      await once(open(""), async (page) => {
        await timeRunlens(page, messages(tasks, 31));
        await page.waitForSelector("body[data-saved=true] .findings li", { timeout: 0 });
        const [overview, timeline] = /** @type {number[][]} */ ([[], []]);
        for (const clock of CLOCKS) {
          await page.waitForTimeout(SETTLE_MS);
          overview.push(await timeStep(page, clock));
        }
        await timeChange(page, "view=timeline");
        for (const clock of CLOCKS) timeline.push(await timeChange(page, `view=timeline&now=${DAY}T${clock}Z`));
        const ms = (/** @type {number} */ value) => `${value.toFixed(0)} ms`;
        rows.push([tasks.toLocaleString("en"), ms(median(overview)), ms(Math.max(...overview)), `${((1000 * median(overview)) / tasks).toFixed(0)} µs`, ms(median(timeline))]);
      });
    }
    printTable(rows);
  });

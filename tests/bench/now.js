// The forecast in the page: alone, and in a whole step to another moment, which first cuts the data and infers from it again.
import { messages } from "../tools/generated.js";
import { median, printTable } from "./figures.js";
import { inBrowser, once, timeChange, timeRunlens } from "./page.js";

/** @typedef {import("@playwright/test").Page} Page */

/** On the generator's last day but one, the first chains are under way at these times, and all others are to come. */
const CLOCKS = ["04:40", "04:50", "05:00", "05:10", "05:20"];
const DAY = "2020-12-30";
/** The other panels' answers must be out of the way before the next step. */
const SETTLE_MS = 2000;

/** From a change of the address until Overview shows the present at this clock. @param {Page} page @param {string} clock @returns {Promise<number>} in ms */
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
    const rows = [["Tasks", "The forecast (target 200 ms)", "For each task", "A whole step on Overview", "Slowest", "A step on Timeline"]];
    for (const tasks of [650, 6500]) {
      await once(open(""), async (page) => {
        await timeRunlens(page, messages(tasks, 31));
        await page.waitForSelector("body[data-saved=true] .findings li", { timeout: 0 });
        const [forecast, overview, timeline] = /** @type {number[][]} */ ([[], [], []]);
        for (const clock of CLOCKS) {
          // Task has the engine cut the data and work out the usual times and the dependencies, and needs no forecast.
          await timeChange(page, `view=task&now=${DAY}T${clock}Z`);
          await page.waitForTimeout(SETTLE_MS);
          forecast.push(await timeStep(page, clock));
        }
        for (const clock of CLOCKS) {
          await page.waitForTimeout(SETTLE_MS);
          overview.push(await timeStep(page, clock));
        }
        await timeChange(page, "view=timeline");
        for (const clock of CLOCKS) timeline.push(await timeChange(page, `view=timeline&now=${DAY}T${clock}Z`));
        const ms = (/** @type {number} */ value) => `${value.toFixed(0)} ms`;
        const forEachTask = `${((1000 * median(forecast)) / tasks).toFixed(0)} µs`;
        rows.push([tasks.toLocaleString("en"), ms(median(forecast)), forEachTask, ms(median(overview)), ms(Math.max(...overview)), ms(median(timeline))]);
      });
    }
    printTable(rows);
  });

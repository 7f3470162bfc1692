// Large files in the page, from the picked file to the first chart, and then in motion.
import { join } from "node:path";

import { chromium } from "@playwright/test";
import { gzippedMegabytes, watchDownloads } from "../tools/downloads.js";
import { elasticdump, messages, recording, snapshot } from "../tools/generated.js";
import { launchOptions, root, serveSite } from "../tools/site.js";
import { median, printTable } from "./figures.js";

/** @typedef {import("@playwright/test").Page} Page */

const ROUNDS = 5;
/** A new window keeps the browser busy for a while, and Runlens's empty page warms its code up. */
const WARM_UP_MS = 2000;
const CHANGES = ["view=timeline", "view=timeline&filter=wind", "view=timeline&cycle=all", "view=task", "view=task&filter=wind", "view=compare", "view=balance", "view=overview&filter=wind", "view=overview"];

/** The baseline: a worker that reads the file in slices, and for each line only calls JSON.parse and Date.parse, and looks its name up. */
function parseLines() {
  self.onmessage = async ({ data: file }) => {
    const [decoder, slice, names] = [new TextDecoder(), 8 << 20, new Map()];
    let [rest, count] = ["", 0];
    for (let at = 0; at < file.size; at += slice) {
      const lines = (rest + decoder.decode(await file.slice(at, at + slice).arrayBuffer(), { stream: true })).split("\n");
      rest = lines.pop() ?? "";
      for (const line of lines) {
        const record = JSON.parse(line);
        const { time, data } = record._source ?? record;
        if (!names.has(data.ecf_name)) names.set(data.ecf_name, names.size);
        count += Date.parse(time) > 0 ? 1 : 0;
      }
    }
    self.postMessage(count);
  };
}

/** @param {Page} page @param {string} file @returns {Promise<{ms: number, count: number}>} */
async function timeBaseline(page, file) {
  await page.setContent('<input type="file">');
  await page.setInputFiles("input", file);
  return page.evaluate(async (source) => {
    const started = performance.now();
    const worker = new Worker(URL.createObjectURL(new Blob([`(${source})()`])));
    worker.postMessage(document.querySelector("input")?.files?.[0]);
    const { data: count } = await new Promise((done) => (worker.onmessage = done));
    return { ms: performance.now() - started, count };
  }, parseLines.toString());
}

/** @param {Page} page @param {string | string[]} file @returns {Promise<{ms: number, megabytes: number}>} */
export async function timeRunlens(page, file) {
  await page.getByRole("button", { name: "Choose files" }).waitFor();
  const loaded = await page.evaluateHandle(() => ({
    result: new Promise((done) => {
      let started = 0;
      addEventListener("change", () => (started = performance.now()), { capture: true, once: true });
      new MutationObserver(() => {
        const { state, wasmBytes } = document.body.dataset;
        if (state === "ready") done({ ms: performance.now() - started, megabytes: Number(wasmBytes) / 1e6 });
      }).observe(document.body, { attributes: true });
    }),
  }));
  await page.setInputFiles("input[type=file]", file);
  return loaded.evaluate(({ result }) => result);
}

/** Zooms, pans and scrolls on every frame. @param {Page} page @returns {Promise<{lengths: number[], longTasks: number}>} in ms */
function timeFrames(page) {
  return page.evaluate(async () => {
    const [plot, lanes] = [".plot", ".lanes"].map((selector) => /** @type {Element} */ (document.querySelector(selector)));
    const lengths = [];
    let longTasks = 0;
    new PerformanceObserver((tasks) => (longTasks += tasks.getEntries().length)).observe({ type: "longtask" });
    let last = await new Promise(requestAnimationFrame);
    for (let frame = 0; frame < 240; frame++) {
      const zoom = { ctrlKey: true, deltaY: frame < 120 ? -3 : 3, clientX: 800 };
      plot.dispatchEvent(new WheelEvent("wheel", frame % 120 < 60 ? zoom : { deltaX: 8 }));
      lanes.scrollTop += 10;
      const now = await new Promise(requestAnimationFrame);
      lengths.push(now - last);
      last = now;
    }
    return { lengths, longTasks };
  });
}

/** From a change of the address to the last chart that it draws. @param {Page} page @param {string} fragment @returns {Promise<number>} in ms */
export function timeChange(page, fragment) {
  return page.evaluate(async (fragment) => {
    const [context, started] = [CanvasRenderingContext2D.prototype, performance.now()];
    const fill = context.fillRect;
    let drawn = NaN;
    context.fillRect = function (...box) {
      drawn = performance.now();
      fill.apply(this, box);
    };
    location.hash = `v=1&${fragment}`;
    await new Promise((done) => setTimeout(done, 1500));
    context.fillRect = fill;
    return drawn - started;
  }, fragment);
}

/** @param {(open: (address: string, waitMs?: number) => Promise<Page>) => Promise<void>} measure */
export async function inBrowser(measure) {
  const [site, browser] = await Promise.all([serveSite(), chromium.launch(launchOptions)]);
  await measure(async (address, waitMs = WARM_UP_MS) => {
    const page = await browser.newPage({ viewport: { width: 1360, height: 800 } });
    await page.goto(site.url + address);
    await page.waitForTimeout(waitMs);
    return page;
  });
  await browser.close();
  site.close();
}

/** @template T @param {Promise<Page>} opened @param {(page: Page) => Promise<T>} measure */
export async function once(opened, measure) {
  const page = await opened;
  return measure(page).finally(() => page.close());
}

const seconds = (/** @type {number[]} */ ms) => `${(median(ms) / 1000).toFixed(2)} s`;

export const benchPage = () =>
  inBrowser(async (open) => {
    const rows = [["To the first chart", "Messages", "Baseline", "Runlens", "Times as fast (target 3)", "Wasm memory"]];
    const cases = [
      { name: "Generator", file: messages(6500, 31) },
      { name: "The recording’s layout", file: recording() },
      { name: "elasticdump", file: elasticdump() },
      { name: "Generator, straight after opening", file: messages(6500, 31), waitMs: 0 },
    ];
    for (const { name, file, waitMs } of cases) {
      const rounds = [];
      for (let round = 0; round < ROUNDS; round++) {
        const baseline = await once(open("worker.js", waitMs), (page) => timeBaseline(page, file));
        rounds.push({ baseline, ...(await once(open("", waitMs), (page) => timeRunlens(page, file))) });
      }
      const times = [rounds.map((round) => round.baseline.ms), rounds.map((round) => round.ms)].map(seconds);
      const ratio = median(rounds.map((round) => round.baseline.ms / round.ms));
      rows.push([name, rounds[0].baseline.count.toLocaleString("en"), ...times, ratio.toFixed(2), `${rounds[0].megabytes.toFixed(0)} MB`]);
    }
    printTable(rows);
  });

export const benchScale = () =>
  inBrowser(async (open) => {
    const files = { "A million messages": messages(6500, 31), "Their snapshot": snapshot(), "Ten million": messages(65000, 31) };
    const loads = [["To the first chart", "Runlens", "Against a million (target 11)", "Wasm memory (target 600 MB)"]];
    let million = 0;
    for (const [name, file] of Object.entries(files)) {
      const rounds = [];
      for (let round = 0; round < ROUNDS; round++) rounds.push(await once(open(""), (page) => timeRunlens(page, file)));
      const times = rounds.map((round) => round.ms);
      million ||= median(times);
      loads.push([name, seconds(times), `${(median(times) / million).toFixed(2)} ×`, `${rounds[0].megabytes.toFixed(0)} MB`]);
    }
    printTable(loads);
  });

/** @param {Page} page @param {number} tasks */
async function loadAndSettle(page, tasks) {
  await timeRunlens(page, messages(tasks, 31));
  await page.waitForSelector("body[data-saved=true] .findings li", { timeout: 0 });
}

export const benchMotion = () =>
  inBrowser(async (open) => {
    const rows = [["Timeline in motion", "Tasks", "Frames within 17 ms (target 95%)", "Tasks over 50 ms (target 0)"]];
    for (const tasks of [6500, 65000]) {
      await once(open(""), async (page) => {
        await loadAndSettle(page, tasks);
        for (const [name, fragment] of [["One cycle, unfolded", "families=open"], ["The month, unfolded", "families=open&cycle=all"], ["The month, folded", "cycle=all"]]) {
          await timeChange(page, `view=timeline&${fragment}`);
          const { lengths, longTasks } = await timeFrames(page);
          const share = lengths.filter((length) => length < 17.5).length / lengths.length;
          rows.push([name, tasks.toLocaleString("en"), `${(100 * share).toFixed(0)}%`, String(longTasks)]);
        }
      });
    }
    printTable(rows);
  });

export const benchChanges = () =>
  inBrowser(async (open) => {
    const times = CHANGES.map(() => /** @type {number[]} */ ([]));
    for (let round = 0; round < ROUNDS; round++) {
      await once(open(""), async (page) => {
        await loadAndSettle(page, 6500);
        for (const [nth, fragment] of CHANGES.entries()) times[nth].push(await timeChange(page, fragment));
      });
    }
    const rows = CHANGES.map((fragment, nth) => [`\`${fragment}\``, ...[median(times[nth]), Math.max(...times[nth])].map((ms) => `${ms.toFixed(0)} ms`)]);
    printTable([["Drawn after a change to", "Median (target 100 ms)", "Slowest"], ...rows]);
  });

export const benchSize = () =>
  inBrowser((open) =>
    once(open("worker.js"), async (page) => {
      const names = watchDownloads(page);
      await page.goto(new URL(".", page.url()).href);
      await timeRunlens(page, join(root, "tests", "samples", "ecflow", "messages.ndjson"));
      const [visit, reader] = [names, ["full-reader.js", "full-reader_bg.wasm"]].map((files) => `${gzippedMegabytes(files).toFixed(2)} MB`);
      printTable([["HTML, CSS, JavaScript and wasm", "Gzipped"], ["A first visit, up to a log’s first chart (target 1.8 MB)", visit], ["The full reader, if a file needs it", reader]]);
    }),
  );

import { readFileSync } from "node:fs";
import { basename, join } from "node:path";
import AxeBuilder from "@axe-core/playwright";
import { test as base, expect } from "@playwright/test";
import { root, serveSite } from "../tools/site.js";

export { expect };
export const sample = (name) => join(root, "tests", "samples", name);
export const RECORDING = sample("ecflow/messages.ndjson");

/** Every test also checks that the console stays clean and that no request leaves the site. */
export const test = base.extend({
  site: [
    // eslint-disable-next-line no-empty-pattern
    async ({}, use) => {
      const site = await serveSite();
      await use(site.url);
      site.close();
    },
    { scope: "worker" },
  ],
  otherOrigins: [null, { option: true }],
  baseURL: ({ site }, use) => use(site),
  complaints: [
    async ({ page, site, otherOrigins }, use) => {
      const complaints = [];
      page.on("console", (message) => ["error", "warning"].includes(message.type()) && complaints.push(message.text()));
      page.on("pageerror", (error) => complaints.push(error.message));
      page.on("request", (request) => request.url().replace(/^blob:/, "").startsWith(otherOrigins ?? new URL(site).origin) || complaints.push(request.url()));
      await use(complaints);
      expect(complaints).toEqual([]);
    },
    { auto: true },
  ],
});

export const state = (page, name) => expect(page.locator("body")).toHaveAttribute("data-state", name);
export const attempts = (page, count) => expect(page.locator("body")).toHaveAttribute("data-attempts", String(count));
export const button = (page, name) => page.getByRole("button", { name, exact: true });
export const inAddress = (page, key) => new URLSearchParams(new URL(page.url()).hash.slice(1)).get(key);

export const VIEWS = ["Overview", "Timeline", "Task", "Compare", "Deadlines", "Speed up", "Usage", "Balance", "Queue", "Plan", "Dispatch", "Pilots"];

/** A link by its name. A click on that of a view opens the menu first, if the view has no tab. */
export function link(page, name) {
  const locator = page.getByRole("link", { name, exact: true });
  if (!VIEWS.includes(name)) return locator;
  const click = locator.click.bind(locator);
  locator.click = async (options) => {
    const views = page.getByRole("navigation", { name: "Views" });
    await views.waitFor();
    if (!(await link(views, name).isVisible())) await button(views, "More").click();
    await click(options);
  };
  return locator;
}

/** A drop by the browser's own input events, as when files are dragged from the desktop. */
export async function drop(page, ...files) {
  await page.getByRole("heading", { name: "Runlens" }).waitFor();
  const browser = await page.context().newCDPSession(page);
  for (const type of ["dragEnter", "dragOver", "drop"]) {
    await browser.send("Input.dispatchDragEvent", { type, x: 200, y: 300, data: { items: [], files, dragOperationsMask: 1 } });
  }
}

export const pick = (page, name, text) => page.setInputFiles("input[type=file]", { name, mimeType: "text/plain", buffer: Buffer.from(text) });
export const pickSample = (page, name) => pick(page, basename(name), readFileSync(sample(name)));

export async function openRecording(page, fragment = "") {
  await page.goto(`./#v=1&view=timeline&${fragment}`);
  await drop(page, RECORDING);
  await state(page, "ready");
}

export function message(task, clock, command) {
  return `${JSON.stringify({ time: `2026-10-12T${clock}Z`, data: { command, ecf_name: task, ecf_date: "20261012" } })}\n`;
}

/** Where a chart has pixels of an ink: their count, and a point of the page on the middle one. */
export function findInk(canvas, ink) {
  return canvas.evaluate((canvas, ink) => {
    const wanted = parseInt(getComputedStyle(canvas).getPropertyValue(`--${ink}`).slice(1), 16);
    const copy = new OffscreenCanvas(canvas.width, canvas.height).getContext("2d");
    copy.drawImage(canvas, 0, 0);
    const pixels = new DataView(copy.getImageData(0, 0, canvas.width, canvas.height).data.buffer);
    const found = [];
    for (let at = 0; at < pixels.byteLength / 4; at++) if (pixels.getUint32(4 * at) === wanted * 256 + 255) found.push(at);
    const [middle, box] = [found[Math.floor(found.length * 0.4)], canvas.getBoundingClientRect()];
    const scale = box.width / canvas.width;
    return { count: found.length, x: box.left + ((middle % canvas.width) + 0.5) * scale, y: box.top + (middle / canvas.width) * scale };
  }, ink);
}

export async function expectAccessible(page) {
  const { violations } = await new AxeBuilder({ page }).analyze();
  const serious = violations.filter(({ impact }) => ["serious", "critical"].includes(impact));
  expect(serious.flatMap(({ id, nodes }) => nodes.map(({ html }) => `${id}: ${html}`))).toEqual([]);
  expect(await page.evaluate(() => document.documentElement.scrollWidth - innerWidth)).toBeLessThanOrEqual(0);
}

// Makes the manual's images from the samples, by taking the steps of each guide in the built site.
// It fails if a guide quotes something, in “curly quotes”, that the page did not show at one of those steps.
import { mkdir, readFile } from "node:fs/promises";
import { join } from "node:path";
import { chromium, expect } from "@playwright/test";
import { launchOptions, root, serveSite } from "./site.js";

/** @typedef {import("@playwright/test").Locator} Locator */

const IMAGES = join(root, "docs", "images");
const MAX_BYTES = 130_000;
const VIEWPORT = { width: 1100, height: 900 };
const MARGIN_PX = 8;
/** A chart is drawn some frames after its answer has come, and the page does not say when. */
const DRAWING_MS = 700;

const site = await serveSite();
// Text with coloured edges would make the files much larger.
const browser = await chromium.launch({ ...launchOptions, args: ["--disable-lcd-text"] });
let page = await browser.newPage();
/** All the text that the page has shown for the current guide. */
let shown = "";

const button = (/** @type {string} */ name) => page.getByRole("button", { name, exact: true });
const link = (/** @type {string} */ name) => page.getByRole("link", { name, exact: true });
const card = (/** @type {string} */ name) => page.locator(".card").filter({ has: page.getByRole("heading", { name }) });
const timeline = () => page.getByRole("region", { name: "Timeline", exact: true });
const selectedRun = () => page.getByRole("complementary", { name: "Selected run" });
const oneLine = (/** @type {string} */ text) => text.replace(/\s+/g, " ");

function complain(/** @type {string} */ message) {
  console.error(`screenshots: ${message}`);
  process.exitCode = 1;
}

/** Waits for the view to be complete, and notes its text. */
async function look() {
  await page.mouse.move(0, 0);
  await page.waitForTimeout(DRAWING_MS);
  await expect(page.locator('.working, [aria-busy="true"]')).toHaveCount(0, { timeout: 30_000 });
  await page.waitForTimeout(DRAWING_MS);
  shown += oneLine(await page.locator("body").innerText());
}

/**
 * Saves the smallest rectangle that holds these parts of the page.
 * @param {string} name
 * @param {Locator[]} parts
 */
async function shoot(name, ...parts) {
  await look();
  await page.evaluate(() => document.activeElement instanceof HTMLElement && document.activeElement.blur());
  await page.evaluate(() => scrollTo(0, 0));
  const boxes = await Promise.all(parts.map((part) => part.evaluate((element) => element.getBoundingClientRect().toJSON())));
  const x = Math.min(...boxes.map((box) => box.left)) - MARGIN_PX;
  const y = Math.min(...boxes.map((box) => box.top)) - MARGIN_PX;
  const width = Math.max(...boxes.map((box) => box.right)) + MARGIN_PX - x;
  const height = Math.max(...boxes.map((box) => box.bottom)) + MARGIN_PX - y;
  const { length } = await page.screenshot({ path: join(IMAGES, `${name}.png`), fullPage: true, clip: { x, y, width, height } });
  console.log(`${name}.png: ${Math.round(length / 1000)} kB`);
  if (length > MAX_BYTES) complain(`${name}.png is over ${MAX_BYTES / 1000} kB`);
}

/**
 * Opens a sample from the empty page, takes the steps, and checks the quotations of the file that describes them.
 * @param {string} file
 * @param {string} sample
 * @param {() => Promise<void>} steps
 */
async function follow(file, sample, steps) {
  await page.close();
  page = await browser.newPage({ viewport: VIEWPORT, locale: "en-US", timezoneId: "UTC", colorScheme: "light" });
  shown = "";
  await page.goto(site.url);
  await button(sample).click();
  await page.locator("body[data-state=ready]").waitFor();
  await steps();
  for (const [, quotation] of oneLine(await readFile(join(root, file), "utf8")).matchAll(/“(.*?)”/g)) {
    if (!shown.includes(quotation)) complain(`${file} quotes “${quotation}”, which the page did not show`);
  }
}

async function frontPage() {
  await page.setViewportSize({ width: 1280, height: 848 });
  await page.goto(`${site.url}?sample=ecflow#v=1&view=timeline&filter=00/&cycle=2026-10-31&task=/global_fc/00/archive/tape`);
  await shoot("timeline", timeline(), selectedRun());
}

async function lateNight() {
  await shoot("late-findings", card("Needs a look"), card("How late each family finished"));
  await page.locator(".findings li").filter({ hasText: "late on 25 Oct" }).getByRole("link").click();
  await page.setViewportSize({ ...VIEWPORT, height: 1000 });
  await page.getByPlaceholder("Filter tasks").fill("00/");
  await look();
  await button("disseminate").click();
  await shoot("late-timeline", timeline(), selectedRun());
  await selectedRun().getByRole("link", { name: "fetch" }).click();
  await look();
  await selectedRun().getByText("Open its history").click();
  await shoot("late-history", card("Start and end"));
}

async function clusterUsage() {
  await shoot("cluster-overview", page.locator("main .card").first(), card("Needs a look").first());
  await link("Usage").click();
  await shoot("cluster-users", page.locator(".card").filter({ has: page.getByLabel("Figure", { exact: true }) }), card("Core hours over time"));
  await shoot("cluster-requests", card("Requested against used"));
  await shoot("cluster-occupancy", card("Occupancy"));
  await page.getByRole("combobox", { name: "By", exact: true }).selectOption({ label: "Partition" });
  await page.getByRole("region", { name: "All figures by partition" }).getByRole("link", { name: "compute" }).click();
  await link("Queue").click();
  await look();
  await page.getByLabel("Cores in the pool").fill("576");
  await page.getByLabel("Cores in the pool").press("Enter");
  await look();
}

async function teamDashboard() {
  await link("Deadlines").click();
  await page.getByLabel("Task, family or glob").fill("/global_fc/00/products");
  await page.getByLabel("Due, from the cycle").fill("06:30");
  await page.getByLabel("Due, from the cycle").press("Enter");
  await shoot("dashboard-deadline", page.locator(".verdict"), page.locator("main .card:has(canvas)").first());
  await link("Overview").click();
  await page.getByRole("link", { name: "Watch the delay of 25 October" }).click();
  await shoot("dashboard-now", page.locator(".notice"), page.getByRole("region", { name: "The present" }));
}

try {
  await mkdir(IMAGES, { recursive: true });
  await follow("README.md", "An ecFlow month", frontPage);
  await follow("docs/guide-late.md", "An ecFlow month", lateNight);
  await follow("docs/guide-cluster.md", "A Slurm month", clusterUsage);
  await follow("docs/guide-dashboard.md", "An ecFlow month", teamDashboard);
} finally {
  await browser.close();
  site.close();
}

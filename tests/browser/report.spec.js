import { readFileSync, statSync } from "node:fs";
import { pathToFileURL } from "node:url";
import { messages } from "../tools/generated.js";
import { quickSite } from "../tools/site.js";
import { RECORDING, button, drop, expect, expectAccessible, message, pick, sample, state, test } from "./fixtures.js";

const DEADLINE = "deadline=*/00/products%3D06:30";
/** An A4 page within the report's margins, in CSS pixels. */
const PRINTED = { width: 680, height: 1009 };

async function open(page, fragment, ...files) {
  await page.goto(`./#v=1&${fragment}`);
  await drop(page, ...files);
  await state(page, "ready");
}

/** Saves the report from the dialog, which must be open, and returns its path. */
async function save(page) {
  const [file] = await Promise.all([page.waitForEvent("download"), button(page, "Save the report").click()]);
  const path = test.info().outputPath(file.suggestedFilename());
  await file.saveAs(path);
  return path;
}

/** Opens a file in a fresh profile with no network, and checks that it asks for nothing and fits the paper. */
async function openOffline(browser, path) {
  const report = await (await browser.newContext({ offline: true, viewport: PRINTED })).newPage();
  const events = [];
  report.on("request", (request) => events.push(request.url()));
  report.on("console", (entry) => events.push(entry.text()));
  report.on("dialog", (dialog) => events.push(dialog.message()));
  await report.goto(pathToFileURL(path).href);
  expect(events).toEqual([pathToFileURL(path).href]);
  await expect(report.locator("script, img, iframe, a, [onerror]")).toHaveCount(0);
  await report.emulateMedia({ media: "print" });
  expect(await report.evaluate(() => document.documentElement.scrollWidth)).toBeLessThanOrEqual(PRINTED.width);
  await report.emulateMedia({ media: "screen" });
  return report;
}

async function reportOf(page, browser) {
  await button(page, "Report").click();
  const path = await save(page);
  await page.keyboard.press("Escape");
  return openOffline(browser, path);
}

const texts = (locator) => locator.evaluateAll((all) => all.map((one) => one.textContent));
const tilesOfPage = (page) => page.locator(".tiles > div").evaluateAll((all) => all.map((tile) => [tile.firstElementChild, tile.querySelector("dd").firstChild, tile.querySelector("small")].map((part) => part.textContent).join("")));
const tilesOfReport = (tiles) => tiles.locator("> div").evaluateAll((all) => all.map((tile) => [...tile.querySelectorAll(":scope > :not(.before)")].map((part) => part.textContent).join("")));
const rows = (table) => table.locator("tbody tr, tfoot tr").evaluateAll((all) => all.map((row) => [...row.children].map((cell) => cell.textContent)));
const goTo = (page, fragment) => page.evaluate((fragment) => (location.hash = `v=1&${fragment}`), fragment);

test("a workflow's report opens offline with the page's figures, and those of the period before", async ({ page, browser }) => {
  await open(page, `view=overview&from=2026-10-26&${DEADLINE}`, RECORDING);
  const report = await reportOf(page, browser);
  await expect(report.getByRole("heading", { level: 1 })).toHaveText("Workflow report, 26 Oct – 8 Nov 2026");
  const headline = report.locator("main > .tiles");
  expect(await tilesOfReport(headline)).toHaveLength(5);
  expect(await tilesOfReport(headline)).toEqual(await tilesOfPage(page));
  const findings = page.locator(".findings li > div > p:first-child");
  await expect(findings.first()).toBeVisible();
  const withoutReasons = (await texts(findings)).filter((text) => !text.includes("missed its deadline")).map((text) => text.replace(/ The reason was (mostly )?“.*”\./, ""));
  expect(withoutReasons.length).toBeGreaterThan(2);
  expect((await texts(report.locator("#findings .account"))).slice(0, withoutReasons.length)).toEqual(withoutReasons);
  const figuresOfReasons = (table) => rows(table).then((all) => all.map((row) => row.slice(1, 7)));
  expect(await figuresOfReasons(report.locator("#failures"))).toEqual(await figuresOfReasons(page.locator(".reasons")));
  await expect(report.locator("body")).not.toContainText("connection timed out");

  await goTo(page, `view=deadlines&from=2026-10-26&${DEADLINE}`);
  await expect.poll(() => tilesOfPage(page)).toEqual(await tilesOfReport(report.locator("#deadlines .tiles")));
  expect(await rows(report.locator("#deadlines"))).toEqual(await rows(page.locator(".misses")));

  await goTo(page, "view=overview&from=2026-10-12&to=2026-10-26");
  const before = () => page.locator(".tiles dd").evaluateAll((all) => all.map((value) => `Before: ${value.firstChild.textContent}`));
  await expect.poll(before).toEqual(await texts(headline.locator(".before")));

  await report.setViewportSize({ width: 400, height: 800 });
  await expectAccessible(report);
  expect((await report.pdf({ preferCSSPageSize: true })).toString("latin1")).toMatch(/MediaBox \[0 0 59[45][.\d]* 84[12][.\d]*\]/);
});

test("a cluster's report has the page's tiles and tables under a filter", async ({ page, browser }) => {
  const filter = "from=2026-03-16&where=partition%3Dcompute";
  await open(page, `view=overview&${filter}`, sample("cluster/month.txt"), sample("cluster/nodes.txt"));
  const report = await reportOf(page, browser);
  expect(await tilesOfReport(report.locator("main > .tiles"))).toEqual(await tilesOfPage(page));
  await expect(report.locator("body > header")).toContainText("compute");
  for (const [view, section, title] of [["usage", "usage", "All figures by user"], ["usage", "waste", "Requested against used"], ["queue", "queue", "Queue time by partition and size"]]) {
    await goTo(page, `view=${view}&${filter}`);
    const expected = await rows(report.locator(`#${section}`));
    expect(expected.length).toBeGreaterThan(2);
    await expect.poll(() => rows(page.getByRole("region", { name: title }).last())).toEqual(expected);
  }
});

test("a terminal's report has the page's audit", async ({ page, browser }) => {
  await open(page, "view=dispatch", ...["dispatch", "servers", "loads"].map((name) => sample(`terminal/${name}.csv`)));
  const report = await reportOf(page, browser);
  expect(await tilesOfReport(report.locator("main > .tiles"))).toEqual(await tilesOfPage(page));
  const tables = await report.locator("#audit table").all();
  const [counts, distributions] = await Promise.all(tables.slice(-2).map(rows));
  expect(counts.map((row, index) => [...row, ...distributions[index].slice(1)])).toEqual(await rows(page.locator(".statistics")));
});

test("the dialog leaves sections out, hides names, and copies the note that it shows", async ({ page, context, browser }) => {
  await context.grantPermissions(["clipboard-read", "clipboard-write"]);
  await page.setViewportSize({ width: 400, height: 800 });
  await open(page, "view=overview", RECORDING);
  await button(page, "Report").click();
  const note = page.getByLabel("Hand-over note");
  await expect(note).toHaveValue(/^Hand-over for the 24 hours up to .*global_fc/s);
  await expectAccessible(page);
  await button(page, "Copy as text").click();
  await expect(page.getByText("The note is copied.")).toBeVisible();
  expect(await page.evaluate(() => navigator.clipboard.readText())).toBe(await note.inputValue());

  await page.getByRole("checkbox", { name: "What got slower" }).uncheck();
  await page.getByRole("checkbox", { name: /neutral/ }).check();
  await page.getByRole("checkbox", { name: /reasons/ }).check();
  await expect(page.getByText("The note is copied.")).toBeHidden();
  await expect(note).toHaveValue(/suite001/);
  const path = await save(page);
  expect(path).toMatch(/[/\\]report[-\d_]*\.html$/);
  expect(readFileSync(path, "utf8")).not.toMatch(/global_fc|messages\.ndjson/);
  const report = await openOffline(browser, path);
  await expect(report.getByRole("heading", { level: 2 })).toHaveText(["Findings", "At a glance", "Failures by reason"]);
  await expect(report.locator("#failures")).toContainText("ftp: connection timed out");
});

test("names stay text, and files with no log get a reason in place of a report", async ({ page, browser }) => {
  const name = `/s/</title></svg><img src=x onerror=alert(1)><script>alert(2)</script>"'`;
  await page.goto("./");
  await pick(page, "<b>log", ["submit", "init", "abort"].map((command, minute) => message(name, `04:0${minute}:00`, command)).join(""));
  await state(page, "ready");
  const report = await reportOf(page, browser);
  await expect(report.locator("#failures")).toContainText(name);
  await expect(report.locator("body > header")).toContainText("<b>log");

  await button(page, "Clear").click();
  await drop(page, sample("plans/machines.csv"));
  await button(page, "Report").click();
  await expect(page.getByRole("dialog")).toContainText("nothing to report");
  await expect(button(page, "Save the report")).toHaveCount(0);
});

test("the report of a month of 6,500 tasks is under 1 MB", async ({ page }) => {
  test.skip(Boolean(quickSite), "an unoptimised build takes minutes over a million messages");
  test.slow();
  await page.goto("./#v=1&view=overview");
  await drop(page, messages(6500, 31));
  await expect(page.locator("body")).toHaveAttribute("data-state", "ready", { timeout: 60_000 });
  await button(page, "Report").click();
  const path = await save(page);
  expect(readFileSync(path, "utf8")).toContain("of 6,500 tasks");
  expect(statSync(path).size).toBeLessThan(1e6);
});

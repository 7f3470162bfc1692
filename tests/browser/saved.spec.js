// A data set is one thing: in Recent, over a reload or a restart, and beside hosted files.
import { readFileSync } from "node:fs";
import { chromium } from "@playwright/test";
import { launchOptions } from "../tools/site.js";
import { attempts, button, drop, expect, inAddress, link, pick, sample, state, test } from "./fixtures.js";
import { card, close, onDisk, openSources, question, recent, saved, sources, starts, table } from "./sources.js";

const START = "./#v=1&view=timeline&cycle=all";
const night = (task) => table(`${task},2026-03-17 22:00`);

async function add(page, task, count) {
  await pick(page, `${task}.csv`, night(task));
  await attempts(page, count);
  await saved(page);
}

/** Puts a record into the storage as an earlier release would have, and notes it as open. Arrays of bytes become blobs. */
async function store(page, record) {
  await page.route("**/blank", (route) => route.fulfill({ contentType: "text/html", body: '<link rel="icon" href="data:,">' }));
  await page.goto("./blank");
  await page.evaluate(async (record) => {
    const blob = (bytes) => bytes && new Blob([new Uint8Array(bytes)]);
    const whole = { id: "0123", title: "Kept", saved: 1798243200000, fromLink: false, ...record, snapshot: blob(record.snapshot), files: record.files?.map(blob) };
    const opening = indexedDB.open("runlens", 1);
    opening.onupgradeneeded = () => opening.result.createObjectStore("data-sets").put(whole, whole.id);
    await new Promise((done) => (opening.onsuccess = done));
    sessionStorage.setItem("runlens.open.v1", "0123 ");
  }, record);
}

test("files added one by one are one data set, with their names and the zoom, and removing the last leaves nothing", async ({ page }) => {
  await page.goto(START);
  for (const [index, task] of ["a", "b", "c"].entries()) await add(page, task, index + 1);
  await page.getByRole("button", { name: "Zoom in" }).click();
  await expect.poll(() => inAddress(page, "zoom")).not.toBeNull();
  const zoom = inAddress(page, "zoom");
  await button(page, "Clear").click();
  await expect(recent(page)).toHaveText([/3 files.*a.csv, b.csv, c.csv/]);
  await recent(page).getByRole("button").first().click();
  await attempts(page, 3);
  expect(inAddress(page, "zoom")).toBe(zoom);

  await openSources(page);
  for (const task of ["a", "b", "c"]) {
    await button(card(page, `${task}.csv`), "Remove").click();
    await expect(card(page, `${task}.csv`)).toHaveCount(0);
  }
  await state(page, "empty");
  await page.reload();
  await expect(recent(page)).toHaveCount(1);
  await state(page, "empty");
});

test("a tab keeps its data, whatever another tab does with that data set or saves beside it", async ({ page, context }) => {
  await page.goto(START);
  await add(page, "mine", 1);
  const other = await context.newPage();
  await other.goto("./");
  await recent(other).getByRole("button").first().click();
  await attempts(other, 1);
  await add(other, "theirs", 2);
  for (let count = 0; count < 10; count++) {
    await button(other, "Clear").click();
    await add(other, `other${count}`, 1);
  }
  await page.reload();
  expect(await starts(page)).toEqual(["mine 2026-03-17T22:00"]);
});

test("Forget all spares what another tab has open, and Forget anyway does not", async ({ page, context }) => {
  await page.goto(START);
  await add(page, "mine", 1);
  const other = await context.newPage();
  await other.goto(START);
  await add(other, "theirs", 1);
  await button(other, "Clear").click();
  await expect(recent(other)).toHaveCount(2);
  await button(other, "Forget all").click();
  await expect(recent(other)).toHaveText([/mine.csv.*kept while another tab has it open/]);
  await page.reload();
  expect(await starts(page)).toEqual(["mine 2026-03-17T22:00"]);
  await recent(other).getByRole("button", { name: /^Forget anyway/ }).click();
  await expect(recent(other)).toHaveCount(0);
});

test("Forget spares a data set that another tab has opened since Recent was listed", async ({ page, context }) => {
  await page.goto(START);
  await add(page, "mine", 1);
  await button(page, "Clear").click();
  await expect(recent(page)).toHaveCount(1);
  const other = await context.newPage();
  await other.goto("./");
  await recent(other).getByRole("button").first().click();
  await saved(other);
  await recent(page).getByRole("button", { name: /^Forget mine/ }).click();
  await expect(recent(page)).toHaveText([/another tab/]);
  await other.reload();
  expect(await starts(other)).toEqual(["mine 2026-03-17T22:00"]);
});

test("a file that waits for its answer comes back after a reload, although nothing is loaded yet", async ({ page }) => {
  await page.goto(START);
  await pick(page, "a.csv", table("pay,02/03/2026 22:00"));
  await expect(question(page)).toContainText("a.csv");
  await saved(page);
  await page.reload();
  await question(page).getByRole("button", { name: /^Day first/ }).click();
  expect(await starts(page)).toEqual(["pay 2026-03-02T22:00"]);
  await saved(page);
  await button(page, "Clear").click();
  await expect(recent(page)).toHaveCount(1);
});

test("a refused file comes back too, and nothing stays of it once it is dismissed", async ({ page }) => {
  const records = () =>
    page.evaluate(async () => {
      const result = (request) => new Promise((done) => (request.onsuccess = () => done(request.result)));
      return result((await result(indexedDB.open("runlens"))).transaction("data-sets").objectStore("data-sets").count());
    });
  await page.goto(START);
  await pick(page, "letter.txt", "Dear all");
  await saved(page);
  await page.reload();
  await expect(page.getByRole("alert")).toContainText("letter.txt");
  await saved(page);
  expect(await records()).toBe(1);
  await button(page, "Dismiss").click();
  await expect.poll(records).toBe(0);
  await expect(recent(page)).toHaveCount(0);
});

test("the copy of a refused file is listed, and can be forgotten, once its tab is closed", async ({ page, context }) => {
  const closed = await context.newPage();
  await closed.goto(START);
  await pick(closed, "letter.txt", "Dear all");
  await saved(closed);
  await closed.goto("about:blank");
  await page.goto("./");
  await expect(recent(page)).toHaveText([/letter.txt/]);
  await button(page, "Forget all").click();
  await expect(recent(page)).toHaveCount(0);
});

test("a data set stays in Recent although none of its files can be read any more", async ({ page }) => {
  await page.goto(START);
  await add(page, "mine", 1);
  await pick(page, "letter.txt", "Dear all");
  await expect(page.getByRole("alert")).toContainText("letter.txt");
  await saved(page);
  await openSources(page);
  await button(card(page, "mine.csv"), "Remove").click();
  await expect(card(page, "mine.csv")).toHaveCount(0);
  await saved(page);
  await button(card(page, "letter.txt"), "Remove").click();
  await page.reload();
  await expect(recent(page)).toHaveText([/mine.csv/]);
  await expect(recent(page)).not.toContainText("another tab");
});

test("a data set is saved again if another tab has deleted it since Recent was listed", async ({ page, context }) => {
  await page.goto(START);
  await add(page, "mine", 1);
  const other = await context.newPage();
  await other.goto("./");
  await expect(recent(other)).toHaveCount(1);
  await button(page, "Clear").click();
  await recent(page).getByRole("button", { name: /^Forget/ }).click();
  await expect(recent(page)).toHaveCount(0);
  await recent(other).getByRole("button").first().click();
  await saved(other);
  await other.reload();
  expect(await starts(other)).toEqual(["mine 2026-03-17T22:00"]);
});

test("one file beside hosted files of the same name from two folders is two data sets", async ({ page }) => {
  await page.route((url) => url.pathname.endsWith("/a.csv"), (route) => route.fulfill({ body: night("hosted") }));
  for (const folder of ["east", "west"]) {
    await page.goto(`./?src=${folder}/a.csv#v=1&view=timeline`);
    await attempts(page, 1);
    await add(page, "mine", 2);
  }
  await button(page, "Clear").click();
  await expect(recent(page)).toHaveCount(2);
});

test("saved data and its settings survive a restart of the browser", async ({ site }, info) => {
  const inBrowser = async (act) => {
    const browser = await chromium.launchPersistentContext(info.outputPath("profile"), launchOptions);
    try {
      await browser.pages()[0].goto(site);
      await act(browser.pages()[0]);
    } finally {
      await browser.close();
    }
  };
  await inBrowser(async (page) => {
    await drop(page, onDisk(info, "eu.csv", table("eu,02/03/2026 13:00")));
    await question(page).getByRole("button", { name: "Day first" }).click();
    await saved(page);
  });
  onDisk(info, "eu.csv", "gone");
  await inBrowser(async (page) => {
    await recent(page).getByRole("button").first().click();
    await openSources(page);
    await page.getByLabel("Source time zone").selectOption("Asia/Tokyo");
    await expect(card(page, "eu.csv")).toContainText("times read as Asia/Tokyo");
    await close(sources(page));
    expect(await starts(page)).toEqual(["eu 2026-03-02T04:00"]);
  });
});

test("data saved as version 1 is not doubled by a file that is dropped again", async ({ page }) => {
  await store(page, { version: 1, snapshot: [...readFileSync(sample("packed/logs-1.runlens"))] });
  await page.goto(START);
  await state(page, "ready");
  await pick(page, "a.csv", night("a"));
  await button(question(page), "Replace the saved data").click();
  await attempts(page, 1);
});

// Users' browsers hold this, so it must open in every later release.
test("data saved as version 2 by another build is read again, or else opened from its snapshot", async ({ page, browser, site }) => {
  const record = { version: 2, dataSet: "0123", build: "another", sources: readFileSync(sample("packed/sources-2.json"), "utf8") };
  await store(page, { ...record, files: [[...Buffer.from(table("eu,02/03/2026 13:00"))]] });
  await page.goto(START);
  expect(await starts(page)).toEqual(["eu 2026-03-02T04:00"]);

  const other = await browser.newPage({ baseURL: site });
  await store(other, { ...record, files: [null], snapshot: [...readFileSync(sample("packed/logs-1.runlens"))] });
  await other.goto(START);
  await openSources(other);
  await expect(card(other, "Saved in this browser")).toBeVisible();
  await other.close();
});

test("a hosted file stays in the address when it fails, and is fetched anew beside an added file", async ({ page, complaints }) => {
  const hosted = { "a.csv": night("old") };
  await page.route(/\/[ab]\.csv$/, (route) => {
    const body = hosted[route.request().url().slice(-5)];
    return route.fulfill(body ? { body } : { status: 404 });
  });
  await page.goto("./?src=a.csv&src=b.csv#v=1&view=timeline");
  await attempts(page, 1);
  await add(page, "mine", 2);
  expect(new URL(page.url()).search).toBe("?src=a.csv&src=b.csv");
  Object.assign(hosted, { "a.csv": night("new"), "b.csv": night("back") });
  await page.reload();
  expect((await starts(page)).map((start) => start.split(" ")[0])).toEqual(["back", "mine", "new"]);
  expect(complaints.splice(0)).toEqual([expect.stringContaining("404")]);
});

test("a snapshot's view yields to one in the address, and not to a zone left from before Clear", async ({ page }) => {
  await page.goto("./#v=1&view=task&zone=Asia/Tokyo");
  await add(page, "a", 1);
  await button(page, "Share").click();
  const [file] = await Promise.all([page.waitForEvent("download"), button(page, "Save a snapshot").click()]);
  const bytes = readFileSync(await file.path());
  await button(page, "Close").click();
  await button(page, "Clear").click();
  await pick(page, "a.runlens", bytes);
  await expect(link(page, "Task")).toHaveAttribute("aria-current", "page");

  await page.route("**/a.runlens", (route) => route.fulfill({ body: bytes }));
  await page.goto("./?src=a.runlens#v=1&view=overview");
  await state(page, "ready");
  await expect(link(page, "Overview")).toHaveAttribute("aria-current", "page");
});

test("a reload while a plan is open shows the data as what it is", async ({ page }) => {
  await page.goto("./?sample=work-orders#v=1&view=plan");
  await button(page, "Open in Timeline").click();
  await expect(page.getByText("This is a plan")).toBeVisible();
  await page.reload();
  await expect(page.getByTitle("Show the sources")).toContainText("work_orders.csv");
  await expect.poll(() => inAddress(page, "of-plan")).toBeNull();
});

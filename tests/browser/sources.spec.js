// Each file is a source with an identity and settings of its own.
import { randomBytes } from "node:crypto";
import { appendFileSync, readFileSync } from "node:fs";
import { attempts, button, drop, expect, expectAccessible, inAddress, pick, sample, state, test } from "./fixtures.js";
import { card, close, onDisk, openSources, question, saved, sources, starts, table, zipped } from "./sources.js";

const START = "./#v=1&view=timeline&cycle=all";
const NIGHT = table("pay,2026-03-17 22:00");
const answer = (page, name) => question(page).getByRole("button", { name }).click();
const setZone = (page, zone) => page.getByLabel("Source time zone").selectOption(zone);

test("an unrelated table is skipped, wrong names are corrected, and what is removed stays out", async ({ page }, info) => {
  await page.goto(START);
  const jobs = "7|COMPLETED|2026-04-03T10:00:00|01:00:00\n";
  const files = { "summary.csv": "Filiale;Von;Bis\nNord;17.03.2026 08:00;17.03.2026 18:00\n", "jobs.txt": jobs, "a.csv": NIGHT, "b.csv": table("tax,2026-03-18 01:00"), "letter.txt": "Dear all" };
  await drop(page, zipped(info, "all.zip", files));
  await expect(question(page)).toContainText("summary.csv");
  await answer(page, "Skip this file");
  await expect(question(page)).toContainText("jobs.txt");
  await close(question(page));

  await openSources(page);
  await button(card(page, "all.zip/b.csv"), "Remove").click();
  await attempts(page, 1);
  const names = page.getByLabel("Column names in order");
  await names.fill("JobID,State,Start");
  await answer(page, "Read the file");
  await expect(question(page)).toContainText("4 fields, and 3");
  await expect(names).toHaveValue("JobID,State,Start");
  await names.fill("JobID,State,Start,Elapsed");
  await answer(page, "Read the file");
  await attempts(page, 2);
  await button(card(page, "all.zip/jobs.txt"), "Column names").click();
  await expect(names).toHaveValue("JobID,State,Start,Elapsed");
  await close(question(page));

  await saved(page);
  await page.reload();
  await expect(page.getByTitle("Show the sources")).toContainText("1 not loaded");
  await openSources(page);
  await expect(sources(page).getByRole("heading", { level: 3 })).toHaveText([/jobs.txt\s*$/, /a.csv\s*$/, /summary.csv skipped/, /letter.txt refused/]);
  await expectAccessible(page);
});

test("an answer is for one file, can be corrected after a reload, and holds for a newer copy", async ({ page }, info) => {
  await page.goto(START);
  const european = onDisk(info, "eu.csv", table("eu,02/03/2026 13:00"));
  await drop(page, european, onDisk(info, "us.csv", table("us,03/02/2026 13:00")));
  await expect(question(page).getByRole("checkbox")).not.toBeChecked();
  await answer(page, "Day first");
  await expect(question(page)).toContainText("us.csv");
  await answer(page, "Day first");
  await attempts(page, 2);
  await saved(page);
  await page.reload();
  await openSources(page);
  await card(page, "us.csv").getByLabel("Dates").selectOption("month");
  await expect(card(page, "us.csv")).toContainText(/month first\./i);
  await close(sources(page));
  appendFileSync(european, "eu,04/03/2026 13:00,60\n");
  await drop(page, european);
  await attempts(page, 3);
  expect(await starts(page)).toEqual(["eu 2026-03-02T13:00", "eu 2026-03-04T13:00", "us 2026-03-02T13:00"]);
});

test("the zone changes after the file has changed on disk, and after it is dropped again", async ({ page }, info) => {
  await page.goto(START);
  const log = onDisk(info, "server.log", readFileSync(sample("ecflow/server.ecf.log")));
  await drop(page, log);
  await saved(page);
  appendFileSync(log, "\n");
  for (const zone of ["Asia/Tokyo", "America/Lima"]) {
    await openSources(page);
    await setZone(page, zone);
    await expect(card(page, "server.log")).toContainText(`times read as ${zone}`);
    await attempts(page, 962);
    await saved(page);
    await page.reload();
    await saved(page);
    await drop(page, log);
    await state(page, "ready");
  }
  await expect(page.getByTitle("Show the sources")).toContainText("server.log");
});

test("a file too large to save comes back, and must be dropped again for a correction", async ({ page }, info) => {
  await page.goto(START);
  // A hidden file is not read, so it makes the zip large and no slower.
  const large = zipped(info, "large.zip", { "night.csv": NIGHT, ".padding": randomBytes(33_000_000) });
  await drop(page, large);
  await saved(page);
  await page.reload();
  await openSources(page);
  await expect(card(page, "large.zip/night.csv")).toContainText("drop it again");
  await setZone(page, "Asia/Tokyo");
  await expect(sources(page)).toContainText(/could not be read again, so nothing has changed.*Drop it again/);
  await expect(page.getByLabel("Source time zone")).toHaveValue("UTC");
  await close(sources(page));
  expect(await starts(page)).toEqual(["pay 2026-03-17T22:00"]);

  await drop(page, large);
  await openSources(page);
  await setZone(page, "Asia/Tokyo");
  await expect(card(page, "large.zip/night.csv")).toContainText("times read as Asia/Tokyo");
  await close(sources(page));
  expect(await starts(page)).toEqual(["pay 2026-03-17T13:00"]);
});

test("a corrected list under the same name is asked about, and Replace takes any file", async ({ page }, info) => {
  await page.goto("./");
  await pick(page, "work.csv", "task,cost\na,1\nb,2\n");
  await state(page, "ready");
  await pick(page, "work.csv", "task,cost\na,5\nb,2\nc,1\n");
  await answer(page, "Replace the older file");
  await expect(page.getByTitle("Show the sources")).toContainText("work.csv · 3 rows");
  await pick(page, "work.csv", "task,cost\nc,9\n");
  await answer(page, "Keep both");
  await expect(page.getByText("work.csv (2): The name “c” is listed more than once.")).toBeVisible();

  await openSources(page);
  const [chooser] = await Promise.all([page.waitForEvent("filechooser"), button(card(page, "work.csv (2)"), "Replace…").click()]);
  await chooser.setFiles(onDisk(info, "more.csv", "task,cost\nd,9\n"));
  await expect(sources(page).getByRole("heading", { level: 3 })).toHaveText(["work.csv", "more.csv"]);
});

test("a question that is put off stays in Sources, and a switch of language does not ask it again", async ({ page }) => {
  await page.goto(START);
  await pick(page, "ask.csv", table("pay,02/03/2026 22:00"));
  await close(question(page));
  await button(page, "中文").click();
  await button(page, "English").click();
  await button(page, "Dismiss").click();
  await pick(page, "good.csv", NIGHT);
  await attempts(page, 1);
  await openSources(page);
  await expect(card(page, "ask.csv")).toContainText("whether the day or the month comes first");
});

test("a step that is taken in Sources can be cancelled there", async ({ page, complaints }) => {
  await page.route("**/late.csv", (route) => route.fulfill({ status: 503 }));
  await page.goto("./?src=late.csv#v=1&view=timeline");
  await state(page, "error");
  await pick(page, "a.csv", NIGHT);
  await attempts(page, 1);
  await page.route("**/late.csv", () => {});
  await openSources(page);
  await button(card(page, "late.csv"), "Try again").click();
  await button(sources(page), "Cancel").click();
  await state(page, "ready");
  await attempts(page, 1);
  complaints.splice(0, Infinity, ...complaints.filter((complaint) => !complaint.includes("503")));
});

test("one's own table replaces the sample", async ({ page }) => {
  await page.goto("./?sample=terminal#v=1&view=dispatch");
  await state(page, "ready");
  const own = readFileSync(sample("terminal/dispatch.csv"), "utf8").split("\n").slice(0, 6).join("\n");
  await pick(page, "dispatch.csv", own);
  await attempts(page, 5);
  await expect(page.getByText("no port’s data")).toBeHidden();
  await expect.poll(() => new URL(page.url()).search).toBe("");
});

test("the picker takes a date for each time, and a unit for the duration", async ({ page }) => {
  await page.goto(`${START}&task=Sync`);
  await pick(page, "plan.csv", "Vorgang;Am;Von;Lang\nSync;16.03.2026;08:00;90\n");
  const choices = { Task: "Vorgang", Start: "Von", Duration: "Lang", "Date of the start": "Am", "Unit of the duration": "Minutes" };
  for (const [role, label] of Object.entries(choices)) await question(page).getByLabel(role, { exact: true }).selectOption({ label });
  await expectAccessible(page);
  await answer(page, "Read the table");
  await attempts(page, 1);
  await page.goto("./#v=1&view=timeline&task=Sync");
  await expect(page.getByRole("complementary")).toContainText(/16 Mar 2026.*08:00:00.*09:30:00/);
});

test("a cluster that refuses the login changes neither the data nor the filter", async ({ page, site, complaints }) => {
  await page.route("**/cluster/**", (route) => route.fulfill({ status: 401, json: {} }));
  await page.goto(START);
  await pick(page, "night.csv", NIGHT);
  await button(page, "Connect").click();
  await page.getByRole("dialog").getByLabel("Address").fill(`${site}cluster`);
  await page.getByRole("dialog").locator("input[type=date]").first().fill("2027-01-01");
  await button(page.getByRole("dialog"), "Connect").click();
  await expect(page.getByRole("alert")).toContainText("was not loaded");
  expect(inAddress(page, "from")).toBeNull();
  expect(await starts(page)).toEqual(["pay 2026-03-17T22:00"]);
  expect(complaints.splice(0).filter((complaint) => !complaint.includes("401"))).toEqual([]);
});

/** A generator that gives the same whole numbers below a limit on every run. */
function seeded(seed) {
  return (limit) => (seed = (seed * 48_271) % 2_147_483_647) % limit;
}

test("after random steps the data is that of the remaining files with their settings", async ({ page, context }) => {
  test.slow();
  const random = seeded(20);
  // Each file has one attempt, on 2 March or on 3 February.
  const isDayFirst = new Map();
  const anyFile = () => [...isDayFirst.keys()][random(isDayFirst.size)];
  let made = 0;
  const inSources = async (act) => {
    await openSources(page);
    await act();
    await state(page, "ready");
    await close(sources(page));
  };
  const steps = {
    async add() {
      const name = `file${++made}`;
      isDayFirst.set(name, random(2) === 0);
      await pick(page, name, table(`${name},02/03/2026 13:00`));
      await answer(page, isDayFirst.get(name) ? "Day first" : "Month first");
      await attempts(page, isDayFirst.size);
    },
    async correct() {
      const name = anyFile();
      isDayFirst.set(name, !isDayFirst.get(name));
      await inSources(() => card(page, name).getByLabel("Dates").selectOption(isDayFirst.get(name) ? "day" : "month"));
    },
    async remove() {
      if (isDayFirst.size === 1) await steps.add();
      const name = anyFile();
      isDayFirst.delete(name);
      await inSources(() => button(card(page, name), "Remove").click());
    },
    async cancel() {
      // No worker starts while this is unanswered.
      await context.route(/worker\.js/, () => {});
      await openSources(page);
      await button(card(page, anyFile()), "Skip").click();
      await close(sources(page));
      await button(page, "Cancel").click();
      await context.unrouteAll();
    },
    async reload() {
      await saved(page);
      await page.reload();
    },
  };
  await page.goto(START);
  await steps.add();
  // Every kind of step comes twice, in a random order.
  const left = [...Object.keys(steps), ...Object.keys(steps)];
  while (left.length > 0) {
    const [step] = left.splice(random(left.length), 1);
    await steps[step]();
    const expected = [...isDayFirst].map(([name, dayFirst]) => `${name} 2026-${dayFirst ? "03-02" : "02-03"}T13:00`);
    expect(await starts(page), step).toEqual(expected.sort());
  }
});

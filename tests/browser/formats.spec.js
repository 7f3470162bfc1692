import { readFileSync } from "node:fs";
import { gzipSync } from "node:zlib";

import {
  attempts,
  button,
  drop,
  expect,
  expectAccessible,
  inAddress,
  link,
  pick,
  pickSample,
  sample,
  state,
  test,
} from "./fixtures.js";

const GERMAN = "Vorgang;Von;Bis\nLohn;17.03.2026 22:00;17.03.2026 22:30\n";
const dialog = (page) => page.getByRole("dialog");

test("a dropped folder of several formats is one data set, from which a file can be removed", async ({ page }) => {
  await page.goto("./#v=1&view=timeline");
  await drop(page, sample("tables"));
  await attempts(page, 4 + 3 + 2 + 3);
  await page.getByTitle("Show the sources").click();
  const airflow = page.getByRole("article", { name: "tables/airflow.csv" });
  await expect(airflow).toContainText(/Airflow task instances · 4 rows read.*1 row passed over.*Line 6/);
  await airflow.getByRole("button", { name: "Remove" }).click();
  await attempts(page, 3 + 2 + 3);
});

test("a gzipped log and the messages of the same days count once", async ({ page }) => {
  await page.goto("./#v=1&view=timeline");
  await pick(page, "x", gzipSync(readFileSync(sample("ecflow/server.ecf.log"))));
  await attempts(page, 962);
  await pickSample(page, "ecflow/messages.ndjson");
  await expect(page.getByText(/2 files.*34 tasks/)).toBeVisible();
  await attempts(page, 962);
});

test("unknown columns are picked once, and remembered", async ({ page }) => {
  await page.goto("./#v=1&view=timeline");
  await pick(page, "nacht.csv", GERMAN);
  await expect(page.getByRole("region", { name: "First rows" })).toContainText("Lohn");
  await expect(button(page, "Read the table")).toBeDisabled();
  for (const [role, label] of Object.entries({ Task: "Vorgang", Start: "Von", End: "Bis" })) {
    await dialog(page).getByLabel(role, { exact: true }).selectOption({ label });
  }
  await expectAccessible(page);
  await button(page, "Read the table").click();
  await attempts(page, 1);
  await page.reload();
  await pick(page, "morgen.csv", GERMAN);
  await attempts(page, 1);
});

test("columns that were stored under version 1 still hold", async ({ page }) => {
  const stored = '[{"header":["Vorgang","Von","Bis"],"columns":{"task":0,"start":1,"end":2}}]';
  await page.addInitScript((stored) => localStorage.setItem("runlens.columns.v1", stored), stored);
  await page.goto("./#v=1&view=timeline");
  await pick(page, "nacht.csv", GERMAN);
  await attempts(page, 1);
});

test("an ambiguous date and a missing header each get a question", async ({ page }) => {
  await page.goto("./#v=1&view=timeline");
  await pick(page, "a.csv", "task,start,duration\na,03/04/2026 10:00,60\n");
  await page.getByRole("button", { name: "Day first" }).click();
  await expect(page.getByLabel("First cycle")).toHaveValue("2026-04-03");
  await pick(page, "b.txt", "7|COMPLETED|2026-04-03T10:00:00|01:00:00\n");
  await page.getByLabel("Column names").fill("JobID,State,Start,Elapsed");
  await button(page, "Read the file").click();
  await attempts(page, 2);
});

test("the source zone is said, can be changed, and is in the address", async ({ page }) => {
  await page.goto("./#v=1&view=timeline&task=wrf");
  await pickSample(page, "slurm/parsable2.txt");
  await expect(page.getByRole("complementary")).toContainText(/Started08:00:30.*r2-09, r2-10.*Cores128/);
  await button(page, "Change the source zone").click();
  await page.getByLabel("Source time zone").selectOption("Europe/Berlin");
  await expect(dialog(page)).toContainText("times read as Europe/Berlin");
  await button(page, "Close").last().click();
  await expect(page.getByRole("complementary")).toContainText("Started07:00:30");
  expect(inAddress(page, "source-zone")).toBe("Europe/Berlin");
});

test("a Nextflow run is grouped by process, and a task stands among its peers", async ({ page }) => {
  await page.goto("./#v=1&view=timeline");
  await pickSample(page, "tables/nextflow.tsv");
  await state(page, "ready");
  await expect(page.locator(".lane")).toHaveText(["ALIGN", "s1", "s2", "MERGE", "MERGE"]);
  await link(page, "Task").click();
  await expect(page.getByText("shown among the 2 runs of ALIGN")).toBeVisible();
  await expectAccessible(page);
});

test("a condition in the address narrows the view, is shown as a chip, and can be removed", async ({ page }) => {
  await page.goto("./#v=1&view=timeline&where=user%3Dana&where=cores%3D8");
  await pickSample(page, "slurm/parsable2.txt");
  const chips = page.getByRole("list", { name: "Conditions" }).getByRole("listitem");
  await expect(chips).toHaveText([/^User: ana/, /^Cores: 8/]);
  await expect(page.getByText("made 2 attempts")).toBeVisible();

  await button(page, "Remove the filter “Cores: 8”").click();
  await expect(chips).toHaveText([/^User: ana/]);
  await expect(page.getByText("made 3 attempts")).toBeVisible();
  expect(inAddress(page, "where")).toBe("user=ana");

  await button(page, "Remove the filter “User: ana”").click();
  await expect(chips).toHaveCount(0);
  await expect(page.getByText("made 6 attempts")).toBeVisible();
  expect(inAddress(page, "where")).toBeNull();
});

test("the user says what a status means, and can correct that", async ({ page }) => {
  await page.goto("./#v=1&view=timeline&outcome=failed");
  await pick(page, "nacht.csv", "task,start,end,status\nLohn,2026-03-17T22:00Z,2026-03-17T22:30Z,Warnung\n");
  await page.getByTitle("Show the sources").click();
  const meaning = page.getByLabel("The status “Warnung” means");
  await expect(dialog(page)).toContainText("the status is not recognised");
  await meaning.selectOption("failed");
  await expect(dialog(page)).not.toContainText("the status is not recognised");
  await expect(page.locator("main .nothing")).toHaveCount(0);
  await expectAccessible(page);
  await meaning.selectOption("complete");
  await expect(page.locator("main .nothing")).toHaveCount(1);
  await expect(meaning).toHaveValue("complete");
  await attempts(page, 1);
});

test("a table's further columns are named in Sources, and its attributes in the panel of a run", async ({ page }) => {
  const table = "task,submit,eligible,start,end,memory,peak memory,region,api key\n" +
    "fit,2026-03-17 07:00,2026-03-17 07:45,2026-03-17 08:00,2026-03-17 09:00,4 GB,1 GB,north,hunter\n";
  await page.goto("./");
  await pick(page, "jobs.csv", table);
  await attempts(page, 1);
  await page.goto("./#view=timeline&task=fit");
  const facts = page.locator(".attempt dl");
  await expect(facts).toContainText(/Held45\smin\s*Queued15\smin/);
  await expect(facts).toContainText("1 GiB, 25% of the 4 GiB requested");
  await expect(facts).toContainText("regionnorth");
  await expect(facts).not.toContainText("hunter");
  await page.getByTitle("Show the sources").click();
  await expect(page.getByRole("article", { name: "jobs.csv" })).toContainText("kept as a label to filter and group by: region.");
});

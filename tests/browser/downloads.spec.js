import { execFileSync } from "node:child_process";
import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";

import { gzippedMegabytes, watchDownloads } from "../tools/downloads.js";
import { quickSite, siteFolder } from "../tools/site.js";
import { attempts, button, expect, link, openRecording, pick, pickSample, state, test } from "./fixtures.js";

const TABLE = [
  ["task", "start", "end"],
  ["löhne", "2026-03-17 22:00", "2026-03-17 22:30"],
];
const CSV = TABLE.map((row) => `${row}\n`).join("");
const UTF_16 = Buffer.from(`\ufeff${CSV}`, "utf16le");

function zip(folder, files) {
  for (const [name, content] of Object.entries(files)) {
    mkdirSync(dirname(join(folder, name)), { recursive: true });
    writeFileSync(join(folder, name), content);
  }
  const topLevel = new Set(Object.keys(files).map((name) => name.split("/")[0]));
  execFileSync("python3", ["-m", "zipfile", "--create", "all.zip", ...topLevel], { cwd: folder });
  return readFileSync(join(folder, "all.zip"));
}

/** The smallest xlsx file that holds the table. */
function workbook(folder) {
  const kinds = "http://schemas.openxmlformats.org/officeDocument/2006/relationships";
  const leadsTo = (kind, target) =>
    `<Relationships><Relationship Id="a" Type="${kinds}/${kind}" Target="${target}"/></Relationships>`;
  const cell = (text) => `<c t="inlineStr"><is><t>${text}</t></is></c>`;
  const rows = TABLE.map((row) => `<row>${row.map(cell).join("")}</row>`);
  return zip(folder, {
    "_rels/.rels": leadsTo("officeDocument", "xl/workbook.xml"),
    "xl/workbook.xml": `<workbook xmlns:r="${kinds}"><sheets><sheet name="Night" r:id="a"/></sheets></workbook>`,
    "xl/_rels/workbook.xml.rels": leadsTo("worksheet", "worksheets/night.xml"),
    "xl/worksheets/night.xml": `<worksheet><sheetData>${rows.join("")}</sheetData></worksheet>`,
  });
}

// The target is 1.8 MB, which docs/performance.md lists as missed. This keeps the visit from growing unnoticed.
test("a first visit, with a log in it, fetches at most 2.4 MB", async ({ page }) => {
  test.skip(Boolean(quickSite), "only the real build is optimised for size");
  const names = watchDownloads(page);
  await openRecording(page);
  for (const view of ["Overview", "Task", "Balance", "Plan"]) await link(page, view).click();
  expect([...names].filter((name) => name.endsWith(".wasm"))).toHaveLength(1);
  expect(gzippedMegabytes(names)).toBeLessThanOrEqual(2.4);
});

const makers = {
  "a workbook": workbook,
  "a zip": (folder) => zip(folder, { "night.csv": CSV }),
  "UTF-16": () => UTF_16,
};

for (const [kind, make] of Object.entries(makers)) {
  test(`${kind} fetches the full reader`, async ({ page }, info) => {
    const names = watchDownloads(page);
    await page.goto("./#v=1&view=timeline");
    await pick(page, "night", make(info.outputPath()));
    await state(page, "ready");
    await expect(page.locator(".lane")).toHaveText(["löhne"]);
    expect(names).toContain("full-reader_bg.wasm");
  });
}

const faults = {
  "cannot be fetched": (route) => route.abort(),
  "is of another build": (route) => {
    const wasm = readFileSync(join(siteFolder, "full-reader_bg.wasm"));
    const build = new URL(route.request().url()).search.slice(1);
    wasm.write("x", wasm.indexOf(build));
    return route.fulfill({ body: wasm, contentType: "application/wasm" });
  },
};

for (const [fault, answer] of Object.entries(faults)) {
  test(`a full reader that ${fault} costs only the file that needs it`, async ({ page, context, complaints }) => {
    await context.route(/full-reader_bg/, answer);
    await openRecording(page);
    await pick(page, "night.csv", UTF_16);
    await expect(page.getByText(/reads zips, workbooks and other encodings could not be fetched/)).toBeVisible();
    await attempts(page, 962);
    complaints.length = 0;
    await context.unrouteAll();
    await pick(page, "night.csv", UTF_16);
    await attempts(page, 963);
  });
}

test("a file that cannot be read again for want of the full reader leaves all as it was", async ({
  page,
  context,
  complaints,
}) => {
  await page.goto("./#v=1&view=timeline");
  await pick(page, "night.csv", UTF_16);
  await pickSample(page, "slurm/parsable2.txt");
  await expect(page.locator(".lane", { hasText: "wrf" })).toBeVisible();
  await context.route(/full-reader_bg/, (route) => route.abort());
  await button(page, "Change the source zone").click();
  await page.getByLabel("Source time zone").selectOption("Europe/Berlin");
  await expect(page.getByRole("dialog")).toContainText("night.csv could not be read again, so nothing has changed.");
  await expect(page.getByLabel("Source time zone")).toHaveValue("UTC");
  await expect(page.getByRole("article", { name: "parsable2.txt" })).toContainText("times read as UTC");
  complaints.length = 0;
});

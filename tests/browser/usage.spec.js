import { readFileSync } from "node:fs";

import { button, expect, expectAccessible, findInk, inAddress, link, state, test } from "./fixtures.js";

const tile = (page, name) => page.locator(".tiles .card", { has: page.getByText(name, { exact: true }) });
const region = (page, name) => page.getByRole("region", { name, exact: true });
const firstRow = (table) => table.locator("tbody tr").first();

async function openMonth(page, fragment = "") {
  await page.goto(`./?sample=slurm#v=1&${fragment}`);
  await state(page, "ready");
}

// The figures are those of tests/samples/cluster/truth.csv.
test("a cluster's Overview leads with core hours, and its bad node leads to Usage and back", async ({ page }) => {
  await page.goto("./");
  await button(page, "A Slurm month").click();
  await state(page, "ready");
  await expect(tile(page, "Core hours")).toContainText("170,401in 2,029 jobs of 12 users on 16 nodes");
  await expect(tile(page, "Occupancy")).toContainText("of 512 cores");
  const node = region(page, "Needs a look").getByRole("listitem").first();
  await expect(node).toContainText("cn07 failed");
  await expectAccessible(page);

  await node.getByRole("link").click();
  await expect(page.getByRole("heading", { name: "Failed by user" })).toBeVisible();
  await expect(page.getByRole("list", { name: "Conditions" })).toContainText("Node: cn07");
  await page.goBack();
  await expect(tile(page, "Core hours")).toContainText("170,401");
});

test("a click on a group filters by it, the chip takes that off, and the table sorts", async ({ page }) => {
  await openMonth(page, "view=usage");
  await expect(page.locator(".verdict")).toContainText("user01 has the most, with 39,840 of 170,401, or 23%");
  const bar = await findInk(page.locator(".usage canvas").first(), "group1");
  await page.mouse.click(bar.x, bar.y);
  await expect(firstRow(region(page, "All figures by name"))).toContainText("ocean_model");
  expect(inAddress(page, "where")).toBe("user=user01");
  await button(page, "Remove the filter “User: user01”").click();

  const table = region(page, "All figures by user");
  await table.getByRole("button", { name: /^Jobs/ }).click();
  await expect(firstRow(table)).toContainText("user06");
  await table.getByRole("button", { name: /^Jobs/ }).click();
  await expect(firstRow(table)).toContainText("user05");
  await page.reload();
  await expect(firstRow(table)).toContainText("user05");

  await page.getByLabel("Figure", { exact: true }).selectOption("CPU efficiency");
  await page.getByLabel("By", { exact: true }).selectOption("Account");
  await expect(page.locator(".verdict")).toContainText("biology has the lowest");
  await expect(firstRow(region(page, "Requested against used"))).toContainText(/user09.*32 → 2.*120 GiB → 6 GiB/);
  await expectAccessible(page);
});

test("a typed capacity changes the occupancy, and Export has every group", async ({ page }) => {
  await openMonth(page, "view=usage&by=day");
  await page.getByLabel("Cores in the cluster").fill("1024");
  await page.getByLabel("Cores in the cluster").press("Enter");
  await expect(tile(page, "Occupancy")).toContainText("of 1,024 cores");
  expect(inAddress(page, "capacity")).toBe("1024");

  await button(page, "Export").click();
  const download = page.waitForEvent("download");
  await page.getByRole("listitem").filter({ hasText: "Usage of every group" }).getByRole("button").click();
  const [header, ...rows] = readFileSync(await (await download).path(), "utf8").trim().split("\n");
  expect(header).toContain("day,jobs,failed,core_hours");
  expect(rows.reduce((sum, row) => sum + Number(row.split(",")[3]), 0)).toBeCloseTo(170_400.59, 0);
});

test("a Nextflow run is shown by process, on a phone too", async ({ page }) => {
  await page.setViewportSize({ width: 400, height: 800 });
  await page.goto("./");
  await button(page, "A Nextflow run").click();
  await state(page, "ready");
  await expect(firstRow(region(page, "Requested against used"))).toContainText(/ALIGN.*16 → 4.*64 GiB → 9 GiB/);
  await expectAccessible(page);
  await link(page, "Overview").click();
  await expect(region(page, "Needs a look")).toContainText("completed jobs of ALIGN used");
});

test("the ecFlow sample has jobs to join, so that Balance shows nodes", async ({ page }) => {
  await page.goto("./?sample=ecflow#v=1&view=balance");
  await state(page, "ready");
  await expect(page.locator("body")).toHaveAttribute("data-attempts", "962");
  await expect(page.getByRole("rowheader", { name: "cn01" })).toBeVisible();
});

test("a link of Usage has the same figures in a fresh profile, from only its own jobs", async ({ page, browser }) => {
  const figures = async (page) => {
    await expect(region(page, "Requested against used")).toBeVisible();
    await expect(tile(page, "Occupancy")).toBeVisible();
    return page.locator(".tiles, .usage-choices .verdict, .requests").allInnerTexts();
  };
  await openMonth(page, "view=usage&by=task&where=account=climate&from=2026-03-20");
  const sent = await figures(page);
  await button(page, "Share").click();
  const field = page.getByRole("textbox", { name: "Link", exact: true });
  await expect(field).toHaveValue(/#data=/);
  const receiver = await browser.newPage();
  await receiver.goto(await field.inputValue());
  await state(receiver, "ready");
  expect(await figures(receiver)).toEqual(sent);
  expect(Number(await receiver.locator("body").getAttribute("data-attempts"))).toBeLessThan(263);
  await receiver.close();
});

import { button, expect, expectAccessible, findInk, inAddress, link, openRecording, test } from "./fixtures.js";

test("it opens on the task that lost the most time, and the table leads to others", async ({ page }) => {
  await openRecording(page, "view=task");
  await expect(page.getByRole("heading", { name: "/global_fc/00/model/forecast" })).toBeVisible();
  await button(page, "Failed attempts").click();
  const first = page.getByRole("region", { name: "All tasks" }).getByRole("link").first();
  await expect(first).toHaveText("/global_fc/12/products/disseminate");
  await first.click();
  await expect(page.getByText("Tried more than once on 9 days")).toBeVisible();
  const days = page.getByRole("region", { name: "Runs", exact: true });
  await expect(days.getByRole("row", { name: "19 Oct" })).toContainText(/error4.*complete/);
  await expect(days.getByRole("row", { name: "8 Nov" })).toHaveCount(0);
});

test("the late day stands out against the clock, and leads to the timeline", async ({ page }) => {
  await openRecording(page, "view=task&task=/global_fc/00/obs/fetch");
  await expect(page.getByText("Usual start03:10UTC")).toBeVisible();
  const { x, y } = await findInk(page.getByRole("img", { name: "Start to end" }), "unusual");
  await page.mouse.move(x, y);
  await expect(page.getByRole("tooltip")).toContainText(/25 Oct.*Late by1 h 14 min/);
  await page.mouse.click(x, y);
  await expect(link(page, "Timeline")).toHaveAttribute("aria-current", "page");
  expect(inAddress(page, "cycle")).toBe("2026-10-25");
});

test("a task's path leads to its family, whose history names the task that moved it", async ({ page }) => {
  await openRecording(page, "view=task&task=/global_fc/00/post/f096");
  await link(page, "00").click();
  expect(inAddress(page, "task")).toBe("/global_fc/00");
  await expect(page.getByText("Late on 25 Oct, by 1 h 14 min")).toBeVisible();
  const moved = page.getByRole("region", { name: "What moved it" });
  await expect(moved.getByRole("row", { name: "25 Oct" })).toContainText("/global_fc/00/obs/fetch");
  await expectAccessible(page);
  await link(page, "obs").click();
  await expect(page.getByRole("heading", { name: "/global_fc/00/obs", exact: true })).toBeVisible();
});

test("a family's row on the timeline leads to its history", async ({ page }) => {
  await openRecording(page);
  await page.getByTitle("global_fc/12", { exact: true }).hover();
  await link(page, "History of /global_fc/12").click();
  await expect(page.getByText("from the first start to the last end")).toBeVisible();
});

test("the display zone moves the clock, and is named", async ({ page }) => {
  await openRecording(page, "view=task&task=/global_fc/12/obs/fetch");
  await page.getByLabel("Display time zone").selectOption("Asia/Shanghai");
  await expect(page.getByText("Usual start05:20 +1 dAsia/Shanghai")).toBeVisible();
  expect(inAddress(page, "zone")).toBe("Asia/Shanghai");
});

test("a link from a newer version says so", async ({ page }) => {
  await page.goto("./#v=99");
  await expect(page.getByRole("alert")).toContainText("newer Runlens");
});

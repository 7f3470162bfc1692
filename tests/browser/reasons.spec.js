import { expect, expectAccessible, openRecording, pick, test } from "./fixtures.js";

const rows = (page) => page.locator(".reasons tbody tr");

test("Overview groups the failures by reason, and Task has those of its task", async ({ page }) => {
  await openRecording(page, "view=overview");
  await expect(rows(page)).toHaveText([/^ftp: connection timed out\s*12/, /^BUFR table # not found\s*2.*BUFR table 39 not found$/]);
  await expect(page.locator(".reasons")).toContainText("1 killed attempt is not counted");
  await expectAccessible(page);

  await rows(page).last().getByRole("link").click();
  await expect(page.getByRole("heading", { name: "/global_fc/00/products/bufr" })).toBeVisible();
  await expect(rows(page)).toHaveText([/^BUFR table # not found/]);
  await expectAccessible(page);
});

test("a reason with markup in it stays text", async ({ page }) => {
  await page.goto("./");
  await pick(page, "jobs.csv", "task,start,end,status,reason\na,2026-03-01T01:00:00Z,2026-03-01T01:01:00Z,failed,<b>disk full\n");
  await expect(rows(page).getByRole("rowheader")).toHaveText("<b>disk full");
});

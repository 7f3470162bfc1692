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

test("failures with no history behind them are findings, and without any the page says how little it knows", async ({ page }) => {
  const row = (nth, status) => `t${nth},2026-03-01T0${nth}:00:00Z,2026-03-01T0${nth}:01:00Z,${status},disk ${nth} is full\n`;
  const table = (status) => `task,start,end,status,reason\n${[1, 2, 3, 4, 5, 6].map((nth) => row(nth, status)).join("")}`;
  await page.goto("./");
  await pick(page, "good.csv", table("complete"));
  await expect(page.getByRole("region", { name: "Needs a look" })).toContainText("Too little is known");

  await pick(page, "bad.csv", table("failed").replaceAll("03-01", "03-02"));
  await expect(page.locator(".findings li")).toHaveText([/^failures\s*6 attempts of 6 tasks failed alike.*“disk # is full”/s]);
  await expectAccessible(page);
});

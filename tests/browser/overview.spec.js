import {
  RECORDING,
  drop,
  expect,
  expectAccessible,
  findInk,
  inAddress,
  link,
  openRecording,
  pickSample,
  sample,
  state,
  test,
} from "./fixtures.js";

test("a load opens on the findings, and a late one leads to its causes", async ({ page }) => {
  await page.goto("./");
  await drop(page, RECORDING, sample("ecflow/suite.def"));
  await state(page, "ready");
  await expect(link(page, "Overview")).toHaveAttribute("aria-current", "page");
  const findings = page.locator(".findings li");
  await expect(findings).toHaveCount(7);
  await expect(findings.first()).toContainText("Longer since 28 Oct");
  await expectAccessible(page);

  await findings.filter({ hasText: "late on 25 Oct" }).click();
  await expect(page.getByRole("combobox", { name: "Cycle" })).toHaveValue("2026-10-25");
  await page.locator(".lanes").getByTitle("/global_fc/00/products/grib").click();
  const causes = page.locator(".causes");
  await expect(causes).toContainText(/fetch was submitted late\s*\+1 h 14 min.*from the suite’s triggers/s);
  await expect.poll(async () => (await findInk(page.locator(".plot canvas"), "path")).count).toBeGreaterThan(500);
  await expectAccessible(page);

  await causes.getByTitle("/global_fc/00/obs/fetch").click();
  await expect(page.locator(".detail h2")).toHaveText("fetch");
});

test("a cell of the calendar opens its day", async ({ page }) => {
  await openRecording(page, "view=overview&filter=12/analysis");
  const { x, y } = await findInk(page.getByRole("img", { name: /^Calendar/ }), "unusual");
  await page.mouse.move(x, y);
  await expect(page.getByRole("tooltip")).toContainText("Tue 20 Oct 2026");
  await page.mouse.click(x, y);
  await expect(page.locator(".causes")).toContainText("var4d ran longer");
  expect(inAddress(page, "cycle")).toBe("2026-10-20");
});

test("work with no cycles gets outcomes, waits and load", async ({ page }) => {
  await page.goto("./");
  await pickSample(page, "cluster/trace.tsv");
  const panels = ["Needs a look", "Outcomes", "Waits", "Load", "Where failures cost most", "Failures by reason"];
  await expect(page.getByRole("heading", { level: 3 })).toHaveText(panels);
  await expectAccessible(page);
});

test("Compare puts the largest change first, against the usual or another period", async ({ page }) => {
  await openRecording(page, "view=compare&cycle=2026-10-25");
  const verdict = page.locator(".verdict");
  await expect(verdict).toContainText("25 Oct 2026 against the usual: of 34 tasks in both, 17 started late");
  await page.getByLabel("Cycle", { exact: true }).fill("2026-11-01");
  await page.getByLabel("Up to").fill("2026-11-07");
  await page.getByRole("combobox", { name: "Against" }).selectOption("Other cycles");
  await page.getByLabel("From", { exact: true }).fill("2026-10-12");
  await page.getByLabel("To", { exact: true }).fill("2026-10-19");
  await expect(verdict).toContainText("1 – 7 Nov 2026 against 12 – 19 Oct 2026");
  await expect(page.locator(".changes tbody tr").first()).toContainText(/00\/archive\/tape.*\+1[456] min/s);
  await expectAccessible(page);
  await page.getByLabel("Cycle", { exact: true }).fill("2026-12-01");
  await expect(page.getByText("Nothing ran on 1 Dec 2026")).toBeVisible();
});

test("a date of Compare can be typed digit by digit, and the filter's dates get a note", async ({ page }) => {
  await openRecording(page, "view=compare&period=2026-10-20..2026-10-22");
  const last = page.getByLabel("Up to");
  await last.focus();
  await page.keyboard.type("10282026", { delay: 100 });
  await expect(page.locator(".verdict")).toContainText("20 – 28 Oct 2026 against the usual");
  await last.blur();
  await last.focus();
  await page.keyboard.type("10152026");
  await expect(page.getByLabel("Cycle", { exact: true })).toHaveValue("2026-10-20");
  await page.keyboard.press("Enter");
  await expect(page.locator(".verdict")).toContainText(/^15 Oct 2026 against the usual/);
  await page.getByLabel("Last cycle", { exact: true }).fill("2026-10-17");
  await expect(page.getByText("The dates in the filter do not count here.")).toBeVisible();
});

test("Back leaves a field that has the focus, and drops what was typed in it", async ({ page }) => {
  await openRecording(page);
  for (const [view, field] of [["Compare", page.getByLabel("Up to")], ["Plan", page.locator("main input.figure").first()]]) {
    await link(page, view).click();
    await field.focus();
    await page.keyboard.type("1");
    await page.goBack();
    await expect(page.locator(".lanes")).toBeVisible();
    await page.goForward();
    await expect(field).toBeVisible();
    await page.goBack();
    expect(inAddress(page, "view")).toBe("timeline");
  }
});

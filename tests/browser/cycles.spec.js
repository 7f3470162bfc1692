import { button, expect, expectAccessible, findInk, inAddress, pick, state, test } from "./fixtures.js";

const MINUTE = 60_000;
const HOUR = 60 * MINUTE;

/** A table of ten-minute runs of one task. `startOf` gives each start, in milliseconds since 1970. */
function table(count, startOf) {
  const rows = Array.from({ length: count }, (_, nth) => `/cron/sync,${new Date(startOf(nth)).toISOString()},${600 + (nth % 7)},ok\n`);
  return `task,start,duration_s,status\n${rows.join("")}`;
}

test("an hourly task's late run is found, and its cell opens that very cycle", async ({ page }) => {
  await page.goto("./");
  await pick(page, "cron.csv", table(240, (nth) => Date.UTC(2026, 2, 1, nth, 17) + (nth === 100 ? 35 * MINUTE : 0)));
  await state(page, "ready");
  await expect(page.locator(".findings li")).toHaveText([/Started 35 min late on 5 Mar 04:17 UTC/]);
  await expectAccessible(page);

  const { x, y } = await findInk(page.getByRole("img", { name: /^Calendar/ }), "unusual");
  await page.mouse.click(x, y);
  await expect(page.locator(".detail")).toContainText("Thu 5 Mar 2026 04:17 UTC (inferred from its starts)");
  await expect(page.locator(".detail")).toContainText("Started 35 min later than usual. That stands out.");
  expect(inAddress(page, "cycle")).toBe("2026-03-05T04:17Z");
});

test("an hour's delay on the day that the clocks change is late until the schedule's zone is named", async ({ page }) => {
  await page.goto("./#v=1&zone=Europe/Berlin");
  await pick(page, "nightly.csv", table(21, (nth) => Date.UTC(2026, 9, 5 + nth, 3) + (nth === 20 ? HOUR : 0)));
  await state(page, "ready");
  await expect(page.locator(".findings li")).toHaveText([/Started 1 h late on 25 Oct/]);

  await page.getByTitle("Show the sources").click();
  await page.getByLabel("Schedules follow").selectOption("the clock of a zone");
  await expect(page.getByRole("combobox", { name: "Zone of the schedules" })).toHaveValue("Europe/Berlin");
  await button(page, "Close").last().click();
  await expect(page.getByText("Nothing stands out")).toBeVisible();
  expect(inAddress(page, "schedule-zone")).toBe("Europe/Berlin");

  await expect(page.locator("body")).toHaveAttribute("data-saved", "true");
  await page.reload();
  await expect(page.getByText("Nothing stands out")).toBeVisible();
});

test("a narrow screen shows the current tab and the whole date of a cycle", async ({ page }) => {
  await page.setViewportSize({ width: 400, height: 800 });
  await page.goto("./#v=1&view=timeline");
  await pick(page, "cron.csv", table(44, (nth) => Date.UTC(2026, 2, 1, 6 * nth)));
  await state(page, "ready");
  await expect(page.locator(".cycle select")).toHaveCount(2);
  const lacking = await page.locator(".cycle select").evaluateAll((selects) =>
    selects.map((select) => {
      const width = select.offsetWidth;
      const alone = select.parentElement.appendChild(select.cloneNode());
      alone.append(select.selectedOptions[0].cloneNode(true));
      alone.style.flex = "none";
      const needed = alone.offsetWidth;
      alone.remove();
      return Math.max(0, needed - width);
    }),
  );
  expect(lacking).toEqual([0, 0]);
  for (const view of ["pilots", "queue", "balance", "overview"]) {
    await page.goto(`./#v=1&view=${view}`);
    await expect(page.getByRole("navigation").getByRole("link", { name: view })).toBeInViewport({ ratio: 0.98 });
  }
});

test("a day of many instants lists them once the choice is reached for, and keeps the chosen one", async ({ page }) => {
  await page.goto("./#v=1&view=timeline&cycle=2026-03-02T06:10Z");
  await pick(page, "cron.csv", table(3 * 144, (nth) => Date.UTC(2026, 2, 1, 0, 10 * nth)));
  await state(page, "ready");
  const instants = page.locator(".cycle select").last();
  await expect(instants).toHaveValue("2026-03-02T06:10Z");
  await instants.focus();
  await expect(instants.locator("option")).toHaveCount(1 + 144);
  await expect(instants).toHaveValue("2026-03-02T06:10Z");
  await page.keyboard.press("ArrowDown");
  await expect.poll(() => inAddress(page, "cycle")).toBe("2026-03-02T06:20Z");
});

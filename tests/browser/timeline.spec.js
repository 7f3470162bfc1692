import { messages } from "../tools/generated.js";
import { button, drop, expect, findInk, inAddress, link, openRecording, pick, pickSample, state, test } from "./fixtures.js";

const bars = (page) => page.locator(".plot canvas");
const detail = (page) => page.getByRole("complementary");
const MORNING = "zoom=2026-10-31T03:00:00Z/2026-10-31T08:00:00Z";
/** It lies so far before the break between 00Z and 12Z that time runs evenly on each side of it. */
const EARLY = "zoom=2026-10-31T03:30:00Z/2026-10-31T05:30:00Z";
const MS_PER_HOUR = 3.6e6;

/** Loads a made-up log, with all of its families open. */
async function openUnfolded(page, tasks, days) {
  await page.goto("./#v=1&view=timeline&families=open");
  await drop(page, messages(tasks, days));
  await state(page, "ready");
}

/** When the zoom in the address begins, in milliseconds, and how long it lasts. */
function zoomOf(page) {
  const [from, to] = inAddress(page, "zoom")?.split("/").map(Date.parse) ?? [];
  return { from, hours: (to - from) / MS_PER_HOUR };
}

/** Nothing covers the selected row's name: neither the clock above the rows, nor the run's panel. */
async function expectSelectionInSight(page) {
  await expect(detail(page)).toBeVisible();
  const isOnTop = (name) => {
    const { x, top, bottom } = name.getBoundingClientRect();
    return [top + 2, bottom - 2].every((y) => name.contains(document.elementFromPoint(x + 20, y)));
  };
  await expect.poll(() => page.locator(".lane.selected button").evaluate(isOnTop)).toBe(true);
}

test("the killed forecast has a tooltip, and opens its attempts", async ({ page }) => {
  await openRecording(page, `cycle=2026-10-31&${MORNING}`);
  const { x, y } = await findInk(bars(page), "killed");
  await page.mouse.move(x, y);
  await expect(page.getByRole("tooltip")).toContainText(/forecast.*killed.*04:15:19 UTC.*51 min 55 s/);
  await page.mouse.click(x, y);
  await expect(detail(page)).toContainText(
    /Attempt 1 killed.*4109648.*trap.*Attempt 2 complete.*meter step 48.*event restart_written/,
  );
});

test("the retries and the late day are as they were recorded", async ({ page }) => {
  await openRecording(page, "cycle=2026-10-17");
  await button(page, "bufr").first().click();
  await expect(detail(page)).toContainText(/1 failed.*BUFR table 39 not found.*2 failed.*3 forced complete.*05:51:29/);
  await page.getByLabel("Cycle", { exact: true }).selectOption("2026-10-25");
  await page.locator(".lanes").evaluate((lanes) => lanes.scrollTo(0, 0));
  await page.locator(".lanes").getByTitle("/global_fc/00/obs/fetch").click();
  await expect(detail(page)).toContainText("Started 1 h 14 min later than usual");
});

test("a run's panel goes with its selection, by button, Esc or Back", async ({ page }) => {
  await openRecording(page, "cycle=2026-10-17");
  const waysToClose = [
    () => page.goBack(),
    () => detail(page).getByLabel("Close").click(),
    () => page.keyboard.press("Escape"),
  ];
  for (const close of waysToClose) {
    await button(page, "bufr").first().click();
    await expect(detail(page)).toBeVisible();
    await close();
    await expect(detail(page)).toBeHidden();
  }
});

test("mouse and keyboard zoom and pan, and Back undoes a gesture at a time", async ({ page }) => {
  await openRecording(page, `cycle=2026-10-31&${EARLY}`);
  const start = zoomOf(page);
  await page.mouse.move(900, 400);
  await page.mouse.down();
  await page.mouse.move(700, 400, { steps: 8 });
  await page.mouse.up();
  await expect.poll(() => zoomOf(page).from).toBeGreaterThan(start.from + 0.35 * MS_PER_HOUR);
  await expect(detail(page)).toBeHidden();

  await page.keyboard.down("Control");
  await page.mouse.wheel(0, -100);
  await page.keyboard.up("Control");
  await expect.poll(() => zoomOf(page).hours).toBeLessThan(1.6);
  await page.goBack();
  expect(zoomOf(page).hours).toBeCloseTo(2);

  await page.keyboard.press("s");
  await expect.poll(() => zoomOf(page).hours).toBeCloseTo(3);
  await page.keyboard.press("]");
  await expect(page.getByLabel("Cycle", { exact: true })).toHaveValue("2026-11-01");
  expect(inAddress(page, "zoom")).toMatch(/^2026-11-01/);
  await page.goBack();
  await expect(page.getByLabel("Cycle", { exact: true })).toHaveValue("2026-10-31");
  await page.goForward();
  await expect(page.getByLabel("Cycle", { exact: true })).toHaveValue("2026-11-01");
});

test("rows fold and are selected by keyboard", async ({ page }) => {
  await openRecording(page);
  await page.locator(".lanes").focus();
  for (const key of ["ArrowDown", "ArrowDown", "ArrowDown", "Enter"]) await page.keyboard.press(key);
  await expect(page.locator(".lanes").getByTitle("/global_fc/00/obs/fetch")).toBeHidden();
  for (const key of ["ArrowDown", "ArrowDown", "Enter"]) await page.keyboard.press(key);
  await expect(detail(page)).toContainText("first_guess");
  expect(inAddress(page, "shut")).toBe("global_fc/00/obs");
});

test.describe("on a touch screen", () => {
  test.use({ hasTouch: true, viewport: { width: 400, height: 800 }, deviceScaleFactor: 3 });

  test("two fingers zoom and one pans, on a sharp canvas", async ({ page }) => {
    await openRecording(page, `cycle=2026-10-31&${EARLY}`);
    expect(await bars(page).evaluate((canvas) => canvas.width / canvas.getBoundingClientRect().width)).toBe(3);
    const browser = await page.context().newCDPSession(page);
    const swipe = async (fingersAt) => {
      for (let step = 0; step <= 5; step++) {
        const touchPoints = fingersAt(step).map((x, id) => ({ x, y: 520, id }));
        await browser.send("Input.dispatchTouchEvent", { type: step ? "touchMove" : "touchStart", touchPoints });
      }
      await browser.send("Input.dispatchTouchEvent", { type: "touchEnd", touchPoints: [] });
    };
    await swipe((step) => [220 - 8 * step, 300 + 8 * step]);
    await expect.poll(() => zoomOf(page).hours).toBeCloseTo(1, 1);
    const { from } = zoomOf(page);
    await swipe((step) => [340 - 20 * step]);
    await expect.poll(() => zoomOf(page).from).toBeGreaterThan(from);
  });

  test("an opened run's row stands above its panel", async ({ page }) => {
    await openRecording(page, "cycle=2026-10-20&task=/global_fc/12/products/disseminate");
    await expectSelectionInSight(page);
    await detail(page).getByRole("link", { name: "var4d" }).first().click();
    await expect(detail(page).getByRole("heading", { name: "var4d" })).toBeVisible();
    await expectSelectionInSight(page);
    await page.keyboard.press("Escape");
    await page.locator(".lanes").getByTitle("/global_fc/12/post/f240").click();
    await expectSelectionInSight(page);
  });
});

test("filters narrow the rows, carry over to Task, and are never a dead end", async ({ page }) => {
  await openRecording(page, "cycle=all");
  await page.getByLabel("Outcome").selectOption("failed");
  await expect(page.getByText("2 tasks made 14 attempts")).toBeVisible();
  await page.getByLabel("Last cycle").fill("2026-10-17");
  await expect(page.getByText("2 tasks made 3 attempts")).toBeVisible();
  await page.getByLabel("Filter tasks").fill("*/00/*");
  await link(page, "Task").click();
  await expect(page.getByRole("heading", { name: "/global_fc/00/products/bufr" })).toBeVisible();
  await page.getByLabel("Filter tasks").fill("nothing");
  await button(page, "Reset the filters").click();
  await expect(page.getByText("1 to 25 of 34")).toBeVisible();
});

test("two servers can be told apart", async ({ page }) => {
  await openRecording(page, "cycle=2026-10-12");
  const server = { ecf_host: "backup", ecf_port: "1" };
  const data = { command: "submit", ecf_name: "/global_fc/00/obs/fetch", ecf_date: "20261012", ...server };
  await pick(page, "backup", JSON.stringify({ time: "2026-10-12T03:10:00Z", data }));
  await expect(page.getByText("35 tasks made 35 attempts")).toBeVisible();
  await page.getByLabel("Server").selectOption("backup:1");
  await expect(page.getByText("1 task made 1 attempt")).toBeVisible();
});

test("of 6,500 tasks, only the rows in view exist", async ({ page }) => {
  await openUnfolded(page, 6500, 3);
  await page.locator(".lanes").evaluate((lanes) => lanes.scrollTo(0, lanes.scrollHeight));
  await expect(page.getByTitle("/typhoon_track_3/12/deterministic/base/144/plot_cape_144")).toBeInViewport();
  expect(await page.locator(".lane").count()).toBeLessThan(60);
});

test("wherever it is scrolled to, bars fill the view and stand beside their names", async ({ page }) => {
  await openUnfolded(page, 6500, 3);
  for (const top of [0, 35, 250, 4001, 3900, 1e6]) {
    await page.locator(".lanes").evaluate((lanes, top) => lanes.scrollTo(0, top), top);
    await expect(async () => {
      const lanes = await page.locator(".lanes").boundingBox();
      const head = await page.locator(".lanes-head").boundingBox();
      const canvas = await bars(page).boundingBox();
      expect(canvas.y).toBeLessThanOrEqual(head.y + head.height);
      expect(canvas.y + canvas.height).toBeGreaterThanOrEqual(Math.floor(lanes.y + lanes.height));
      const { x, y } = await findInk(bars(page), "ran");
      await page.mouse.move(x, y);
      const titleAt = ({ x, y }) => document.elementFromPoint(x, y).closest("button").title;
      const name = await page.evaluate(titleAt, { x: lanes.x + 40, y });
      await expect(page.getByRole("tooltip").getByText(name, { exact: true })).toBeVisible({ timeout: 500 });
    }).toPass();
  }
});

test("after a scroll, the arrows go on from the rows in view and keep their place", async ({ page }) => {
  await openUnfolded(page, 400, 12);
  await page.locator(".lane [aria-pressed]").first().click();
  await expect(detail(page)).toBeVisible();
  await page.locator(".lanes").evaluate((lanes) => lanes.scrollTo(0, 4800));
  await expect(page.locator(".lane.selected")).toHaveCount(0);
  await page.keyboard.press("ArrowDown");
  await expect(page.locator(".lane :focus")).toBeInViewport();
  expect(await page.locator(".lanes").evaluate((lanes) => lanes.scrollTop)).toBe(4800);

  const focused = page.locator(".lane :focus");
  const start = await focused.getAttribute("title");
  for (const key of ["ArrowUp", "ArrowDown"]) {
    for (let step = 0; step < 30; step++) {
      const before = await focused.getAttribute("title");
      await page.locator(key === "ArrowUp" ? ".lane + .lane :focus" : ".lane:has(+ .lane) :focus").press(key);
      await expect(focused).not.toHaveAttribute("title", before);
    }
  }
  await expect(focused).toHaveAttribute("title", start);
});

test("Back and a reload return to the same rows, and scrolling is no step in the history", async ({ page }) => {
  await openUnfolded(page, 400, 12);
  const scrollTop = () => page.locator(".lanes").evaluate((lanes) => lanes.scrollTop);
  const entries = await page.evaluate(() => history.length);
  await page.locator(".lanes").evaluate((lanes) => lanes.scrollTo(0, 4800));
  await expect.poll(() => inAddress(page, "row")).toBe("201");
  expect(await page.evaluate(() => history.length)).toBe(entries);

  for (const leave of [link(page, "Task"), button(page, "Fold all")]) {
    await leave.click();
    await expect.poll(() => inAddress(page, "row")).toBeNull();
    await page.goBack();
    await expect.poll(scrollTop).toBe(4800);
  }
  await expect(page.locator("body")).toHaveAttribute("data-saved", "true");
  await page.reload();
  await expect.poll(scrollTop).toBe(4800);
});

test("a finding's run is in sight, and the filter keeps the zoom and finds another task", async ({ page }) => {
  await openRecording(page, "view=overview");
  await page.locator(".findings a", { hasText: "var4d" }).first().click();
  await link(page, "Timeline").click();
  await expectSelectionInSight(page);
  await button(page, "Zoom to it").click();
  await expect.poll(() => zoomOf(page).hours).toBeLessThan(2);
  const zoom = inAddress(page, "zoom");
  await page.getByLabel("Filter tasks").fill("analysis");
  await expect.poll(() => inAddress(page, "filter")).toBe("analysis");
  expect(inAddress(page, "zoom")).toBe(zoom);
  await expectSelectionInSight(page);

  await link(page, "Open its history").click();
  await page.getByLabel("Filter tasks").fill("00/archive/tape");
  await expect(page.getByRole("heading", { name: "/global_fc/00/archive/tape" })).toBeVisible();
});

test("a six-hourly cycle is chosen by its date and its time, in Timeline and in Compare", async ({ page }) => {
  await page.goto("./#v=1&view=timeline");
  await pickSample(page, "cylc/six-hourly.csv");
  const [date, time] = [page.getByLabel("Cycle", { exact: true }), page.getByLabel("Time of the cycle")];
  await expect(time.getByRole("option")).toHaveText(["Whole day", "00:00 UTC", "06:00 UTC", "12:00 UTC", "18:00 UTC"]);
  await time.selectOption("18:00 UTC");
  await expect.poll(() => inAddress(page, "cycle")).toBe("2026-03-12T18:00Z");
  await date.selectOption("2026-03-10");
  await expect(time).toHaveValue("2026-03-10T18:00Z");
  await button(page, "Next cycle").click();
  await expect(date).toHaveValue("2026-03-11");
  await expect(time).toHaveValue("2026-03-11T00:00Z");

  await link(page, "Compare").click();
  await page.getByLabel("Time at which the period begins").selectOption("06:00 UTC");
  await page.getByRole("combobox", { name: "Against" }).selectOption("Other cycles");
  await expect(page.locator(".verdict")).toContainText("11 Mar 2026 06:00 UTC against 10 Mar 2026 06:00 UTC");
  await page.getByLabel("Time at which the period begins").selectOption("Whole day");
  await expect(page.locator(".verdict")).toContainText("11 Mar 2026 against");
});

// Finding one's way: the tabs, the menu of the other views, help, and Connect.
import { VIEWS, button, expect, expectAccessible, inAddress, link, openRecording, pickSample, state, test } from "./fixtures.js";

const views = (page) => page.getByRole("navigation", { name: "Views" }).getByRole("link");
const WORKFLOW = ["Overview", "Timeline", "Task", "Compare", "Deadlines", "Speed up"];

for (const [file, tabs] of Object.entries({
  "ecflow/messages.ndjson": WORKFLOW,
  "cluster/month.txt": ["Overview", "Timeline", "Usage", "Balance", "Queue"],
  "plans/work_orders.csv": ["Overview", "Timeline", "Task", "Balance", "Plan"],
  "terminal/dispatch.csv": ["Dispatch", "Timeline", "Balance"],
  "pilots/pilots.log": ["Pilots", "Timeline", "Task"],
})) {
  test(`${file} opens on the first of its own tabs, and the menu has the other views`, async ({ page }) => {
    await page.goto("./");
    await pickSample(page, file);
    await state(page, "ready");
    await expect(views(page)).toHaveText(tabs);
    await expect(views(page).first()).toHaveAttribute("aria-current", "page");
    await button(page, "More").click();
    await expect(views(page)).toHaveText([...tabs, ...VIEWS.filter((view) => !tabs.includes(view))]);
  });
}

test("the tabs follow added files, and a view with no tab opens at its address", async ({ page }) => {
  await openRecording(page);
  await page.goto("./#v=1&view=plan");
  await expect(views(page)).toHaveText([...WORKFLOW, "Plan"]);
  await expect(link(page, "Plan")).toHaveAttribute("aria-current", "page");
  await link(page, "Timeline").click();
  await pickSample(page, "cluster/suite-jobs.txt");
  await expect(views(page)).toHaveText([...WORKFLOW, "Usage"]);
});

test("the menu works by keyboard, and closes once it is left", async ({ page }) => {
  const more = button(page, "More");
  await openRecording(page, "task=/global_fc/00/model/forecast");
  await more.press("Enter");
  await expect(link(page, "Pilots")).toBeVisible();
  await expectAccessible(page);
  for (const [key, view] of [["ArrowDown", "Usage"], ["ArrowUp", "Pilots"], ["ArrowDown", "Usage"], ["Tab", "Balance"]]) {
    await page.keyboard.press(key);
    await expect(link(page, view)).toBeFocused();
  }
  await page.keyboard.press("Escape");
  await expect(more).toHaveAttribute("aria-expanded", "false");
  await expect(more).toBeFocused();
  expect(inAddress(page, "task")).toBe("/global_fc/00/model/forecast");

  for (const leave of [() => page.getByRole("heading", { name: "Runlens" }).click(), () => page.keyboard.press("Shift+Tab")]) {
    await more.press("Enter");
    await expect(more).toHaveAttribute("aria-expanded", "true");
    await leave();
    await expect(more).toHaveAttribute("aria-expanded", "false");
  }

  await more.press("ArrowDown");
  await link(page, "Balance").press("Enter");
  await expect(views(page)).toHaveText([...WORKFLOW, "Balance"]);
  await expect(more).toBeFocused();
});

test("the filters share the row of the tabs on a laptop's screen", async ({ page }) => {
  await page.goto("./?sample=ecflow");
  await state(page, "ready");
  const tabs = await page.getByRole("navigation").boundingBox();
  const filters = await page.getByRole("search").boundingBox();
  expect(filters.x).toBeGreaterThan(tabs.x + tabs.width);
  expect(filters.height).toBeLessThan(50);
});

test("Help leads to the site's own manual, and leaves the data open", async ({ page, site }) => {
  await openRecording(page);
  await expect(link(page, "Help")).toHaveJSProperty("href", `${site}manual/index.html`);
  await expect(link(page, "Help")).toHaveAttribute("target", "_blank");
});

test("a phone's header has every control, and the whole menu", async ({ page }) => {
  await page.setViewportSize({ width: 390, height: 800 });
  await openRecording(page);
  const buttons = ["Add files", "Connect", "Clear", "Export", "Share", "More"].map((name) => button(page, name));
  for (const control of [...buttons, ...["Help", ...WORKFLOW].map((name) => link(page, name))]) await expect(control).toBeInViewport({ ratio: 1 });
  await button(page, "More").click();
  await expect(link(page, "Pilots")).toBeInViewport({ ratio: 1 });
  await expectAccessible(page);
});

test("Connect refuses a first date after the last, and sends nothing", async ({ page, site }) => {
  const sent = [];
  page.on("request", (request) => request.url().includes("/cluster") && sent.push(request.url()));
  await openRecording(page);
  await button(page, "Connect").click();
  const form = page.getByRole("dialog");
  await form.getByLabel("Address").fill(`${site}cluster`);
  await form.getByLabel("From cycle").fill("2026-10-13");
  await form.getByLabel("Up to cycle").fill("2026-10-12");
  await button(form, "Connect").click();
  await expect(form.getByRole("alert")).toHaveText("The first cycle is after the last, so there is nothing to read.");
  expect([sent, inAddress(page, "from")]).toEqual([[], null]);
});

import { readFileSync } from "node:fs";
import { RECORDING, button, drop, expect, expectAccessible, findInk, inAddress, link, openRecording, pickSample, sample, state, test } from "./fixtures.js";

const PRODUCTS = "deadline=*/00/products%3D06:30";
const target = (page) => page.getByLabel("Task, family or glob");
const due = (page) => page.getByLabel("Due, from the cycle");
const verdict = (page) => page.locator(".verdict");
const listed = (page) => page.getByRole("region", { name: "All deadlines" }).locator("tbody tr");

async function set(page, text, time) {
  await target(page).fill(text);
  await due(page).fill(time);
  await due(page).press("Enter");
}

test("a typed deadline gives its share on time, and a miss leads to its line on the timeline", async ({ page }) => {
  await openRecording(page, "view=deadlines");
  await expect(verdict(page)).toContainText("No deadline is set yet");
  await set(page, "*/00/products", "6:30");
  await expect(verdict(page)).toHaveText("*/00/products was on time on 26 of 28 cycles.");
  expect(inAddress(page, "deadline")).toBe("*/00/products=06:30");
  await expect(page.locator(".misses tbody tr")).toHaveText([/^31 Oct.*forecast lost time/, /^25 Oct.*fetch was submitted late/]);
  await expect.poll(async () => (await findInk(page.locator(".chart .canvas canvas"), "failed")).count).toBeGreaterThan(100);
  await expectAccessible(page);

  await link(page, "25 Oct").click();
  const bars = page.locator(".plot canvas");
  await expect.poll(async () => (await findInk(bars, "due")).count).toBeGreaterThan(100);
  const { x, y } = await findInk(bars, "due");
  await page.mouse.move(x, y);
  await expect(page.locator(".tooltip")).toContainText(/Deadline of \*\/00\/products.*missed.*25 Oct 06:30:00 UTC/s);
  await page.mouse.click(x, y);
  await expect(page.getByRole("heading", { name: "*/00/products by 06:30" })).toBeVisible();

  await link(page, "Overview").click();
  await expect(page.locator(".findings li").filter({ hasText: "missed its deadline of 06:30" }).first()).toBeVisible();
});

test("the editor suggests a deadline, and names what it cannot use", async ({ page }) => {
  await openRecording(page, "view=deadlines");
  await page.getByRole("button", { name: /^Set \/global_fc\/00\/products by 06:/ }).click();
  await expect(verdict(page)).toContainText("/global_fc/00/products was on time on");

  await set(page, "tape", "half past six");
  await expect(page.getByRole("alert")).toContainText("“half past six” is no time");
  await set(page, "<b>nothing", "06:00");
  await expect(page.locator(".sentence")).toHaveText("“<b>nothing” matches no task or family.");
  await button(page, "Remove").click();
  await button(page, "Change").click();
  await expect(due(page)).toBeFocused();
  await due(page).fill("30:00");
  await button(page, "Set deadline").click();
  await expect(verdict(page)).toContainText("28 of 28");
});

test("deadlines of files and of the user survive a reload and Recent, and one of a file can be switched off", async ({ page }) => {
  await page.goto("./#v=1&view=deadlines");
  await drop(page, RECORDING, sample("deadlines/products.csv"));
  await expect(listed(page)).toHaveCount(4);
  await set(page, "tape", "23:00");
  await link(page, "*/00/archive").click();
  await expect(page.getByRole("heading", { name: "*/00/archive by 30:00" })).toBeVisible();
  await button(page, "Switch off").click();
  const expected = [/^\*\/00\/products/, /forecast/, /12\/products/, /^tape23:00.*you$/];
  await expect(listed(page)).toHaveText(expected);
  await expect(page.locator("body")).toHaveAttribute("data-saved", "true");

  await page.reload();
  await expect(listed(page)).toHaveText(expected);
  await button(page, "Clear").click();
  await page.getByRole("button", { name: /^2 files/ }).click();
  await expect(listed(page)).toHaveText(expected);
  await button(page, "Switch on").click();
  await expect(listed(page)).toHaveCount(5);
});

test("a deadline leads to what to speed up, where the others are offered and the share on time changes", async ({ page }) => {
  await page.goto("./#v=1&view=deadlines&chosen-deadline=*/00/products%3D06:30");
  await drop(page, RECORDING, sample("deadlines/products.csv"));
  await button(page, "What to speed up").click();
  const result = page.getByRole("region", { name: "What if" }).getByRole("status");
  await expect(result).toContainText("*/00/products met its deadline of 06:30 on 26 of 28 cycles.");
  await expect(button(page, "*/00/products by 06:30")).toHaveAttribute("aria-pressed", "true");

  // The worst cycle was 31 minutes late, and the forecast alone runs for longer.
  await button(page, "Add a change").click();
  await page.getByLabel("By percent").fill("100");
  await page.getByLabel("By percent").press("Enter");
  await expect(result).toContainText("on up to 28 of 28 cycles, and really did on 26.");
  await button(page, "*/00/archive by 30:00").click();
  await expect(result).toContainText("its deadline of 30:00");
  await expectAccessible(page);
});

test("the view is shared and exported with its deadlines", async ({ page }) => {
  await openRecording(page, `view=deadlines&${PRODUCTS}`);
  await button(page, "Export").click();
  await expect(page.getByRole("listitem", { name: "*/00/products by 06:30: Margin on each cycle" })).toBeVisible();
  const saving = page.waitForEvent("download");
  await page.getByRole("listitem").filter({ hasText: "Every deadline and cycle" }).getByRole("button").click();
  const lines = readFileSync(await (await saving).path(), "utf8").trim().split("\n");
  expect([lines.length, lines.filter((line) => line.includes("missed")).length]).toEqual([29, 2]);
  await page.keyboard.press("Escape");

  await button(page, "Share").click();
  const field = page.getByRole("textbox", { name: "Link", exact: true });
  await expect(field).toHaveValue(/#data=/);
  const receiver = await page.context().newPage();
  await receiver.goto(await field.inputValue());
  await expect(verdict(receiver)).toHaveText("*/00/products was on time on 26 of 28 cycles.");
});

test("work with no cycles says why it can have no deadline", async ({ page }) => {
  await page.goto("./#v=1&view=deadlines");
  await pickSample(page, "slurm/parsable2.txt");
  await state(page, "ready");
  await expect(page.locator(".nothing")).toContainText("no task in these files has cycles");
});

test("a corrected target takes the place of the mistyped one", async ({ page }) => {
  await openRecording(page, "view=deadlines");
  await set(page, "00/prodcts", "06:30");
  await expect(verdict(page)).toContainText("matches no task");
  await button(page, "Change").click();
  await set(page, "00/products", "06:30");
  await expect(verdict(page)).toHaveText("00/products was on time on 26 of 28 cycles.");
});

test("a table of deadlines alone asks for the log", async ({ page }) => {
  await page.goto("./");
  await pickSample(page, "deadlines/products.csv");
  await expect(page.locator(".nothing")).toContainText("Add the log of their tasks");
});

test.describe("on a dark phone", () => {
  test.use({ colorScheme: "dark", viewport: { width: 400, height: 800 } });

  test("nothing is wider than the screen, or hard to read", async ({ page }) => {
    await openRecording(page, `view=deadlines&${PRODUCTS}&deadline=${"long".repeat(40)}%3D01:00`);
    await target(page).fill("/global_fc/12/products/disseminate");
    await page.getByText("It usually ends at").waitFor();
    await expectAccessible(page);
  });
});

import { readFileSync } from "node:fs";
import { button, expect, expectAccessible, findInk, inAddress, link, message, pick, state, test } from "./fixtures.js";

// a runs for 10 minutes. Then b runs for 30 and c for 18, and d for 5 after both. On the third day c takes 50.
const DEFINITION = "suite s\ntask a\ntask b\ntrigger a == complete\ntask c\ntrigger a == complete\ntask d\ntrigger b == complete and c == complete\nendsuite\n";
const LOG = [28, 28, 60, 28].flatMap((endOfC, day) => {
  const joined = Math.max(40, endOfC);
  const clock = (minute) => new Date(Date.UTC(2026, 0, 1, 4, minute)).toISOString().slice(11, 19);
  const runs = Object.entries({ a: [0, 10], b: [10, 40], c: [10, endOfC], d: [joined, joined + 5] });
  const lines = runs.flatMap(([task, [start, end]]) => Object.entries({ submit: start, init: start, complete: end }).map(([command, minute]) => message(`/s/${task}`, clock(minute), command)));
  return lines.map((line) => line.replace("-12T", `-1${day}T`).replace("20261012", `2026101${day}`));
});

const region = (page, name) => page.getByRole("region", { name, exact: true });
const verdict = (page) => region(page, "What if").getByRole("status");
const chart = (page) => page.getByRole("img", { name: /target's end on each cycle/ });

async function openSuite(page, keys = "") {
  await page.goto(`./#v=1&view=speed-up&${keys}`);
  const files = Object.entries({ "log.ndjson": LOG.join(""), "suite.def": DEFINITION });
  await page.setInputFiles("input[type=file]", files.map(([name, text]) => ({ name, mimeType: "text/plain", buffer: Buffer.from(text) })));
  await state(page, "ready");
}

async function type(page, label, text) {
  await page.getByLabel(label).fill(text);
  await page.getByLabel(label).press("Enter");
}

test("it opens on the task that ends last, and another target can be typed", async ({ page }) => {
  await openSuite(page);
  await expect(page.getByText("from /s/b. Had it taken no time, /s/d would have ended 12 min sooner")).toBeVisible();
  await expect(region(page, "What to speed up").getByRole("rowheader")).toHaveText(["/s/b", "/s/a", "/s/d", "/s/c"]);
  await expect(page.getByRole("row", { name: /s\/ ?c/ })).toContainText(/25%\s*12 min/);

  await type(page, "Target:", "/s/nope");
  await expect(page.getByText("“/s/nope” matches no task or family.")).toBeVisible();
  await type(page, "Target:", "/s/a");
  await expect(page.getByText("/s/a has no trigger on any task in the log")).toBeVisible();
  expect(inAddress(page, "target")).toBe("/s/a");
});

test("a what-if changes the ends and the share on time, and lives in the address", async ({ page }) => {
  await openSuite(page, "deadline=/s/d=04:42");
  await expect(verdict(page)).toContainText("/s/d met its deadline of 04:42 on 0 of 4 cycles.");
  expect((await findInk(chart(page), "ran")).count).toBe(0);
  await button(page, "Add a change").click();
  await expect(verdict(page)).toContainText("6 min sooner, as the median of 4 cycles");
  await expect(verdict(page)).toContainText("on 3 of 4 cycles, and really did on 0.");
  await expect(page.getByRole("row", { name: /13 Oct/ })).toContainText(/04:45\s*04:39/);
  await expect.poll(async () => (await findInk(chart(page), "ran")).count).toBeGreaterThan(50);
  expect(inAddress(page, "change")).toBe("/s/b=-20%");

  await type(page, "By percent", "101");
  await expect(page.getByLabel("By percent")).toHaveJSProperty("validity.customError", true);
  await type(page, "By percent", "10");
  await expect(verdict(page)).toContainText("3 min sooner");
  await expect(page.getByLabel("By percent")).toBeFocused();
  await page.getByRole("combobox", { name: /^Change/ }).selectOption("Later timed start");
  await expect(page.getByText("“/s/b” matches no task with a timed start")).toBeVisible();
  await type(page, "Task, family or glob", "/s/a");
  await expect(verdict(page)).toContainText("/s/d would have ended 10 min later");

  await button(page, "Remove the change to /s/a").click();
  await expect(verdict(page)).toContainText("With nothing changed");
  await page.goBack();
  await expect(page.getByLabel("By minutes")).toHaveValue("10");
  await chart(page).click({ position: { x: 100, y: 100 } });
  await expect(link(page, "Timeline")).toHaveAttribute("aria-current", "page");
  expect([inAddress(page, "cycle"), inAddress(page, "task")]).toEqual(["2026-10-10", "/s/d"]);
});

test("an export has the what-if, and says what was changed", async ({ page }) => {
  await openSuite(page, "change=/s/a=-50%25");
  await button(page, "Export").click();
  const save = async (title, format) => {
    const started = page.waitForEvent("download");
    await page.getByRole("listitem", { name: title }).getByRole("button", { name: format }).click();
    return readFileSync(await (await started).path(), "utf8");
  };
  expect(await save("The target's end", "SVG")).toContain("/s/a runs 50% shorter.");
  expect(await save("Every cycle of the what-if", "CSV")).toContain("2026-10-12T05:05:00Z,2026-10-12T05:00:00Z,-300");
  expect(await save("Every task's slack and gain", "CSV")).toContain("/s/b,0.75,0,720");
});

test("inferred gains are called upper bounds, and jobs with no cycles are told so", async ({ page }) => {
  await page.goto("./#v=1&view=speed-up");
  await pick(page, "sacct.txt", "JobID|JobName|State|Start|End\n7|fit|COMPLETED|2026-10-01T01:00:00|2026-10-01T02:00:00\n");
  await state(page, "ready");
  await expect(page.getByText("No task in these files has cycles.")).toBeVisible();
  await pick(page, "log.ndjson", [...LOG, ...LOG.map((line) => line.replace("-10-1", "-10-2").replace("2026101", "2026102"))].join(""));
  await expect(page.getByText("gains are upper bounds")).toBeVisible();
});

for (const [colorScheme, width] of [["light", 1280], ["dark", 400]]) {
  test(`it is accessible, ${colorScheme} at ${width} px`, async ({ page }) => {
    await page.emulateMedia({ colorScheme });
    await page.setViewportSize({ width, height: 800 });
    await openSuite(page, "deadline=/s/d=04:42&change=/s/a=-50%25&change=x=-5min");
    await expectAccessible(page);
  });
}

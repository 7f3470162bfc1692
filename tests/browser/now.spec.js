// The present on Overview and Timeline, at the log's end, at a chosen moment, and by the clock.
import { readFileSync } from "node:fs";
import { RECORDING, button, expect, expectAccessible, findInk, inAddress, link, pickSample, state, test } from "./fixtures.js";

const INCIDENT = "now=2026-10-25T05:55Z";
const present = (page) => page.getByRole("region", { name: "The present" });
const plot = (page) => page.locator(".plot canvas");

async function openSample(page, fragment = "") {
  await page.goto(`./?sample=ecflow#v=1&${fragment}`);
  await state(page, "ready");
}

/** The minutes from midnight at which the 00 products are said to be expected. */
async function productsExpected(page) {
  const [, hours, minutes] = (await present(page).innerText()).match(/products is expected to end at about (\d\d):(\d\d)/);
  return 60 * Number(hours) + Number(minutes);
}

async function exported(page, title, format) {
  await button(page, "Export").click();
  const download = page.waitForEvent("download");
  await page.getByRole("listitem", { name: title }).getByRole("button", { name: format }).click();
  const text = readFileSync(await (await download).path(), "utf8");
  await page.keyboard.press("Escape");
  return text;
}

test("one click steps the sample back to 25 October, where the forecast moves with each step", async ({ page }) => {
  await openSample(page);
  await expect(present(page)).toContainText(/Where the log ends: 8 Nov 2026.*2 running/);
  await page.getByRole("link", { name: "25 October" }).click();
  await expect(present(page)).toContainText(/Now: 25 Oct 2026 05:55 UTC.*at risk.*after its deadline of 06:30/);
  // In truth-messages.csv, the last of the products ends at 07:01:29.
  expect(Math.abs((await productsExpected(page)) - 421.5)).toBeLessThan(10);
  await expectAccessible(page);
  expect(await exported(page, /^Unfinished tasks on 25 Oct/, "CSV")).toContain("/global_fc/00/model/forecast,running,");

  await page.getByLabel("Now", { exact: true }).fill("2026-10-25T04:00");
  await expect(present(page)).toContainText("/global_fc/00/obs/fetch is overdue");
  const before = await productsExpected(page);
  await button(page, "+10 min").click();
  await expect(present(page)).toContainText("Now: 25 Oct 2026 04:10");
  expect(await productsExpected(page)).toBeGreaterThan(before);
  await page.setViewportSize({ width: 400, height: 800 });
  await expectAccessible(page);

  await button(page, "Back to the log’s end").click();
  await expect(present(page)).toContainText("Where the log ends");
  expect(inAddress(page, "now")).toBeNull();
});

test("after a step, the present is shown before the other panels", async ({ page }) => {
  await openSample(page);
  await expect(page.locator(".findings li").first()).toBeVisible();
  for (const day of ["20", "25", "31"]) {
    const first = await page.evaluate((day) => {
      const texts = () => [".now h3", ".tiles"].map((selector) => document.querySelector(selector)?.textContent);
      const before = texts();
      location.hash = `v=1&now=2026-10-${day}T05:00Z`;
      return new Promise((done) => {
        const look = () => texts().some((text, nth) => text !== before[nth]) && done(texts()[0]);
        new MutationObserver(look).observe(document.body, { subtree: true, childList: true, characterData: true });
      });
    }, day);
    expect(first).toContain(`Now: ${day} Oct`);
    await page.waitForTimeout(500);
  }
});

test("other views, and the full tables of Export, leave out what came later", async ({ page }) => {
  await openSample(page, `view=task&task=/global_fc/00/archive/tape&${INCIDENT}`);
  await expect(page.getByRole("status").filter({ hasText: "As known on 25 Oct 2026 05:55 UTC" })).toBeVisible();
  // It takes twice as long only from 28 October.
  await expect(page.locator(".task-head")).not.toContainText("28 Oct");
  const attempts = await exported(page, /attempt/i, "CSV");
  expect([attempts.includes("tape,2026-10-24,"), attempts.includes("tape,2026-10-25,")]).toEqual([true, false]);
  await button(page, "Back to the log’s end").click();
  await expect(page.locator(".task-head")).toContainText("28 Oct");
});

test("a row leads to Timeline, whose expected bars have a tooltip, and are the same in an export and a link", async ({ page }) => {
  await openSample(page, `filter=00/products&${INCIDENT}`);
  await present(page).getByRole("link", { name: "charts" }).click();
  await expect(page.locator(".detail")).toContainText(/It has not run yet.\s*It is expected to end at about 0[67]:/);
  await expect(page.locator(".legend")).toContainText("range of its end");
  await page.keyboard.press("Escape");
  await expect(page.locator(".detail")).toHaveCount(0);

  const tooltip = async () => {
    await expect(async () => {
      const { x, y } = await findInk(plot(page), "expected");
      await page.mouse.move(x, y);
      await expect(page.locator(".tooltip")).toContainText(/Expected: \/global_fc\/00\/products.*Range/, { timeout: 1_000 });
    }).toPass();
  };
  await tooltip();
  const picture = async () => (await exported(page, /^Timeline/, "SVG")).match(/<(rect|polyline|path)[^>]*#6c4fd4[^>]*>|now 05:55/gi).map((shape) => shape.replace(/ (y|points|d)="[^"]*"/, ""));
  const drawn = await picture();
  expect([drawn.includes("now 05:55"), drawn.length > 4 * 4]).toEqual([true, true]);

  await button(page, "Share").click();
  await expect(page.getByLabel("Link", { exact: true })).toHaveValue(/#data=/);
  await page.goto(await page.getByLabel("Link", { exact: true }).inputValue());
  await state(page, "ready");
  await tooltip();
  expect(await picture()).toEqual(drawn);
});

test("a finished log shows no present, and still offers to step back", async ({ page }) => {
  await page.goto("./");
  await pickSample(page, "cluster/month.txt");
  await state(page, "ready");
  await button(page, "Step back in time").click();
  await expect(page.getByLabel("Now", { exact: true })).toHaveValue(/T/);
  await expect(page.locator(".findings li").first()).toBeVisible();
  await expect(present(page)).toHaveCount(0);
  await page.getByLabel("Now", { exact: true }).fill("2001-01-01T00:00");
  await expect(page.getByText("There was nothing to show by then.").first()).toBeVisible();
});

test("while a file is followed, now is the clock, and a log that has gone quiet is news", async ({ page }) => {
  const lines = readFileSync(RECORDING, "utf8").trimEnd().split("\n");
  let until = "2026-10-24T01:00";
  await page.route("**/live.ndjson", (route) => {
    const body = lines.filter((line) => JSON.parse(line).time < until).join("\n");
    return route.fulfill({ body, headers: { etag: `"${until}"` } });
  });
  await page.clock.install({ time: "2026-10-24T01:00:00Z" });
  await page.goto("./?src=live.ndjson");
  await state(page, "ready");
  await button(page, "Follow").click();
  await expect(present(page)).toContainText(/Now: 24 Oct 2026 01:0\d UTC\s*No task is under way/);

  await page.clock.fastForward("03:00:00");
  await expect(present(page)).toContainText(/Now: 24 Oct 2026 04:0\d UTC.*The log has gone quiet.*fetch is overdue/);
  until = "2026-10-24T04:00";
  await expect(async () => {
    await page.clock.fastForward(10_000);
    await expect(present(page)).toContainText("1 running", { timeout: 3_000 });
  }).toPass();
  await expect(present(page)).not.toContainText("quiet");

  await link(page, "Timeline").click();
  await expect(page.locator(".legend")).toContainText("expected");
  await link(page, "Overview").click();
  await button(page, "Stop following").click();
  await expect(present(page)).toContainText("Where the log ends: 24 Oct 2026 03:");
});

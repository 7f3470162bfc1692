// The main path in real Firefox. Playwright only runs these tests, and does not drive the browser.
import { execFileSync } from "node:child_process";
import { test as base } from "@playwright/test";
import { startFirefox } from "../tools/firefox.js";
import { serveSite } from "../tools/site.js";
import { RECORDING, expect } from "./fixtures.js";

const test = base.extend({
  // eslint-disable-next-line no-empty-pattern
  site: async ({}, use) => {
    const site = await serveSite();
    await use(site.url);
    site.close();
  },
  /** Opens an address in a Firefox with a new profile. None of them may meet an error. */
  open: async ({ site }, use) => {
    const browsers = [];
    await use(async (url) => {
      const firefox = await startFirefox();
      browsers.push(firefox);
      await firefox.goto(url);
      await expect.poll(() => text(firefox, "h1")).toBe("Runlens");
      return firefox;
    });
    await Promise.all(browsers.map((firefox) => firefox.close()));
    expect(browsers.flatMap((firefox) => firefox.errors(site))).toEqual([]);
  },
});
test.slow();

const text = (firefox, selector) => firefox.evaluate((selector) => document.querySelector(selector)?.textContent, selector);
const expectBody = (firefox, data) => expect.poll(() => firefox.evaluate(() => ({ ...document.body.dataset })), { timeout: 60_000 }).toMatchObject(data);

/** How many pixels of Timeline have the colour of a completed attempt. */
const barPixels = (firefox) =>
  firefox.evaluate(() => {
    const canvas = document.querySelector(".plot canvas");
    if (!canvas?.width) return 0;
    const wanted = parseInt(getComputedStyle(canvas).getPropertyValue("--ran").slice(1), 16) * 256 + 255;
    const pixels = new DataView(canvas.getContext("2d").getImageData(0, 0, canvas.width, canvas.height).data.buffer);
    let count = 0;
    for (let at = 0; at < pixels.byteLength; at += 4) if (pixels.getUint32(at) === wanted) count++;
    return count;
  });

async function expectTimelineOfForecast(firefox) {
  await expect.poll(() => barPixels(firefox)).toBeGreaterThan(100);
  await expect.poll(() => text(firefox, ".detail h2")).toContain("forecast");
}

test("a dropped log is charted, is still there after a reload, and opens from its link in another profile", async ({ open, site }) => {
  const firefox = await open(site);
  await firefox.drop(RECORDING);
  await expectBody(firefox, { state: "ready", attempts: "962", saved: "true" });
  await firefox.click("//nav//a[.='Timeline']");
  await firefox.click("(//*[contains(@class,'lane')]/button[contains(.,'forecast')])[1]");
  await expectTimelineOfForecast(firefox);
  const run = await text(firefox, ".detail");

  await firefox.reload();
  await expectBody(firefox, { state: "ready", attempts: "962" });
  await expectTimelineOfForecast(firefox);

  await firefox.click("//button[.='Share']");
  const link = () => firefox.evaluate(() => document.querySelector("dialog input[readonly]")?.value ?? "");
  await expect.poll(link).toContain("#data=");
  const receiver = await open(await link());
  await expectBody(receiver, { state: "ready" });
  await expectTimelineOfForecast(receiver);
  expect(await text(receiver, ".attempt")).toBe(await text(firefox, ".attempt"));
  expect(await text(firefox, ".detail")).toBe(run);
});

test("a zip is read by the full reader, and a view from the menu opens", async ({ open, site }) => {
  const zip = test.info().outputPath("log.zip");
  execFileSync("python3", ["-m", "zipfile", "--create", zip, RECORDING]);
  const firefox = await open(site);
  await firefox.drop(zip);
  await expectBody(firefox, { state: "ready", attempts: "962" });
  await firefox.click("//button[.='More']");
  await firefox.click("//nav//a[.='Pilots']");
  await expect.poll(() => text(firefox, "nav [aria-current]")).toBe("Pilots");
});

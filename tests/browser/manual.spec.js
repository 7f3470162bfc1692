import { readdirSync } from "node:fs";
import { join } from "node:path";

import { root } from "../tools/site.js";
import { expect, test } from "./fixtures.js";

test("the site has every page of the manual, whole and no wider than a phone", async ({ page }) => {
  await page.setViewportSize({ width: 400, height: 800 });
  await page.goto("./manual/index.html");
  const addresses = await page.locator("nav a").evaluateAll((links) => links.map((link) => link.getAttribute("href")));
  const written = readdirSync(join(root, "docs")).filter((name) => name.endsWith(".md"));
  expect(addresses).toEqual(expect.arrayContaining(written.map((name) => name.replace(/md$/, "html"))));

  for (const address of addresses) {
    await page.goto(`./manual/${address}`);
    await expect(page.locator("h1")).toHaveText(await page.locator("nav [aria-current]").innerText());
    const faults = await page.evaluate(() => ({
      brokenImages: [...document.images].filter((image) => !image.naturalWidth).map((image) => image.src),
      isTooWide: document.documentElement.scrollWidth > window.innerWidth,
    }));
    expect(faults, address).toEqual({ brokenImages: [], isTooWide: false });
  }
  await page.getByRole("link", { name: "Open Runlens" }).click();
  await expect(page.locator("body")).toHaveAttribute("data-state", "empty");
});

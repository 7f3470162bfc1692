// Every panel can say how its figures are defined.
import { VIEWS, button, expect, expectAccessible, inAddress, link, openRecording, state, test } from "./fixtures.js";

/** The cards that hold only controls, or say why there is nothing to show, have no figures. */
const PANELS = "main .card:not(.settings, .fields, .nothing)";

async function settle(page) {
  await state(page, "ready");
  await page.locator("main .card").first().waitFor();
  await page.waitForTimeout(300);
  await expect(page.locator('.working, [aria-busy="true"]')).toHaveCount(0);
}

/** Presses each panel's button, and lists the panels that do not then show whole sentences. */
function undefinedPanels(page) {
  return page.locator(PANELS).evaluateAll(async (panels) => {
    const lacking = [];
    for (const panel of panels) {
      const buttons = panel.querySelectorAll('button[aria-label="Definition"]');
      buttons[0]?.click();
      await new Promise((done) => setTimeout(done));
      const text = panel.querySelector(".definition p")?.textContent ?? "";
      if (buttons.length !== 1 || !/^[A-Z].{15,}\.$/.test(text)) lacking.push(panel.innerText.slice(0, 60));
      buttons[0]?.click();
    }
    return lacking;
  });
}

const OTHER_STATES = {
  ecflow: [
    "view=overview&now=2026-10-25T05:55Z",
    "view=timeline&cycle=2026-10-25&task=/global_fc/00/products/bufr",
    "view=task&task=/global_fc/00",
    "view=compare&period=2026-10-17&against=2026-10-18",
    "view=deadlines&deadline=/global_fc/00/products=06:00&deadline=/global_fc/12/products=18:00",
    "view=speed-up&change=*/forecast=-20%25",
  ],
  slurm: [],
  nextflow: [],
  "work-orders": [],
  needs: ["view=plan&seed=1"],
  terminal: ["view=dispatch&simulator=yes"],
  pilots: [],
};

for (const [sample, fragments] of Object.entries(OTHER_STATES)) {
  test(`no panel of the sample ${sample} lacks a definition`, async ({ page }) => {
    await page.goto(`./?sample=${sample}`);
    await settle(page);
    expect(await page.locator(PANELS).count()).toBeGreaterThan(1);
    const tabs = await page.getByRole("navigation").getByRole("link").allInnerTexts();
    for (const view of sample === "ecflow" ? VIEWS : tabs) {
      await link(page, view).click();
      await settle(page);
      await expect.poll(() => undefinedPanels(page), view).toEqual([]);
    }
    for (const fragment of fragments) {
      await page.goto(`./?sample=${sample}#v=1&${fragment}`);
      await settle(page);
      await expect.poll(() => undefinedPanels(page), fragment).toEqual([]);
    }
  });
}

test("a definition opens by keyboard with no connection, and Esc closes only that", async ({ page, context }) => {
  await page.setViewportSize({ width: 400, height: 800 });
  await openRecording(page, "task=/global_fc/00/model/forecast");
  await context.setOffline(true);
  const opener = button(page.getByRole("region", { name: "Timeline", exact: true }), "Definition");
  const text = page.getByText("A bar is one attempt from its start to its end");
  await opener.press("Enter");
  await expect(text).toBeInViewport({ ratio: 1 });
  await expectAccessible(page);
  await page.keyboard.press("Escape");
  await expect(text).toHaveCount(0);
  await expect(opener).toBeFocused();
  expect(inAddress(page, "task")).toBe("/global_fc/00/model/forecast");
});

test("the panels of a log that names no resource have definitions too", async ({ page }) => {
  await openRecording(page);
  await link(page, "Balance").click();
  await page.getByRole("heading", { name: "By hour of the day" }).waitFor();
  expect(await undefinedPanels(page)).toEqual([]);
});

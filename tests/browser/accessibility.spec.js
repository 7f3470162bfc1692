import { expect, expectAccessible, findInk, link, openRecording, pickSample, state, test } from "./fixtures.js";

const SCREENS = { light: {}, dark: { colorScheme: "dark" }, narrow: { viewport: { width: 400, height: 800 } } };

for (const [name, options] of Object.entries(SCREENS)) {
  test.describe(name, () => {
    test.use(options);

    test("no view has a serious violation, or is wider than the screen", async ({ page }) => {
      await page.goto("./");
      await page.getByText("Nothing is uploaded").waitFor();
      await expectAccessible(page);
      await openRecording(page, "cycle=2026-10-17&task=/global_fc/00/products/bufr");
      await page.getByText("Attempt 3").waitFor();
      await expectAccessible(page);
      await link(page, "Task").click();
      await page.getByText("1 to 25 of 34").waitFor();
      await expectAccessible(page);
      await page.getByTitle("Show the sources").click();
      await expectAccessible(page);
    });

    test("the filter's conditions are in view, however long they are", async ({ page }) => {
      await page.goto(`./#v=1&view=overview&where=user%3D${"a".repeat(200)}&where=cores%3D8&where=state%3D`);
      await pickSample(page, "slurm/parsable2.txt");
      await state(page, "ready");
      const chips = page.getByRole("list", { name: "Conditions" }).getByRole("listitem");
      await expect(chips).toHaveText([/^User: a{200}/, /^Cores: 8/, /^State: \(none\)/]);
      for (const chip of await chips.all()) await expect(chip.getByRole("button")).toBeInViewport({ ratio: 1 });
      await expectAccessible(page);
    });
  });
}

test("charts follow the system into the dark", async ({ page }) => {
  await openRecording(page);
  await page.emulateMedia({ colorScheme: "dark" });
  await expect(page.locator("body")).toHaveCSS("background-color", "rgb(16, 20, 27)");
  await expect.poll(async () => (await findInk(page.locator(".plot canvas"), "ran")).count).toBeGreaterThan(100);
});

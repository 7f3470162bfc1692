import {
  attempts, button, expect, expectAccessible, findInk, inAddress, link, openRecording, pick, state, test,
} from "./fixtures.js";

const tile = (page, name) => page.locator(".tiles .card", { has: page.getByText(name, { exact: true }) });
const panel = (page, name) => page.getByRole("region", { name, exact: true });

async function openSample(page) {
  await page.goto("./");
  await button(page, "A lopsided batch").click();
  await state(page, "ready");
}

test("the sample names its straggler, and a replay stands beside it on the same scale", async ({ page }) => {
  await openSample(page);
  await expect(page.getByText("Instance 3 kept the batch waiting")).toBeVisible();
  const tiles = {
    Makespan: "3 min 3 s",
    "Mean load": "1 min 15 s",
    Imbalance: "144%",
    Idle: "59%",
    "Best replay": "1 min 15 s",
  };
  for (const [name, value] of Object.entries(tiles)) {
    await expect(tile(page, name)).toContainText(value);
  }
  const replay = panel(page, "Replay");
  await expect(replay).toContainText("1 min 48 s sooner. No split can do better.");
  await expect(replay).toContainText("dependencies and arrival times");

  // The same work takes the same room on both charts.
  const pixels = async (name, ink) => (await findInk(panel(page, name).getByRole("img"), ink)).count;
  const real = (await pixels("As it ran", "ran")) + (await pixels("As it ran", "unusual"));
  expect((await pixels("Replay", "ran")) / real).toBeCloseTo(1, 1);

  await page.getByLabel("Strategy", { exact: true }).selectOption("round-robin");
  await expect(replay).toContainText("The best split saves");
  await page.getByLabel("Workers").fill("1");
  await page.getByLabel("Workers").blur();
  await expect(replay).toContainText("3 min 12 s later");
  expect([inAddress(page, "strategy"), inAddress(page, "workers")]).toEqual(["round-robin", "1"]);
});

test("a cancelled replay leaves no chart of the one before", async ({ page }) => {
  await openSample(page);
  const chart = panel(page, "Replay").locator("canvas[role=img]");
  await expect(chart).toBeVisible();
  await page.context().route("**/worker.js", () => {});
  await page.getByLabel("Workers").fill("2");
  await page.getByLabel("Workers").blur();
  await button(page, "Cancel").click();
  await expect(chart.locator("..")).toHaveCSS("height", "0px");
  await expect(chart).toHaveJSProperty("width", 0);
});

test("an attempt leads to the timeline, and the heat map to a narrower window", async ({ page }) => {
  await openSample(page);
  const straggler = await findInk(panel(page, "As it ran").getByRole("img"), "unusual");
  await page.mouse.click(straggler.x, straggler.y);
  await expect(page.getByLabel("Selected run")).toContainText("Instance 3");
  await page.goBack();

  const heat = page.getByRole("img", { name: /Heat map/ });
  await heat.click({ position: { x: 1000, y: 60 } });
  await expect(tile(page, "Imbalance")).toContainText("400%");
  await button(page, "Show all").click();
  await expect(tile(page, "Imbalance")).toContainText("144%");
});

test("5,000 nodes come a page at a time, from the busiest down", async ({ page }) => {
  await page.goto("./#v=1&view=balance");
  const rows = Array.from({ length: 5000 }, (_, node) => `t${node},0,${node + 1},n${node + 1}\n`);
  await pick(page, "nodes.csv", `task,start,end,node\n${rows.join("")}`);
  await attempts(page, 5000);
  await expect(page.getByText("n5000 kept the batch waiting")).toBeVisible();
  await button(page, "Less busy resources").first().click();
  await expect(panel(page, "Resources").getByRole("rowheader").first()).toHaveText("n4980");
});

test("messages alone show suites, families and hours, and which file would add the nodes", async ({ page }) => {
  await openRecording(page, "view=balance");
  for (const name of ["By suite", "By family", "By hour of the day"]) {
    await expect(page.getByRole("heading", { name })).toBeVisible();
  }
  await expect(page.getByText(/add what Slurm’s sacct prints/)).toBeVisible();
  await expectAccessible(page);
});

for (const [colorScheme, width] of [["light", 1360], ["dark", 400]]) {
  test(`Balance and Plan are accessible, ${colorScheme} at ${width} px`, async ({ page }) => {
    await page.emulateMedia({ colorScheme });
    await page.setViewportSize({ width, height: 800 });
    const views = [
      { address: "work-orders#view=balance", lastToAppear: "Download CSV" },
      { address: "work-orders&#view=plan", lastToAppear: "cannot help" },
      { address: "needs#view=plan&seed=1", lastToAppear: "Total utility" },
    ];
    for (const { address, lastToAppear } of views) {
      await page.goto(`./?sample=${address}`);
      await page.getByText(lastToAppear).waitFor();
      await expectAccessible(page);
    }
  });
}

/** 105 nodes with a job of one core for each of their number. The job on n1 began a week before the others. */
async function openCluster(page) {
  const hour = (hours) => new Date(Date.UTC(2025, 2, 8, hours)).toISOString().slice(0, 19);
  const job = (node) => {
    const [start, end] = node === 1 ? [-168, 50] : [node % 48, (node % 48) + 2];
    return `${node}|${node === 7 ? "FAILED" : "COMPLETED"}|${hour(start)}|${hour(start)}|${hour(end)}|${node}|n${node}\n`;
  };
  const jobs = Array.from({ length: 105 }, (_, index) => job(index + 1));
  await page.goto("./#v=1&view=balance");
  await pick(page, "jobs.txt", `JobID|State|Submit|Start|End|NCPUS|NodeList\n${jobs.join("")}`);
  await attempts(page, 105);
}

test("a cluster's export counts core time from its first end, and leads to the queue's replay", async ({ page }) => {
  await openCluster(page);
  await expect(page.getByText("n105 had the most to do: 210 core h")).toBeVisible();
  await expect(page.getByText("The figures start at 8 Mar 2025 02:00:00 UTC")).toBeVisible();
  await expect(tile(page, "Period")).toContainText("2 d");
  await expect(panel(page, "As it ran")).toContainText("the export is incomplete");
  await expect(panel(page, "Replay")).toHaveCount(0);
  await expect(link(page, "Replay the queue")).toHaveAttribute("href", /view=queue/);
  await expectAccessible(page);
});

test("the table of nodes sorts and searches, and a node's name filters by it", async ({ page }) => {
  await openCluster(page);
  const names = panel(page, "Resources").getByRole("rowheader");
  await button(page, "Less busy resources").first().click();
  await button(page, "Failed").click();
  await expect(names.first()).toHaveText("n7");

  await page.getByLabel("Find by name").pressSequentially("n10");
  await expect(names).toHaveText(["n10", "n100", "n101", "n102", "n103", "n104", "n105"]);
  await expect.poll(() => inAddress(page, "nodes")).toBe("n10");
  await expect(panel(page, "As it ran")).toContainText("7 of 105 fit the search.");

  await link(page, "n100").click();
  await expect(page.getByText("n100 had a load of 200 core h, and ran something 4.2% of the time.")).toBeVisible();
  await expect(tile(page, "Imbalance")).toHaveCount(0);
});

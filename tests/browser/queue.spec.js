import { button, expect, expectAccessible, findInk, inAddress, link, openRecording, pick, state, test } from "./fixtures.js";

// These are the four jobs whose replays tests/library/queue.rs works out on paper.
const JOBS = `JobID|JobName|User|Partition|NCPUS|Timelimit|Submit|Eligible|Start|End|State
1|one|ada|a|3|00:01:40|@00:00|@00:00|@00:00|@01:40|COMPLETED
2|two|bo|a|4|00:01:00|@00:10|@00:10|@01:40|@02:30|COMPLETED
3|three|ada|b|1|00:01:00|@00:20|@00:20|@02:30|@03:00|COMPLETED
4|four|bo|b|1|00:03:20|@00:05|@00:30|@00:40|@01:20|COMPLETED
`.replaceAll("@", "2026-03-02T00:");

const region = (page, name) => page.getByRole("region", { name, exact: true });

async function openJobs(page, keys = "") {
  await page.goto(`./#v=1&view=queue&${keys}`);
  await pick(page, "sacct.txt", JOBS);
  await state(page, "ready");
}

async function type(page, label, text) {
  await page.getByLabel(label).fill(text);
  await page.getByLabel(label).blur();
}

test("each policy stands beside the real waits, and a what-if is a range", async ({ page }) => {
  await openJobs(page);
  await expect(region(page, "Replayed on today's 4 cores").getByRole("rowheader")).toHaveCount(4);
  await expect(page.getByRole("row", { name: /First come/ })).toContainText("1 min 25 s");
  await expect(page.getByText("comes within 25% of the real mean, close enough")).toBeVisible();
  await expect(region(page, "What if")).toContainText("On 5 cores, the replays give a mean queue time between 23 s and 43 s.");

  await type(page, "Cores in the pool", "3");
  await expect(region(page, "What if")).toContainText("One job is wider than the pool");
  expect(inAddress(page, "cores")).toBe("3");
  await type(page, "Cores in the pool", "0");
  await expect(page.getByLabel("Cores in the pool")).toHaveJSProperty("validity.customError", true);
  expect(inAddress(page, "cores")).toBe("3");

  const chart = page.getByRole("img", { name: /pools of several sizes/ });
  await chart.scrollIntoViewIfNeeded();
  const { x, y, width, height } = await chart.boundingBox();
  expect((await findInk(chart, "forced")).count).toBeGreaterThan(50);
  // The last point is the largest pool, whose queue time is near the axis.
  for (let up = 30; up < height / 2 && inAddress(page, "cores") === "3"; up += 8) await page.mouse.click(x + width - 8, y + height - up);
  expect(inAddress(page, "cores")).toBe("8");
});

test("a typed capacity becomes the pool, and a replay that is far off says so", async ({ page }) => {
  await openJobs(page);
  await expect(page.getByLabel("Cores in the cluster")).toHaveValue("4");
  await type(page, "Cores in the cluster", "100");
  await expect(page.getByText("Neither comes within 25% of the real mean")).toBeVisible();
  await expect(region(page, "What if")).toContainText("Do not trust this what-if");
  expect(inAddress(page, "capacity")).toBe("100");
  await type(page, "Cores in the cluster", "");
  await expect(page.getByLabel("Cores in the cluster")).toHaveValue("4");
  expect(inAddress(page, "capacity")).toBeNull();
});

test("a partition leads to its own replay", async ({ page }) => {
  await openJobs(page);
  await expect(page.getByText("For 78% of the queue time")).toBeVisible();
  await link(page, "b").click();
  await expect(region(page, "Replayed on today's 1 core")).toBeVisible();
  await expect(region(page, "Queue time by partition and size").getByRole("rowheader")).toHaveText(["b"]);
  expect(inAddress(page, "where")).toBe("partition=b");
});

test("a replay can be cancelled and started again", async ({ page }) => {
  await openJobs(page);
  await expect(region(page, "What if")).toBeVisible();
  await page.context().route("**/worker.js", () => {});
  await type(page, "Cores in the pool", "8");
  await button(page, "Cancel").click();
  await expect(region(page, "What if")).toBeHidden();
  await page.context().unroute("**/worker.js");
  await button(page, "Start it again").click();
  await expect(region(page, "What if")).toContainText("On 8 cores");
});

test("with no cores in the data, it says what it needs", async ({ page }) => {
  await openRecording(page);
  await link(page, "Queue").click();
  await expect(page.getByText("Queue needs a batch system's jobs with their cores")).toBeVisible();
});

for (const [colorScheme, width] of [["light", 1280], ["dark", 400]]) {
  test(`it is accessible, ${colorScheme} at ${width} px`, async ({ page }) => {
    await page.emulateMedia({ colorScheme });
    await page.setViewportSize({ width, height: 800 });
    await openJobs(page, "capacity=100");
    await expect(region(page, "What if")).toBeVisible();
    await expectAccessible(page);
  });
}

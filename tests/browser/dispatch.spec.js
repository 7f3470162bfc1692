import { readFileSync } from "node:fs";

import {
  attempts, button, expect, expectAccessible, findInk, inAddress, link, openRecording, pick, pickSample, state, test,
} from "./fixtures.js";

const region = (page, name) => page.getByRole("region", { name, exact: true });

const TABLE = `id,class,server,received,assigned,responded,ended,status
slow,control,s1,2026-03-17 08:00:00.000,2026-03-17 08:00:00.010,2026-03-17 08:00:00.260,2026-03-17 08:00:01.000,complete
<b>,control,s1,2026-03-17 08:00:02.000,2026-03-17 08:00:02.010,2026-03-17 08:00:02.110,2026-03-17 08:00:03.000,complete
`;

// A field applies its value when it loses the focus.
async function setField(page, label, value) {
  await page.getByLabel(label, { exact: true }).fill(value);
  await page.getByLabel(label, { exact: true }).blur();
}

async function openSimulator(page) {
  await page.goto("./");
  await pickSample(page, "terminal/scenario-1.json");
  await state(page, "ready");
}

test("a dispatch table opens on its verdicts, with their tasks one click away", async ({ page }) => {
  await page.goto("./");
  await pick(page, "dispatch.csv", TABLE);
  const verdicts = region(page, "Verdicts");
  await expect(verdicts).toContainText("1 of 2 tasks got their response too late.");
  await expect(verdicts).toContainText("This needs a table of servers");
  await verdicts.getByText("The 1 task behind it").click();
  await expect(verdicts.getByRole("row", { name: /slow/ })).toContainText("took 250 ms, against a limit of 100 ms");
  await expect(region(page, "Statistics").getByRole("row", { name: /Overall/ })).toContainText("175 ms ± 75 ms");
  expect((await findInk(page.getByRole("img", { name: /Response times/ }), "failed")).count).toBeGreaterThan(0);

  await pick(page, "servers.csv", "server,type\ns1,compute-intensive\n");
  await expect(verdicts).toContainText("2 of 2 tasks with a preferred type went to another.");
  await link(page, "Balance").click();
  await expect(page.getByText("All of the work ran on s1")).toBeVisible();
});

test("a table in GB18030 asks for its encoding", async ({ page }) => {
  await page.goto("./");
  const start = Buffer.from("id,received,content\n1,2026-03-17 08:00:00,");
  const quayCraneControl = Buffer.from("b0b6c7c5bfd8d6c6", "hex");
  await pick(page, "调度.csv", Buffer.concat([start, quayCraneControl, Buffer.from("\n")]));
  await page.getByLabel("Encoding").selectOption("gb18030");
  await attempts(page, 1);
  await expect(region(page, "Statistics").getByRole("rowheader", { name: "control" })).toBeVisible();
});

test("the sample shows its outage, and a simulation stands beside it", async ({ page }) => {
  await page.goto("./");
  await button(page, "A port’s dispatcher").click();
  await expect(region(page, "Alarms").getByRole("row", { name: /stopped answering/ })).toContainText("10.20.0.12");
  await button(page, "Simulator").click();
  await expect(region(page, "As it ran: verdicts")).toBeVisible();
  await expect(region(page, "Simulated: verdicts")).toBeVisible();
  await expect(region(page, "Servers and alarms")).not.toContainText("stopped answering");

  await page.getByLabel("Server to take down").selectOption("10.20.0.13");
  await button(page, "Take it down").click();
  await expect(region(page, "Alarms").getByRole("row", { name: /stopped answering/ })).toContainText("10.20.0.13");
  await page.goBack();
  await button(page, "Find the fewest").click();
  await expect(page.getByText(/of the tasks may miss their limit/)).toBeVisible();
});

test("the form edits the scenario, names an impossible field, and saves a file", async ({ page }) => {
  await openSimulator(page);
  await page.locator("summary", { hasText: "Servers" }).click();
  await setField(page, "Cores, row 1 of servers", "0");
  await expect(page.getByRole("alert")).toContainText("Cores, row 1 of servers: is 0");
  await expect(page.getByLabel("Cores, row 1 of servers")).toHaveAttribute("aria-invalid", "true");
  await expectAccessible(page);
  await setField(page, "Cores, row 1 of servers", "9");
  await expect(page.getByRole("alert")).toBeHidden();
  await button(page, "Add to servers").click();
  await expect.poll(() => JSON.parse(inAddress(page, "scenario")).servers.length).toBe(3);

  const [download] = await Promise.all([page.waitForEvent("download"), button(page, "Save it as a file").click()]);
  const saved = JSON.parse(readFileSync(await download.path(), "utf8"));
  expect([saved.runlens_scenario, saved.servers[0].cores, saved.servers[2].address]).toEqual([1, 9, "server-3"]);
});

test("a simulation opens as data, and its download gives the same audit", async ({ page }) => {
  await openSimulator(page);
  const [download] = await Promise.all([page.waitForEvent("download"), button(page, "Download zip").click()]);
  const verdicts = await page.locator(".verdicts").textContent();
  const alarms = await region(page, "Servers and alarms").locator("p").first().textContent();
  const overall = region(page, "Statistics").getByRole("row", { name: /Simulated/ }).first();
  const tasks = Number((await overall.getByRole("cell").first().textContent()).replace(",", ""));
  await button(page, "Open as data").click();
  await attempts(page, tasks);
  await expect(page.getByText("This is a simulation")).toBeVisible();
  await button(page, "Back to the data").click();
  await expect(region(page, "Scenario")).toBeVisible();

  await button(page, "Clear").click();
  await pick(page, download.suggestedFilename(), readFileSync(await download.path()));
  await attempts(page, tasks);
  await expect(page.locator(".verdicts")).toHaveText(verdicts);
  await expect(region(page, "Servers and alarms")).toContainText(alarms);
});

test("a server that never answers is blamed in the headline, the tile, the chart and the table", async ({ page }) => {
  await page.goto("./");
  const hung = [1, 2, 3].map((id) => `${id},control,hung,2026-03-17 08:00:01.000,2026-03-17 08:00:01.000,,,assigned\n`);
  await pick(page, "dispatch.csv", TABLE.replace("00.260", "00.020") + hung.join(""));
  await expect(page.locator(".verdict")).toContainText("Of the 3 tasks over their response limit, 3 were sent to hung.");
  await expect(page.getByText("3 never got a response")).toBeVisible();
  await expect(page.getByText("3 of 5 over 100 ms")).toBeVisible();
  expect((await findInk(page.getByRole("img", { name: /Response times/ }), "failed")).count).toBeGreaterThan(0);
  const cells = region(page, "Statistics").getByRole("row", { name: /hung/ }).getByRole("cell");
  await expect(cells.nth(3)).toHaveText("3");
});

/** Ten tasks a second that each take a core for a second, so they need about ten cores. */
function scenario(cores, seed = 1) {
  const servers = ["a", "b", "c", "d"].map((address) => ({ address, cores, queue: 0 }));
  const work = [{ content: "data query", per_second: 10, run_ms: 1000, fixed: true }];
  return JSON.stringify({ runlens_scenario: 1, seed, duration_s: 100, servers, work });
}

test("a starved pool says first that tasks got no server", async ({ page }) => {
  await page.goto("./");
  await pick(page, "starved.json", scenario(1));
  await expect(page.locator(".verdict")).toHaveText(/^Simulated\. \d+ of [\d,]+ tasks \([56]\d[.\d]*%\) got no server\./);
});

test("an outage is added once, shows before and after, and stays in the fewest servers", async ({ page }) => {
  await page.goto("./");
  await pick(page, "pool.json", scenario(50));
  await page.getByLabel("Server to take down").selectOption("d");
  await button(page, "Take it down").dblclick();
  const completion = region(page, "Before and after").getByRole("row", { name: /Completion rate/ }).getByRole("cell");
  await expect(completion).toHaveText(["100%", /^9\d[.\d]*%$/]);
  expect(JSON.parse(inAddress(page, "scenario")).downtimes.length).toBe(1);
  await button(page, "Find the fewest").click();
  await expect(page.getByText("2 of the 4 servers are enough")).toBeVisible();
  await button(page, "Bring all back").click();
  await expect(region(page, "Before and after")).toBeHidden();
});

test("a dropped scenario takes the place of an edited one, and a visit does not", async ({ page }) => {
  await page.goto("./");
  await pick(page, "one.json", scenario(50));
  await setField(page, "Longest dwell (ms)", "5%");
  await expect(page.getByRole("alert")).toContainText("Longest dwell (ms): is “5%”, and must be a number.");
  await setField(page, "Longest dwell (ms)", "900");
  await setField(page, "Share that may miss", "5%");
  await button(page, "Open as data").click();
  await button(page, "Back to the data").click();
  await expect(page.getByLabel("Share that may miss")).toHaveValue("0.05");
  await pick(page, "two.json", scenario(50, 77));
  await expect(page.getByLabel("Seed")).toHaveValue("77");
  await expect(page.getByLabel("Longest dwell (ms)")).toHaveValue("2000");
});

test("pilots of one second stay apart, their timeout is read, and only their dates can be filtered", async ({ page }) => {
  await page.goto("./");
  const lines = [
    ["DAEMON START: @09:00:00", "START #0 at @09:00:07", "END #0 at @09:05:07", "DAEMON END: @09:25:10"],
    ["DAEMON START: @09:00:00", "DAEMON END: @09:20:04"],
  ];
  await pick(page, "pilots.log", `${lines.flat().join("\n").replaceAll("@", "2022-01-11 ")}\n`);
  await expect(link(page, "Pilot 2")).toBeVisible();
  await expect(region(page, "Replay")).toContainText("Against 20 min, it means 20 min less idle allocation");
  await expect(page.getByLabel("Timeout", { exact: true })).toHaveValue("20 min");
  await setField(page, "Timeout", "1h");
  await expect(region(page, "Replay")).toContainText("Against 1 h");
  await expect(page.getByRole("searchbox")).toBeHidden();
  await expect(page.getByLabel("First cycle")).toBeVisible();
});

test("with other data, Dispatch and Pilots say what they need, and offer their sample", async ({ page }) => {
  await openRecording(page, "view=dispatch");
  await expect(page.getByText("These files hold no dispatch table.")).toBeVisible();
  await link(page, "Pilots").click();
  await button(page, "Clear, and open the sample").click();
  await expect(page.getByText(/Script #\d+ of pilot \d+ never ended/)).toBeVisible();
});

test("a pilot log shows busy against idle, and suggests a timeout", async ({ page }) => {
  await page.goto("./");
  const lines = [
    "DAEMON START: @09:00:00",
    "START #0 at @09:02:06",
    "START #1 at @09:10:02",
    "END #0 at @09:45:40",
    "END #1 at @10:20:11",
    "DAEMON END: @11:20:14",
    "DAEMON START: @11:30:00",
    "START #0 at @11:30:07",
    "END #0 at @11:40:07",
  ];
  await pick(page, "pilot.log", `${lines.join("\n").replaceAll("@", "2022-01-11 ")}\n`);
  await expect(region(page, "Pilots").getByRole("row", { name: /Pilot 1/ })).toContainText("1 h 18 min1 h 2 min");
  await link(page, "Pilot 2").click();
  await expect(region(page, "Chosen pilot")).toContainText("It has no DAEMON END");
  await setField(page, "Queue wait", "5h");
  await expect(region(page, "Replay")).toContainText("A timeout of 90 min loses the least time.");
  expect(inAddress(page, "queue-wait")).toBe("5 h");
});

// Each view's address, and a text that shows once all of it is there.
const VIEWS = [
  ["terminal#view=dispatch", "Servers and alarms"],
  ["terminal&#view=dispatch&simulator=yes", "in detail"],
  ["pilots#view=pilots", "A point for each"],
];

for (const [colorScheme, width] of [["light", 1360], ["dark", 400]]) {
  test(`Dispatch and Pilots are accessible, ${colorScheme} at ${width} px`, async ({ page }) => {
    await page.emulateMedia({ colorScheme });
    await page.setViewportSize({ width, height: 800 });
    for (const [address, lastText] of VIEWS) {
      await page.goto(`./?sample=${address}`);
      await page.getByText(lastText).waitFor();
      await expectAccessible(page);
    }
  });
}

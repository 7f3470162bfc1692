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
  await expect(page.getByRole("alert")).toContainText("servers[0].cores: is 0");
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

test("a simulation downloads as a dispatch table, and opens as data", async ({ page }) => {
  await openSimulator(page);
  const [download] = await Promise.all([page.waitForEvent("download"), button(page, "Download CSV").click()]);
  const tasks = readFileSync(await download.path(), "utf8").trim().split("\n").length - 1;
  const overall = region(page, "Statistics").getByRole("row", { name: /Simulated/ }).first();
  await expect(overall).toContainText(String(tasks));
  await button(page, "Open as data").click();
  await attempts(page, tasks);
  await expect(page.getByText("This is a simulation")).toBeVisible();
  await button(page, "Back to the data").click();
  await expect(region(page, "Scenario")).toBeVisible();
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

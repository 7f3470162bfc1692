import { readFileSync } from "node:fs";

import { attempts, button, expect, expectAccessible, link, openRecording, pick, state, test } from "./fixtures.js";

const strategies = (page) => page.getByRole("region", { name: "Strategies", exact: true });
const row = (page, name) => strategies(page).getByRole("row", { name });

async function openList(page, text) {
  await page.goto("./");
  await pick(page, "list.csv", text);
  await state(page, "ready");
}

async function enter(page, label, value) {
  await page.getByLabel(label, { exact: true }).fill(value);
  await page.getByLabel(label, { exact: true }).blur();
}

test("a list opens in Plan, with all strategies side by side", async ({ page }) => {
  await openList(page, "task,cost\na,2\nb,3\nc,2\nd,3\ne,2\n");
  await expect(strategies(page)).toContainText("The work-order rule gives 1 instance to 5 rows.");
  await enter(page, "Workers", "2");
  await expect(row(page, "Longest first")).toContainText("717% over the optimum");
  await expect(row(page, "Best split")).toContainText("6optimal");
  await expect(page.getByText("More than 5 workers cannot help")).toBeVisible();

  await enter(page, "Workers", "0");
  const workers = page.getByLabel("Workers", { exact: true });
  expect(await workers.evaluate((field) => field.validationMessage)).toContain("from 1 to");
  await page.getByLabel("No parallel work").check();
  await expect(row(page, "Best split")).toContainText("12optimal");
  await link(page, "Timeline").click();
  await expect(link(page, "Open Plan")).toBeVisible();
});

test("weights can be edited, and fitted to the measured durations", async ({ page }) => {
  await openList(page, "task,headers,components,sequences,duration\na,3,8,12,44\nb,1,0,0,4\nc,0,2,0,8\n");
  await expect(strategies(page)).toContainText("a makespan of 22 in cost");
  await enter(page, "headers", "2");
  await expect(strategies(page)).toContainText("a makespan of 24 in cost");
  await page.getByLabel("Fit to the measured durations").check();
  await expect(strategies(page)).toContainText("a makespan of 56 s");
  await expect(page.getByLabel("components")).toHaveValue("4");
  await expect(page.getByText("misses by 0 s on average")).toBeVisible();
});

test("the assignment downloads, and opens in Timeline until Back", async ({ page }) => {
  await openList(page, "task,cost\n=a,4\nb,3\nc,2\n");
  await page.getByLabel("Strategy", { exact: true }).selectOption("least-loaded");
  await enter(page, "Workers", "2");
  const [download] = await Promise.all([page.waitForEvent("download"), button(page, "Download CSV").click()]);
  const csv = readFileSync(await download.path(), "utf8");
  expect(csv).toBe("task,worker,cost,start,end\n'=a,1,4,0,4\nb,2,3,0,3\nc,2,2,3,5\n");

  for (const back of [() => page.goBack(), () => button(page, "Back to the data").click()]) {
    await button(page, "Open in Timeline").click();
    await attempts(page, 3);
    await expect(page.locator(".lane")).toHaveText(["Worker 1", "=a", "Worker 2", "b", "c"]);
    await back();
    await attempts(page, 0);
    await expect(strategies(page)).toContainText("Least loaded gives 3 tasks on 2 workers a makespan of 5 in cost");
  }
});

test("long work can be cancelled, and started again", async ({ page }) => {
  await openList(page, "task,cost\na,2\n");
  // The planner cannot start while its script is held back, however fast the machine.
  const held = [];
  await page.context().route("**/worker.js", (route) => held.push(route));
  await enter(page, "Workers", "3");
  await button(page, "Cancel").click();
  await expect(strategies(page)).toBeHidden();
  await page.context().unroute("**/worker.js");
  await button(page, "Start it again").click();
  await expect(strategies(page)).toContainText("on 3 workers");
});

test("a bad cost is refused with its row", async ({ page }) => {
  await page.goto("./");
  await pick(page, "list.csv", "task,cost\na,2\nb,-3\n");
  await expect(page.getByRole("alert")).toContainText("Line 3: for “b”, cost is “-3”");
});

test("machines can be entered and edited, and unmet needs are named", async ({ page }) => {
  await openList(page, "task,size,expected,security\nurgent,4000,2,1\n");
  await expect(page.getByText("There are no machines.")).toBeVisible();
  await button(page, "Enter machines").click();
  await enter(page, "mips on line 2", "0");
  await button(page, "Plan with these").click();
  await expect(page.getByRole("alert")).toContainText("Line 2: for “Machine 1”, mips is “0”");
  await expectAccessible(page);
  await enter(page, "mips on line 2", "1000");
  await button(page, "Plan with these").click();
  await expect(page.getByRole("row", { name: /urgent/ })).toContainText("Ends 2 s late.");
  await expect(strategies(page)).toContainText("need at least 2,000 MIPS");

  await button(page, "Edit 1 machine").click();
  await button(page, "Add a row").click();
  await enter(page, "mips on line 3", "2000");
  await button(page, "Plan with these").click();
  await expect(strategies(page)).toContainText("meets every need of 1 of 1 task");
  await expect(button(page, "Edit 2 machines")).toBeVisible();
});

test("one click runs the paper's experiment, which also says where the method loses", async ({ page }) => {
  await page.goto("./");
  await button(page, "Tasks for machines").click();
  await button(page, "Run the experiment").click();
  await expect(page.getByText("Multi-QoS beats plain greedy")).toHaveCount(2);
  await expect(page.getByText("Multi-QoS loses to plain greedy")).toHaveCount(2);
});

test("machines and tasks can be typed on the empty page, and Escape loses nothing", async ({ page }) => {
  await page.goto("./");
  await button(page, "Enter tasks").click();
  await enter(page, "task on line 2", "typed");
  await button(page, "Add a row").click();
  await button(page, "Add a row").click();
  await button(page, "Remove line 3").click();
  await button(page, "Add a row").click();
  await page.keyboard.press("Escape");
  await button(page, "Enter machines").click();
  await button(page, "Plan with these").click();
  await button(page, "Edit 1 machine").waitFor();
  await button(page, "Enter tasks").click();
  for (const [line, name] of [[2, "typed"], [3, "Task 3"], [4, "Task 4"]]) {
    await expect(page.getByLabel(`task on line ${line}`)).toHaveValue(name);
  }
  await button(page, "Plan with these").click();
  await expect(strategies(page)).toContainText("of 3 tasks");
});

test("edited tasks keep their costs", async ({ page }) => {
  await openList(page, "task,size,priority,cost\na,100,1,7\nb,100,1,5\n");
  await button(page, "Machines and needs").click();
  await button(page, "Edit 2 tasks").click();
  await button(page, "Remove line 3").click();
  await button(page, "Plan with these").click();
  await button(page, "Edit 1 task").waitFor();
  await button(page, "Equal workers").click();
  await expect(strategies(page)).toContainText("a makespan of 7 in cost");
});

test("a task that waits beside an idle machine is explained, and one click fills the gap", async ({ page }) => {
  await openList(page, "task,size,submit,expected,priority\nnight,1000,500,60,3\nearly,100,0,30,1\n");
  await pick(page, "machines.csv", "machine,mips\nm,100\n");
  await expect(page.getByRole("row", { name: /early/ })).toContainText("waits for “night”");
  await button(page, "Fill the gaps").click();
  await expect(strategies(page)).toContainText("meets every need of 2 of 2 tasks");
  await expect(page.getByLabel("Fill idle gaps")).toBeChecked();
});

test("a workflow is said to be no batch", async ({ page }) => {
  await openRecording(page);
  await page.evaluate(() => (location.hash = "v=1&view=plan"));
  await expect(strategies(page).getByRole("status")).toHaveText(/^This is no batch/);
});

test("the column of a list's names can be picked", async ({ page }) => {
  await page.goto("./");
  await pick(page, "list.csv", "OF;Article;Cost\nA1;bolt;3\nA2;nut;4\n");
  await page.getByLabel("Task", { exact: true }).selectOption("OF");
  await page.locator(".question button.primary").click();
  await expect(strategies(page)).toContainText("a makespan of 7 in cost");
});

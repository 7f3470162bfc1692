import { fileOf } from "../tools/formats.js";
import { messages } from "../tools/generated.js";
import {
  RECORDING,
  attempts,
  button,
  drop,
  expect,
  inAddress,
  message,
  openRecording,
  pick,
  state,
  test,
} from "./fixtures.js";

test("a dropped export is read, added to and cleared", async ({ page }) => {
  await page.goto("./");
  await state(page, "empty");
  await drop(page, RECORDING);
  await state(page, "ready");
  await attempts(page, 962);

  await pick(page, "more.json", message("/extra/task", "04:00:00", "submit"));
  await attempts(page, 963);
  await drop(page, RECORDING);
  await expect(page.getByText("2 files")).toBeVisible();
  await attempts(page, 963);

  await button(page, "Clear").click();
  await state(page, "empty");
});

test("a list of nodes alone says what to add, and a scheduler's log then opens beside it", async ({ page }) => {
  await page.goto("./");
  await pick(page, "nodes.txt", "NODELIST CPUS\nn[1-4] 8\n");
  await expect(page.getByText("These files list a cluster’s nodes, and no jobs.")).toBeVisible();
  await pick(page, "20260317", "03/17/2026 09:00:00;E;7.pbs1;user=ana ctime=1773734400 start=1773734400 exec_host=n1/0*8 end=1773738000 Exit_status=0\n");
  await attempts(page, 1);
});

test("the sample is one click, says what it is, and survives a reload", async ({ page }) => {
  await page.goto("./");
  await page.getByRole("group", { name: "Samples" }).getByRole("button").first().click();
  await attempts(page, 962);
  await page.reload();
  await state(page, "ready");
  await expect(page.getByText("no centre’s production data")).toBeVisible();
});

test("?src= loads a hosted file, and says when it is not there", async ({ page, complaints }) => {
  await page.goto("./?src=samples/messages.ndjson&src=gone.json");
  await attempts(page, 962);
  await expect(page.getByRole("alert")).toContainText("gone.json was not found (status 404)");
  expect(complaints.splice(0)).toEqual([expect.stringContaining("404")]);
});

test("a bad record is shown with its file, line and cause", async ({ page }) => {
  await page.goto("./");
  await pick(page, "night.json", message("/s/t", "04:00:00", "submit") + message("/s/t", "25:00:00", "init"));
  await page.getByText("1 problem").click();
  await expect(page.getByRole("dialog")).toContainText(/night\.json.*Line 2: time is “2026-10-12T25:00:00Z”/);
});

test("a useless file is refused, and what was loaded stays", async ({ page }) => {
  await page.goto("./");
  await pick(page, "letter.txt", "Dear all");
  await state(page, "error");
  await openRecording(page);
  await pick(page, "letter.txt", "Dear all");
  await expect(page.getByRole("alert")).toContainText(/letter\.txt was not loaded.*Dear all.*Expected/);
  await state(page, "ready");
  await attempts(page, 962);
});

for (const format of ["Messages", "ecFlow log", "sacct steps"]) {
  test(`a large file is read whole by several workers: ${format}`, async ({ page }) => {
    await page.goto("./");
    await drop(page, fileOf(format, 60_000));
    await attempts(page, 60_000);
    await expect(page.locator(".tiles")).toContainText("of 2,000 tasks");
  });
}

test("more than the browser can hold is refused, with the way out", async ({ page }) => {
  await openRecording(page);
  const arrays = Array.from(
    { length: 101 },
    (_, job) => `${job + 1}_[1-100000]|sweep|PENDING|2026-10-12T04:00:00|Unknown|Unknown\n`,
  );
  await pick(page, "jobs.txt", `JobID|JobName|State|Submit|Start|End\n${arrays.join("")}`);
  await expect(page.getByRole("alert")).toContainText(/jobs\.txt was not loaded.*runlens pack/, { timeout: 60_000 });
  await attempts(page, 962);
});

test("the empty page's rehearsal ends by itself, and loads nothing", async ({ page }) => {
  const ended = new Promise((done) => page.on("worker", (worker) => worker.on("close", done)));
  await page.goto("./");
  await ended;
  await state(page, "empty");
});

test("Cancel ends a load under way, and what was loaded stays", async ({ page }) => {
  await openRecording(page);
  await drop(page, ...Array(200).fill(messages(6500, 3)));
  await expect.poll(() => page.getByRole("progressbar").evaluate((bar) => bar.value)).toBeGreaterThan(0);
  await button(page, "Cancel").click();
  await state(page, "ready");
  await attempts(page, 962);
  await expect.poll(() => page.workers().length).toBe(1);
});

test("Cancel takes a change of the source zone back", async ({ page, context }) => {
  await page.goto("./#v=1&view=timeline&source-zone=Europe/Berlin");
  await pick(page, "night.csv", "task,start,end\npay,2026-03-17 22:00,2026-03-17 22:30\n");
  await state(page, "ready");
  // No reader starts while this is unanswered.
  await context.route(/worker\.js/, () => {});
  await button(page, "Change the source zone").click();
  await page.getByLabel("Source time zone").selectOption("Asia/Tokyo");
  await button(page, "Close").last().click();
  await button(page, "Cancel").click();
  await expect.poll(() => inAddress(page, "source-zone")).toBe("Europe/Berlin");
  await state(page, "ready");
  await expect(page.getByRole("progressbar")).toBeHidden();
});

test("after a crash the page says so, and loads again", async ({ page, complaints }) => {
  await openRecording(page);
  await expect.poll(() => page.workers().length).toBe(1);
  await page.workers()[0].evaluate(() => void (self.onmessage = () => reportError(new Error("out of memory"))));
  await button(page, "Previous cycle").click();
  await state(page, "error");
  await button(page, "Load again").click();
  await state(page, "ready");
  await expect(page.getByText("34 tasks made 34 attempts")).toBeVisible();
  expect(complaints.splice(0).filter((text) => !text.includes("out of memory"))).toEqual([]);
});

test("a name with markup stays text", async ({ page }) => {
  await page.goto("./");
  await pick(page, "<b>x.json", message("/s/<img src=x onerror=alert(1)>", "04:00:00", "submit"));
  await page.getByRole("link", { name: "Timeline" }).click();
  await page.getByRole("button", { name: "<img src=x" }).click();
  await expect(page.getByRole("heading", { name: "<img src=x onerror=alert(1)>" })).toBeVisible();
  await expect(page.locator("img, b")).toHaveCount(0);
});

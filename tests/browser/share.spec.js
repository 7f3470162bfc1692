import { readFileSync } from "node:fs";
import { messages } from "../tools/generated.js";
import {
  RECORDING,
  attempts,
  button,
  drop,
  expect,
  expectAccessible,
  link,
  message,
  openRecording,
  pick,
  pickSample,
  sample,
  state,
  test,
} from "./fixtures.js";

const FORECAST = "task=/global_fc/00/model/forecast";
const linkField = (page) => page.getByRole("textbox", { name: "Link", exact: true });
const expectSaved = (page) => expect(page.locator("body")).toHaveAttribute("data-saved", "true");

/** Opens Share, and returns the link once the data is packed. */
async function share(page) {
  await button(page, "Share").click();
  await expect(linkField(page)).toHaveValue(/#data=/);
  return linkField(page).inputValue();
}

/** Ticks the box, and waits until a new link has taken the place of the `named` one. */
async function useNeutralNames(page, named) {
  await page.getByLabel("neutral ones").check();
  await expect.poll(() => linkField(page).inputValue()).not.toMatch(new RegExp(`^$|${named.slice(-20)}`));
}

async function download(page, control) {
  const [file] = await Promise.all([page.waitForEvent("download"), control.click()]);
  return { name: file.suggestedFilename(), bytes: readFileSync(await file.path()) };
}

/** The figures and sentences of a view, once its work has ended. */
async function figures(page) {
  await state(page, "ready");
  await page.waitForTimeout(400);
  await expect(page.locator(".working")).toHaveCount(0);
  return page
    .locator(
      "main :is(.tiles, .verdict, .sentence, .days, .figures, .statistics, .detail .remarks, .findings, .causes)",
    )
    .allInnerTexts();
}

/** A link or a snapshot leaves the reasons out unless its sender ticks them. */
const withoutReasons = (texts) => texts.map((text) => text.replaceAll(/ The reason was “.*?”\./g, ""));

for (const [name, address] of Object.entries({
  Overview: "?sample=ecflow#v=1&view=overview",
  Compare: "?sample=ecflow#v=1&view=compare&period=2026-10-25",
  "Speed up": "?sample=ecflow#v=1&view=speed-up&target=*/00/products&change=*/forecast=-20%25",
  Timeline: `?sample=ecflow#v=1&view=timeline&cycle=2026-10-25&${FORECAST}`,
  Task: `?sample=ecflow#v=1&view=task&zone=Asia/Shanghai&${FORECAST}`,
  Balance: "?sample=work-orders#v=1&view=balance",
  Plan: "?sample=needs#v=1&view=plan",
  Dispatch: "?sample=terminal#v=1&view=dispatch",
  "the simulator": "?sample=terminal#v=1&view=dispatch&simulator=yes",
  Pilots: "?sample=pilots#v=1&view=pilots&timeout=20m",
})) {
  test(`a link of ${name} shows the same figures in a fresh profile, and asks for no data`, async ({
    page,
    browser,
    site,
  }) => {
    await page.goto(address);
    const sent = await figures(page);
    const shared = await share(page);
    expect(sent.join("")).toMatch(/\d/);
    const receiver = await browser.newPage({ viewport: page.viewportSize() });
    const requests = [];
    receiver.on("request", (request) => requests.push(request.url()));
    await receiver.goto(shared);
    expect(await figures(receiver)).toEqual(withoutReasons(sent));
    await expect(receiver.getByText("This is an extract")).toBeVisible();
    expect(receiver.url()).toBe(shared);
    expect(requests.filter((url) => !url.startsWith(site) || url.includes("samples/"))).toEqual([]);
    await receiver.close();
  });
}

test("an edited scenario travels in its link", async ({ page, browser }) => {
  await page.goto("./?sample=terminal#v=1&view=dispatch&simulator=yes");
  const alarm = (page) =>
    page.getByRole("region", { name: "Alarms", exact: true }).getByRole("row", { name: /stopped answering/ });
  await page.getByLabel("Server to take down").selectOption("10.20.0.13");
  await button(page, "Take it down").click();
  await expect(alarm(page)).toContainText("10.20.0.13");
  const sent = await figures(page);
  const receiver = await browser.newPage({ viewport: page.viewportSize() });
  await receiver.goto(await share(page));
  await expect(alarm(receiver)).toContainText("10.20.0.13");
  expect(await figures(receiver)).toEqual(sent);
  await receiver.close();
});

test("machines that were typed in travel in a plan's link, under neutral names too", async ({ page, browser }) => {
  await page.goto("./");
  await pick(page, "list.csv", "task,size,expected,security\nurgent,4000,2,1\n");
  // The empty page has a button of that name too.
  await expect(link(page, "Plan")).toBeVisible();
  await button(page, "Enter machines").click();
  await page.getByLabel("mips on line 2").fill("1000");
  await page.getByLabel("mips on line 2").blur();
  await button(page, "Plan with these").click();
  await expect(page.getByRole("row", { name: /urgent/ })).toContainText("Ends 2 s late.");
  const named = await share(page);
  await useNeutralNames(page, named);
  const receiver = await browser.newPage();
  await receiver.goto(await linkField(page).inputValue());
  await expect(receiver.getByRole("row", { name: /task001/ })).toContainText("Ends 2 s late.");
  await expect(
    receiver.getByText("This is an extract of Renamed data. It holds 1 listed task; 1 machine."),
  ).toBeVisible();
  await receiver.close();
});

test("the dialog copies a link, says when it is too long, and offers less", async ({ page, context }) => {
  await context.grantPermissions(["clipboard-read", "clipboard-write"]);
  await openRecording(page, "view=timeline&cycle=all&task=/global_fc/00/obs/qc&run=2026-10-20");
  const long = await share(page);
  await expect(
    page.getByText(`${long.length.toLocaleString("en")} characters. It holds 962 attempts of 34 tasks`),
  ).toBeVisible();
  await expect(page.getByText("Too long for chat")).toBeVisible();
  await expectAccessible(page);
  await button(page, "Only /global_fc/00/obs/qc").click();
  await expect(page.getByText("Too long for chat")).toBeHidden();
  await button(page, "Copy").click();
  await expect(page.getByText("The link is copied.")).toBeVisible();
  expect(await page.evaluate(() => navigator.clipboard.readText())).toBe(await linkField(page).inputValue());

  await page.getByLabel("The view alone").check();
  await expect(linkField(page)).toHaveValue(/#v=1&view=timeline&filter=/);
  await page.getByLabel("The view of hosted files").check();
  await page.getByLabel("Addresses of the files").fill("a.runlens b&c.csv");
  await expect(linkField(page)).toHaveValue(/\?src=a.runlens&src=b%26c.csv#v=1/);
});

test("neutral names reach the receiver, and a cut link shows nothing", async ({ page, browser }) => {
  await openRecording(page, `view=task&${FORECAST}`);
  const named = await share(page);
  await useNeutralNames(page, named);
  const receiver = await browser.newPage();
  await receiver.goto(named.slice(0, -9));
  await state(receiver, "error");
  await expect(receiver.getByRole("alert")).toContainText("cut short");
  await receiver.goto(await linkField(page).inputValue());
  await expect(receiver.getByRole("heading", { name: /task001/ })).toBeVisible();
  await expect(receiver.locator("body")).not.toContainText(/forecast|global_fc|messages\.ndjson/);
  await receiver.close();
});

test("a snapshot brings all the data and its view", async ({ page }) => {
  await openRecording(page, `view=task&${FORECAST}`);
  const sent = await figures(page);
  await button(page, "Share").click();
  const { name, bytes } = await download(page, button(page, "Save a snapshot"));
  expect(name).toBe("messages.runlens");
  await page.route("**/nightly.runlens", (route) => route.fulfill({ body: bytes }));
  await page.goto("./?src=nightly.runlens");
  expect(await figures(page)).toEqual(withoutReasons(sent));
  await attempts(page, 962);
});

test("a hosted file that cannot be had says what to do", async ({ page, complaints }) => {
  await page.route("**/login.csv", (route) => route.fulfill({ contentType: "text/html", body: "<html>Sign in" }));
  await page.route("**/private.csv", (route) => route.fulfill({ status: 403 }));
  await page.route("**/foreign.csv", (route) => route.abort());
  await page.goto("./?src=gone.csv&src=login.csv&src=private.csv&src=foreign.csv");
  await state(page, "error");
  for (const advice of [
    "not found (status 404)",
    "most likely a login page",
    "asks for a login",
    "Access-Control-Allow-Origin",
  ]) {
    await expect(page.getByRole("alert")).toContainText(advice);
  }
  complaints.length = 0;
});

test("each tab gets its own data back, and a link replaces none of it", async ({ page, context }) => {
  await openRecording(page, `view=task&${FORECAST}`);
  await expectSaved(page);
  const before = await figures(page);
  const shared = await share(page);
  const other = await context.newPage();
  await other.goto("./");
  await pickSample(other, "slurm/parsable2.txt");
  await expectSaved(other);
  await other.goto(shared);
  await attempts(other, 29);
  await expectSaved(other);
  await link(other, "Timeline").click();
  await Promise.all([page.reload(), other.reload()]);
  await attempts(other, 29);
  await attempts(page, 962);
  expect(await figures(page)).toEqual(before);

  await button(page, "Clear").click();
  await page.reload();
  const recent = page.getByRole("list", { name: "Recent data sets" }).getByRole("listitem");
  await expect(recent).toHaveText([/from a link/, /parsable2.txt/, /messages.ndjson/]);
  await expectAccessible(page);
  await recent.nth(1).getByRole("button", { name: "Forget" }).click();
  await expect(recent).toHaveCount(2);
  await recent.nth(1).getByRole("button").first().click();
  expect(await figures(page)).toEqual(before);
});

test("Back from a pasted link brings one's own data back, and Forward the link's", async ({ page }) => {
  await openRecording(page, `view=task&${FORECAST}`);
  const own = await figures(page);
  const shared = await share(page);
  await button(page, "Close").click();
  await page.goto(shared);
  await attempts(page, 29);
  await link(page, "Timeline").click();
  await page.goBack();
  await page.goBack();
  await attempts(page, 962);
  expect(await figures(page)).toEqual(own);
  await expectSaved(page);
  await page.goForward();
  await attempts(page, 29);

  await drop(page, RECORDING);
  await attempts(page, 962);
  await expect(page.getByText("One of the sources is an extract")).toBeVisible();
  await expect(page.getByText("show only this part")).toBeHidden();
});

test("the month of a task with many retries, timed to the nanosecond, fits in 2,000 characters", async ({ page }) => {
  test.slow();
  await page.goto("./#v=1&view=task");
  await drop(page, messages(6500, 31));
  await expect(page.getByText("Tried more than once on 22 days")).toBeVisible({ timeout: 60_000 });
  expect((await share(page)).length).toBeLessThanOrEqual(2000);
});

// Users' browsers hold this, so it must open in every later release.
test("data that was saved as version 1 comes back", async ({ page }) => {
  await page.route("**/blank", (route) =>
    route.fulfill({ contentType: "text/html", body: '<link rel="icon" href="data:,">' }),
  );
  await page.goto("./blank");
  await page.evaluate(
    async (bytes) => {
      const opening = indexedDB.open("runlens", 1);
      const record = {
        version: 1,
        id: "0123",
        title: "Kept",
        saved: 1798243200000,
        fromLink: false,
        snapshot: new Blob([new Uint8Array(bytes)]),
      };
      opening.onupgradeneeded = () => opening.result.createObjectStore("data-sets").put(record, record.id);
      await new Promise((done) => (opening.onsuccess = done));
      localStorage.setItem("runlens.view.v1.0123", "v=1&view=task&task=/global_fc/12/obs/qc");
    },
    [...readFileSync(sample("packed/logs-1.runlens"))],
  );
  await page.goto("./");
  await button(page, "Kept").click();
  await expect(page.getByRole("heading", { name: "/global_fc/12/obs/qc" })).toBeVisible();
});

for (const [fault, breakStorage] of Object.entries({
  denied: () => (IDBFactory.prototype.open = () => new URL("denied")),
  full: () => {
    const put = IDBObjectStore.prototype.put;
    IDBObjectStore.prototype.put = function (...args) {
      queueMicrotask(() => this.transaction.abort());
      return put.apply(this, args);
    };
  },
})) {
  test(`with storage ${fault}, the page says so and goes on`, async ({ page }) => {
    await page.addInitScript(breakStorage);
    await page.goto("./");
    await drop(page, RECORDING);
    await expect(page.getByText("storage is full or denied")).toBeVisible();
    await link(page, "Task").click();
    await expect(page.getByRole("heading", { name: "Duration" })).toBeVisible();
  });
}

test("exports carry title, legend and zone, and users' text stays text", async ({ page }) => {
  const name = "=cmd|<script>&";
  await page.goto("./#v=1&view=timeline&zone=Asia/Tokyo");
  await pick(page, "log", message(name, "04:00:00", "init") + message(name, "04:10:00", "abort"));
  await state(page, "ready");
  const save = (title, format) =>
    download(page, page.getByRole("listitem", { name: title }).getByRole("button", { name: format }));
  await button(page, "Export").click();
  await expectAccessible(page);
  const svg = (await save("Timeline", "SVG")).bytes.toString();
  const texts = await page.evaluate(
    (svg) =>
      [...new DOMParser().parseFromString(svg, "image/svg+xml").querySelectorAll("text, script, parsererror")].map(
        (node) => node.textContent,
      ),
    svg,
  );
  expect(texts).toEqual(
    expect.arrayContaining([
      "Timeline: Mon 12 Oct 2026",
      name,
      "failed",
      "13:05",
      expect.stringContaining("Asia/Tokyo"),
    ]),
  );
  expect((await save("Running at once", "SVG")).bytes.toString()).toContain(">Up to 1 at once<");
  const png = (await save("Timeline", "PNG")).bytes;
  expect(png.toString("latin1", 1, 4)).toBe("PNG");
  const width = png.readUInt32BE(16);
  expect(width).toBe(1920);

  await button(page, "Close").click();
  await link(page, "Task").click();
  await page.getByRole("heading", { name: "All tasks" }).waitFor();
  await button(page, "Export").click();
  await expect(page.getByRole("list", { name: "Charts" }).getByRole("listitem")).toHaveText([
    /Duration/,
    /Start and end/,
    /Spread/,
  ]);
  await expect(page.getByRole("listitem", { name: "Every task" })).toContainText("Times of day are in Asia/Tokyo");
  for (const table of ["All tasks", "Every task"]) {
    const csv = (await save(table, "CSV")).bytes.toString();
    expect(csv).toContain(`\n'${name},1,1,`);
    expect(csv[0]).toBe("\ufeff");
  }
});

test("a timeline too long for one picture is exported from the rows in view, and says which", async ({ page }) => {
  await page.goto("./#v=1&view=timeline&families=open");
  await pick(
    page,
    "log",
    Array.from({ length: 800 }, (_, index) => message(`task${1001 + index}`, "04:00:00", "init")).join(""),
  );
  await state(page, "ready");
  await expect(button(page, "task1001")).toBeVisible();
  await page.locator(".lanes").evaluate((lanes) => lanes.scrollTo(0, 400 * 24));
  await button(page, "Export").click();
  const figure = page.getByRole("listitem", { name: "Timeline: Mon 12 Oct 2026, rows 401 to 700 of 800" });
  const names = (await download(page, figure.getByRole("button", { name: "SVG" }))).bytes.toString().match(/task\d+/g);
  expect([names.length, names[0], names.at(-1)]).toEqual([300, "task1401", "task1700"]);
});

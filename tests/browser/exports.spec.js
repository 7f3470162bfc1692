// What is exported or linked is what is shown.
import { button, expect, expectAccessible, inAddress, message, openRecording, pick, state, test } from "./fixtures.js";

const FORECAST = "/global_fc/00/model/forecast";
const ZONE = "zone=Asia/Tokyo";
const WEEK = "from=2026-10-20&to=2026-10-27";
const MORNING = "cycle=2026-10-25&zoom=2026-10-25T04:00:00Z/2026-10-25T06:00:00Z";
const OF_WEEK = "Only 20 – 26 Oct 2026. The dates are those of the cycles.";
const ZOOMED = "Only Sun 25 Oct 2026. The dates are those of the cycles. Zoomed to the time from 25 Oct 13:00:00 to 25 Oct 15:00:00.";
const DEADLINE = "deadline=/global_fc/00/products=06:30";
const JOBS = "from=2026-03-10&to=2026-03-13&where=partition=compute&zoom=2026-03-11T00:00:00Z/2026-03-12T00:00:00Z";
const OF_JOBS = "Filtered by Partition: compute. Only 10 – 12 Mar 2026. The dates are those of UTC.";
const BATCH = "filter=WO-411&zoom=2026-03-17T21:00:05Z/2026-03-17T21:00:40Z";

/**
 * Each view under a filter and a zoom, and what its exports must say of those. Only some views apply a zoom.
 * `lacks` is what the Share dialog warns that the receiver will not see.
 */
const VIEWS = {
  Overview: { sample: "ecflow", keys: `view=overview&filter=/00/&${WEEK}&${MORNING}`, scope: `“/00/”. ${OF_WEEK}` },
  Now: {
    sample: "ecflow",
    keys: `view=overview&filter=/00/&now=2026-10-25T05:55Z&${DEADLINE}&${MORNING}`,
    scope: "as known on 25 Oct 2026 14:55. Filtered by “/00/”. The data covers 12 – 25 Oct 2026. The dates are those of the cycles.",
  },
  Timeline: { sample: "ecflow", keys: `view=timeline&filter=/00/&task=/global_fc/00/post/f096&${MORNING}`, scope: `“/00/”. ${ZOOMED}` },
  Task: {
    sample: "ecflow",
    keys: `view=task&filter=/00/&task=${FORECAST}&${WEEK}&${MORNING}`,
    scope: `“/00/”. ${OF_WEEK}`,
    lacks: { warning: "table of all tasks will list no others", selector: ".all-tasks table" },
  },
  Compare: { sample: "ecflow", keys: `view=compare&filter=/00/&${WEEK}&${MORNING}`, scope: "Filtered by “/00/”." },
  Deadlines: { sample: "ecflow", keys: `view=deadlines&filter=products&${DEADLINE}&${WEEK}&${MORNING}`, scope: `“products”. ${OF_WEEK}` },
  "Speed up": {
    sample: "ecflow",
    keys: `view=speed-up&filter=obs&target=*/00/products&change=*/forecast=-20%25&${WEEK}&${MORNING}`,
    scope: `“obs”. ${OF_WEEK}`,
  },
  "a workflow's Balance": { sample: "ecflow", keys: `view=balance&filter=post&${MORNING}`, scope: `“post”. ${ZOOMED}` },
  "a cluster's Overview": { sample: "slurm", keys: `view=overview&${JOBS}`, scope: OF_JOBS },
  Usage: {
    sample: "slurm",
    keys: `view=usage&${JOBS}`,
    scope: OF_JOBS,
    lacks: { warning: "will not see the findings, or whether the cluster had room", selector: ".findings li", column: /room/i },
  },
  "a cluster's Balance": { sample: "slurm", keys: `view=balance&${JOBS}`, scope: `${OF_JOBS} Zoomed to the time from 11 Mar 09:00:00 to 12 Mar 09:00:00.` },
  Queue: { sample: "slurm", keys: `view=queue&${JOBS}`, scope: OF_JOBS },
  "a batch's Balance": { sample: "work-orders", keys: `view=balance&${BATCH}`, scope: "from 18 Mar 06:00:05 to 18 Mar 06:00:40." },
  "a plan of a list": { sample: "work-orders", keys: `view=plan&workers=3&${BATCH}`, scope: "Filtered by “WO-411”. Planned with 3 workers." },
  "a plan of a log": { sample: "ecflow", keys: `view=plan&workers=3&filter=post&${MORNING}`, scope: `“post”. Planned with 3 workers. ${ZOOMED}` },
  "a plan by needs": { sample: "needs", keys: `view=plan&filter=fault&${MORNING}`, scope: "Filtered by “fault”." },
  Dispatch: { sample: "terminal", keys: `view=dispatch&filter=crane&from=2026-03-17&${MORNING}`, scope: "“crane”. Only 17 Mar 2026. The dates are those of UTC." },
  "the simulator": { sample: "terminal", keys: `view=dispatch&simulator=yes&filter=crane&${MORNING}`, scope: "“crane”. All figures are simulated, unless they are marked “As it ran”." },
  Pilots: { sample: "pilots", keys: `view=pilots&timeout=20m&filter=unused&from=2026-03-18&to=2026-03-20&${MORNING}`, scope: "Only 18 – 19 Mar 2026. The dates are those of UTC." },
};

const linkField = (page) => page.getByRole("textbox", { name: "Link", exact: true });
const item = (page, name) => page.getByRole("dialog").getByRole("listitem", { name });

/** Keeps each saved file in `window.saved`, since a browser allows only a few downloads a second. */
function catchFiles() {
  const blobs = new Map();
  const addressOf = URL.createObjectURL;
  URL.createObjectURL = (blob) => {
    const address = addressOf(blob);
    blobs.set(address, blob);
    return address;
  };
  window.saved = [];
  HTMLAnchorElement.prototype.click = function () {
    window.saved.push({ name: this.download, blob: blobs.get(this.href) });
  };
}

function parseCsv(text) {
  const rows = [[]];
  for (const [, quoted, plain, end] of text.matchAll(/(?:"((?:[^"]|"")*)"|([^,\n]*))(,|\n)/g)) {
    rows.at(-1).push(quoted?.replaceAll('""', '"') ?? plain);
    if (end === "\n") rows.push([]);
  }
  return rows.slice(0, -1);
}

/** Presses these buttons, and gives the name and the text of each file. */
async function save(page, buttons) {
  await buttons.first().waitFor();
  const count = await buttons.evaluateAll((all) => all.map((one) => one.click()).length);
  await page.waitForFunction((count) => window.saved.length === count, count);
  return page.evaluate(() => Promise.all(window.saved.splice(0).map(async ({ name, blob }) => ({ name, text: await blob.text() }))));
}

const saveAll = (scope, format) => save(scope.page(), scope.getByRole("button", { name: format, exact: true }));

/** The cells of the tiles and of each table, and the sentences. */
function readScreen(page, { selector = ":not(*)", column } = {}) {
  return page.evaluate(
    ([selector, column]) => {
      const all = (wanted, within = document.querySelector("main")) => [...within.querySelectorAll(wanted)].filter((node) => !node.matches(selector));
      const tile = (card) => [card.querySelector("dt"), card.querySelector("dd").firstChild, card.querySelector("small")];
      const cells = (table) => {
        const isKept = (index) => !table.querySelector(`td.spark:nth-child(${index + 1})`) && !column?.test(table.rows[0].cells[index].textContent);
        return [...table.rows].map((row) => [...row.cells].filter((_, index) => isKept(index)).map((cell) => cell.textContent));
      };
      return {
        tiles: all(".tiles .card").map((card) => tile(card).map((node) => node.textContent)),
        // The simulator's form has tables too, of fields, which may have no rows.
        tables: all("table:has(tbody tr):not(:has(input))").map(cells),
        sentences: all(".verdict, .sentence, .findings li, .now li, .verdicts li > p, .remarks").map((node) => node.textContent),
      };
    },
    [selector, column],
  );
}

/** Waits until no work is under way and the screen has stopped changing. */
async function settled(page) {
  await state(page, "ready");
  let before;
  const isStill = async () => {
    const now = await page.locator("main").textContent();
    const isBusy = await page.locator(".working, [aria-busy=true]").count();
    const isSame = now === before;
    before = now;
    return isSame && !isBusy;
  };
  await expect.poll(isStill, { intervals: [350], timeout: 40_000 }).toBe(true);
}

/** A file sets small print in brackets, and leaves out the plus of a delay. */
const bare = (rows) => rows.map((row) => row.map((cell) => cell.replaceAll(/[\s()+]/g, "")));

function expectExported(files, shown) {
  const cut = (rows) => rows.slice(0, shown.length).map((row, index) => row.slice(0, shown[index].length));
  expect(files.map((file) => bare(cut(parseCsv(file.text))))).toContainEqual(bare(shown));
}

for (const [name, { sample, keys, scope, lacks }] of Object.entries(VIEWS)) {
  test(`the exports and the link of ${name} have the figures on the screen`, async ({ page, browser }) => {
    await page.addInitScript(catchFiles);
    await page.goto(`./?sample=${sample}#v=1&${keys}&${ZONE}`);
    await settled(page);
    const screen = await readScreen(page);
    const tables = [...screen.tables, ...(screen.tiles.length ? [[["Figure", "Value", "Note"], ...screen.tiles]] : [])];
    expect(tables.flat(2).join("")).toMatch(/\d/);

    await button(page, "Export").click();
    const dialog = page.getByRole("dialog");
    const provenance = await dialog.locator(".provenance").textContent();
    expect(provenance).toContain(`${scope} Times in Asia/Tokyo.`);
    const pictures = await saveAll(dialog, "SVG");
    for (const { text } of pictures) expect(text.replaceAll(/\s*(<[^>]*>\s*)+/g, " ")).toContain(provenance);
    const files = await saveAll(dialog, "CSV");
    for (const table of tables) expectExported(files, table);
    const asShown = files.filter((file) => parseCsv(file.text).at(-1)[0] === provenance);
    expect(files.length - asShown.length).toBe(await dialog.getByText("All rows, with plain numbers").count());
    expect(files.flatMap((file) => parseCsv(file.text).flat()).filter((cell) => /^'[+-]/.test(cell))).toEqual([]);
    const names = [...pictures, ...files].map((file) => file.name);
    expect(names).toEqual([...new Set(names)]);
    await button(dialog, "Close").click();

    await button(page, "Share").click();
    await page.getByLabel("Include reasons").check();
    await expect(linkField(page)).toHaveValue(/#data=/);
    if (lacks) await expect(dialog).toContainText(lacks.warning);
    const receiver = await browser.newPage({ viewport: page.viewportSize() });
    await receiver.goto(await linkField(page).inputValue());
    await state(receiver, "ready");
    const sent = await readScreen(page, lacks);
    await expect.poll(() => readScreen(receiver, lacks), { intervals: [200] }).toEqual(sent);
    await receiver.close();
  });
}

/** Opens Export on an address, and gives the rows of one table without its header. */
async function exportedRows(page, address, title) {
  await page.addInitScript(catchFiles);
  await page.goto(address);
  await settled(page);
  await button(page, "Export").click();
  return rowsOf(page, title);
}

async function rowsOf(page, title) {
  const [{ text }] = await saveAll(item(page, title), "CSV");
  const [header, ...rows] = parseCsv(text);
  return rows.map((row) => Object.fromEntries(header.map((key, index) => [key, row[index]])));
}

test("a zoomed Balance gives all its nodes with the zoomed figures, and its charts say which they show", async ({ page }) => {
  await page.addInitScript(catchFiles);
  await page.goto("./#v=1&view=balance&zoom=2026-01-01T00:00:00Z/2026-01-01T00:00:30Z");
  const jobs = Array.from({ length: 105 }, (_, node) => `t${node},2026-01-01T00:00:00Z,2026-01-01T00:0${1 + (node % 9)}:00Z,n${node}\n`);
  await pick(page, "jobs.csv", `task,start,end,node\n${jobs.join("")}`);
  await settled(page);
  await button(page, "Export").click();
  expect((await rowsOf(page, "Every resource")).map((row) => row.busy_s)).toEqual(Array(105).fill("30"));
  const pictures = (await saveAll(page.getByRole("dialog"), "SVG")).map((file) => file.text);
  for (const picture of pictures) expect(picture).toContain("00:00:30");
  expect(pictures.join()).toContain("Rows 1 to 20 of 105 are shown.");
  expect(pictures.join()).toMatch(/(Best split|Longest first), on 105 workers/);
});

test("Balance of a log with no nodes gives the run time of each family", async ({ page }) => {
  await page.addInitScript(catchFiles);
  await page.goto("./#v=1&view=balance");
  await pick(page, "log", message("/s/f/t", "04:00:00", "init") + message("/s/f/t", "04:10:00", "complete"));
  await settled(page);
  await button(page, "Export").click();
  expect(await rowsOf(page, "Run time of every family")).toEqual([{ name: "/s/f", attempts: "1", run_s: "600" }]);
});

test("Task gives its own attempts, and all tasks with the column that it sorts by", async ({ page }) => {
  const attempts = await exportedRows(page, `./?sample=ecflow#v=1&view=task&task=${FORECAST}`, "Attempts");
  expect(attempts.map((row) => row.task)).toEqual(Array(29).fill(FORECAST));
  const lost = (await rowsOf(page, "Every task")).map((row) => Number(row.lost_s));
  expect(lost[0]).toBeGreaterThan(0);
  expect(lost).toEqual(lost.toSorted((a, b) => b - a));
  await expectAccessible(page);
});

test("the calendar gives its numbers, with delays in seconds", async ({ page }) => {
  const cells = await exportedRows(page, "./?sample=ecflow#v=1&view=overview", "How late each family finished");
  // In truth-messages.csv, the 00 products end after 07:00 on that day, and before 06:00 on most.
  const late = cells.filter((cell) => cell.Date === "2026-10-25").map((cell) => Number(cell["Late by (s)"]));
  expect(Math.max(...late)).toBeGreaterThan(3600);
});

test("the charts of a task with a long path get names of their own", async ({ page }) => {
  const path = "/a_family_with_a_long_name".repeat(8);
  await page.addInitScript(catchFiles);
  await page.goto("./#v=1&view=task");
  await pick(page, "log", message(path, "04:00:00", "init") + message(path, "04:10:00", "complete"));
  await settled(page);
  await button(page, "Export").click();
  const names = (await saveAll(page.getByRole("dialog"), "SVG")).map((file) => file.name);
  expect(names).toEqual([/-duration\.svg$/, /-start-and-end\.svg$/, /-spread[^.]*\.svg$/].map(expect.stringMatching));
});

test("Share does not say that a link is copied once it has changed, and remembers neutral names", async ({ page, context }) => {
  await context.grantPermissions(["clipboard-read", "clipboard-write"]);
  await openRecording(page, `view=task&task=${FORECAST}`);
  await button(page, "Share").click();
  await button(page, "Copy").click();
  await expect(page.getByText("The link is copied.")).toBeVisible();
  await page.getByLabel("neutral ones").check();
  await expect(page.getByText("the clipboard still holds the earlier one")).toBeVisible();
  await expect(page.getByText("The link is copied.")).toBeHidden();
  await button(page, "Copy").click();
  await expect(page.getByText("The link is copied.")).toBeVisible();
  expect(await page.evaluate(() => navigator.clipboard.readText())).toBe(await linkField(page).inputValue());
  await button(page, "Close").click();
  await button(page, "Share").click();
  await expect(page.getByLabel("neutral ones")).toBeChecked();
});

test("Share offers the selected run's day, and Esc then closes only the dialog", async ({ page }) => {
  await openRecording(page, `cycle=all&task=${FORECAST}&run=2026-10-20`);
  await button(page, "Share").click();
  await button(page, "Only 20 Oct 2026").click();
  await expect(page.getByText(/It holds \d+ attempts of 34 tasks, 20 Oct 2026/)).toBeVisible();
  await page.keyboard.press("Escape");
  await expect(page.getByRole("dialog")).toBeHidden();
  expect([inAddress(page, "task"), inAddress(page, "run")]).toEqual([FORECAST, "2026-10-20"]);
});

test("a link to one day of a cluster holds a small part of the month, or says why it does not", async ({ page }) => {
  const day = "from=2026-03-11&to=2026-03-12";
  const heldBy = async (keys) => {
    await page.goto(`./?sample=slurm#v=1&${keys}`);
    await settled(page);
    await button(page, "Share").click();
    const [, count] = (await page.getByText(/It holds [\d,]+ attempts/).textContent()).match(/holds ([\d,]+)/);
    return Number(count.replace(",", ""));
  };
  // The month has 2,029 jobs.
  for (const keys of ["view=balance&cycle=2026-03-11", `view=queue&${day}`]) {
    expect(await heldBy(keys)).toBeLessThan(300);
    await button(page, "Close").click();
  }
  expect(await heldBy(`view=overview&${day}`)).toBe(2029);
  await expect(page.getByRole("dialog")).toContainText(/That is every job, with [\d,]+ that do not pass the filters/);
  await expect(page.getByRole("dialog")).toContainText("The filters do not shorten a link to this view");
  await button(page, "Share Usage instead").click();
  await expect(page.getByRole("dialog")).toContainText(/It holds \d+ attempts.*will not see the findings/);
});

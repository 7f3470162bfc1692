import { readFileSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { root, siteFolder } from "../tools/site.js";
import { allText, misfits, misfitsInSvg, recordLabels } from "../tools/wording.js";
import { attempts, button, drop, expect, expectAccessible, link, pick, RECORDING, state, test } from "./fixtures.js";

const SAMPLES = ["ecflow", "slurm", "nextflow", "work-orders", "needs", "terminal", "pilots"];
const VIEWS = ["overview", "timeline", "task", "compare", "deadlines", "speed-up", "usage", "balance", "queue", "plan", "dispatch", "pilots"];
const language = (page, tag) => expect(page.locator("html")).toHaveAttribute("lang", tag);
const wordsIn = (text) => text.match(/[A-Za-z]{2,}/g) ?? [];

/**
 * Opens a sample, and gives the Latin text that its Chinese page may show: that of the sample's own files, and the names and
 * commands in the Chinese catalogue.
 */
async function openSample(page, sample) {
  const files = new Set();
  page.on("request", (request) => request.url().includes("/samples/") && files.add(request.url().split("/").pop()));
  await page.goto(`./?sample=${sample}`);
  await state(page, "ready");
  const catalogue = readFileSync(join(siteFolder, "zh.txt"), "utf8").replace(/^#.*|^\w+ =|\$\w+|^ +\*?\[.*?\]/gm, "");
  const units = "kB MB GB KiB MiB GiB TiB PNG SVG";
  const pilots = "Pilot script";
  const contents = [...files].map((name) => `${name} ${readFileSync(join(siteFolder, "samples", name), "utf8")}`);
  const text = [catalogue, units, pilots, ...contents].join("\n");
  return { text, words: new Set(wordsIn(text)) };
}

async function saveWith(page, control) {
  const [file] = await Promise.all([page.waitForEvent("download"), control.click()]);
  return readFileSync(await file.path(), "utf8");
}

/** The panels below the first chart come later, so the page is read once it has stopped changing. */
async function settledText(page) {
  let [before, texts] = [[], await allText(page)];
  while (before.join() !== texts.join()) {
    await page.waitForTimeout(250);
    await expect(page.locator(".working")).toHaveCount(0, { timeout: 60_000 });
    [before, texts] = [texts, await allText(page)];
  }
  return texts;
}

async function expectAllChinese(page, place, allowed) {
  // A name that has been cut short is still the sample's own.
  const hasEnglishWord = (text) => wordsIn(text.replace(/\w*…\w*/g, "")).some((word) => !allowed.words.has(word));
  const hasEnglishPhrase = (text) => (text.match(/\b[a-z]+ [a-z]+\b/g) ?? []).some((phrase) => !allowed.text.includes(phrase));
  for (const width of [1360, 400]) {
    await page.setViewportSize({ width, height: 800 });
    const english = (await settledText(page)).filter((text) => hasEnglishWord(text) || hasEnglishPhrase(text));
    expect.soft([...english, ...(await misfits(page))], `${place} at ${width} px`).toEqual([]);
  }
}

test.describe("in a Chinese browser", () => {
  test.use({ locale: "zh-CN" });

  for (const sample of SAMPLES) {
    test(`every view of the sample ${sample} has no English and nothing cut off`, async ({ page }) => {
      await page.addInitScript(recordLabels);
      const allowed = await openSample(page, sample);
      await language(page, "zh-CN");
      const tabs = await page.locator("nav .tabs a").evaluateAll((links) => links.map((link) => link.hash));
      // What a view says when it has nothing to show is checked on one sample.
      for (const address of sample === "needs" ? VIEWS.map((view) => `#v=1&view=${view}`) : tabs) {
        await page.evaluate((address) => (location.hash = address), address);
        await expectAllChinese(page, address, allowed);
        for (const mode of await page.locator(".modes [aria-pressed=false]").all()) {
          await mode.click();
          await expectAllChinese(page, `${address}, in its other mode`, allowed);
        }
      }
      await page.evaluate((address) => (location.hash = address), tabs[0]);
      for (const opener of [page.locator(".loaded"), button(page, "导出"), button(page, "分享"), button(page, "报告")]) {
        await opener.click();
        await expectAllChinese(page, await opener.textContent(), allowed);
        await page.keyboard.press("Escape");
      }
    });
  }

  for (const sample of ["ecflow", "slurm", "terminal"]) {
    test(`the report on the sample ${sample} has no English and nothing cut off`, async ({ page, context }, info) => {
      const allowed = await openSample(page, sample);
      await button(page, "报告").click();
      const [file] = await Promise.all([page.waitForEvent("download"), button(page, "保存报告").click()]);
      const path = info.outputPath("report.html");
      await file.saveAs(path);
      const report = await context.newPage();
      await report.goto(pathToFileURL(path).href);
      await language(report, "zh-CN");
      await expectAllChinese(report, "the report", allowed);
    });

    test(`Chinese labels fit the charts that are saved of the sample ${sample}`, async ({ page, context }) => {
      await openSample(page, sample);
      const picture = await context.newPage();
      let charts = 0;
      for (const address of await page.locator("nav .tabs a").evaluateAll((links) => links.map((link) => link.hash))) {
        await page.evaluate((address) => (location.hash = address), address);
        await settledText(page);
        await button(page, "导出").click();
        await settledText(page);
        for (const save of await button(page, "SVG").all()) {
          await picture.setContent(await saveWith(page, save));
          expect.soft(await misfitsInSvg(picture), address).toEqual([]);
          charts++;
        }
        await page.keyboard.press("Escape");
      }
      expect(charts).toBeGreaterThan(3);
    });
  }

  test("a switch of language keeps the wish for neutral names", async ({ page }) => {
    await page.goto("./?sample=ecflow");
    await state(page, "ready");
    const tick = async (dialog, name) => {
      await button(page, dialog).click();
      const box = page.getByRole("checkbox", { name });
      const wasTicked = await box.isChecked();
      await box.check();
      await page.keyboard.press("Escape");
      return wasTicked;
    };
    expect([await tick("报告", /匿名名称/), await tick("分享", /匿名名称/)]).toEqual([false, false]);
    await button(page, "English").click();
    expect([await tick("Report", /neutral/), await tick("Share", /neutral/)]).toEqual([true, true]);
  });

  test("the empty page is accessible, and a reader refuses a file in Chinese", async ({ page }) => {
    await page.goto("./");
    await expect(button(page, "选择文件")).toBeVisible();
    await expectAccessible(page);
    await pick(page, "notes.txt", "Dear diary\n");
    await expect(page.getByRole("alert")).toContainText("未能加载 notes.txt。内容是以“Dear diary”开头的文本。");
  });

  test("so does the full reader, which is a module of its own", async ({ page }) => {
    await page.goto("./");
    await pick(page, "logs.zip", "PK\x03\x04 and no more");
    await expect(page.getByRole("alert")).toContainText("zip 或工作簿不完整或已损坏");
  });

  for (const [fault, answer] of Object.entries({
    "is not there": { status: 404 },
    "is that of another build": { body: `${readFileSync(join(root, "src/words/zh/shell.ftl"))}` },
  })) {
    test(`if the catalogue ${fault}, the page is English and says why in both languages`, async ({ page, complaints }) => {
      await page.route("**/zh.txt?*", (route) => route.fulfill(answer), { times: 1 });
      await page.goto("./");
      await expect(page.getByRole("alert")).toContainText(/未能加载中文界面.*stays in English/);
      await language(page, "en");
      await button(page, "中文").click();
      await expect(button(page, "选择文件")).toBeVisible();
      await expect(page.getByRole("alert")).toHaveCount(0);
      complaints.splice(0, Infinity, ...complaints.filter((complaint) => !complaint.includes("404")));
    });
  }
});

test("the switch fetches the catalogue, keeps the data and the view, and is remembered", async ({ page }) => {
  const fetched = [];
  page.on("request", (request) => request.url().includes("zh.txt") && fetched.push(request.url()));
  await page.goto("./#v=1&view=timeline&task=post");
  await drop(page, RECORDING);
  await state(page, "ready");
  await expect(page.locator("body")).toHaveAttribute("data-saved", "true");
  const [address, count] = [page.url(), await page.locator("body").getAttribute("data-attempts")];
  expect(fetched).toEqual([]);

  await button(page, "中文").click();
  await expect(link(page, "时间线")).toHaveAttribute("aria-current", "page");
  await expect(page.getByText(/个任务共尝试/)).toBeVisible();
  await expect(page).toHaveTitle("时间线 · Runlens");
  await expect(button(page, "English")).toBeFocused();
  expect(page.url()).toBe(address);
  await button(page, "English").click();
  await expect(page.getByText(/tasks? made/)).toBeVisible();
  await button(page, "中文").click();
  await language(page, "zh-CN");
  expect(fetched).toHaveLength(1);

  await page.reload();
  await attempts(page, count);
  await language(page, "zh-CN");
});

test("the engine follows a switch in both directions", async ({ page }) => {
  await page.goto("./?sample=ecflow#v=1&view=speed-up&target=/nowhere");
  await expect(page.getByText("“/nowhere” matches no task or family.")).toBeVisible();
  await button(page, "中文").click();
  await expect(page.getByText("“/nowhere”不匹配任何任务或任务族。")).toBeVisible();
  await button(page, "English").click();
  await expect(page.getByText("“/nowhere” matches no task or family.")).toBeVisible();
});

test("?language= holds until a switch, which a reload then keeps with the data", async ({ page }) => {
  await page.goto("./?language=zh");
  await drop(page, RECORDING);
  await expect(page.locator("body")).toHaveAttribute("data-saved", "true");
  await language(page, "zh-CN");
  expect(new URL(page.url()).search).toBe("?language=zh");
  await button(page, "English").click();
  await language(page, "en");
  await page.reload();
  await state(page, "ready");
  await language(page, "en");
});

test("a link opens in its receiver's language, with its title and contents", async ({ page, browser }) => {
  for (const [sender, receiver, extract] of [
    ["en", "zh-CN", /这是节选，取自 messages.ndjson · [\d,]+条消息 · 34个任务。其中包含\d+个任务的\d+次尝试（2026年[^a-z]+）。/],
    ["zh", "en-GB", /This is an extract of messages.ndjson · [\d,]+ messages · 34 tasks. It holds \d+ attempts of/],
  ]) {
    await page.goto(`./?language=${sender}&src=samples/messages.ndjson#v=1&view=timeline`);
    await state(page, "ready");
    await button(page, sender === "en" ? "Share" : "分享").click();
    await page.getByRole("radio", { name: /The view with its data|视图及其数据/ }).check();
    const field = page.getByRole("textbox", { name: /^(Link|链接)$/ });
    await expect(field).toHaveValue(/#.*data=/);
    const other = await browser.newPage({ locale: receiver });
    await other.goto(await field.inputValue());
    await expect(other.getByText(extract)).toBeVisible();
    await other.close();
  }
});

test("every CSV file has the same header in both languages", async ({ page }) => {
  const files = async (exportButton) => {
    await settledText(page);
    await button(page, exportButton).click();
    await settledText(page);
    const found = [];
    for (const save of await button(page, "CSV").all()) found.push((await saveWith(page, save)).split("\n"));
    await page.keyboard.press("Escape");
    return found;
  };
  const headers = (found) => found.map(([header]) => header).sort();
  for (const address of ["sample=ecflow#v=1&view=task", "sample=slurm#v=1&view=usage", "sample=slurm#v=1&view=balance"]) {
    await page.goto(`./?language=en&${address}`);
    await state(page, "ready");
    const english = await files("Export");
    await button(page, "中文").click();
    const chinese = await files("导出");
    expect(english.length).toBeGreaterThan(2);
    expect(headers(chinese)).toEqual(headers(english));
    // The headings of the page follow the rows.
    expect(chinese.some((lines) => /^\p{Script=Han}.*,\p{Script=Han}/u.test(lines[lines.findIndex((line) => /^,+$/.test(line)) + 1]))).toBe(true);
  }
});

test("what was said of a file follows a switch, also in Recent", async ({ page }) => {
  await page.goto("./");
  await pick(page, "jobs.txt", "JobID|JobName|NodeList|AllocCPUS|Start|End\n1|fetch|n1|4|2026-03-02T01:00:00|2026-03-02T01:30:00\n");
  await attempts(page, 1);
  await pick(page, "notes.txt", "Dear diary\n");
  await expect(page.getByRole("alert")).toContainText("Found text that starts “Dear diary”.");
  await expect(page.getByText("It has no column State")).toBeVisible();
  await expect(page.locator("body")).toHaveAttribute("data-saved", "true");
  await button(page, "中文").click();
  await expect(page.getByRole("alert")).toContainText("内容是以“Dear diary”开头的文本。");
  await expect(page.getByText("没有 State 列")).toBeVisible();
  await button(page, "清空").click();
  await expect(page.getByRole("list", { name: "最近的数据集" })).toContainText("jobs.txt · 1个作业");
  await button(page, "English").click();
  await expect(page.getByRole("list", { name: "Recent data sets" })).toContainText("jobs.txt · 1 job");
});

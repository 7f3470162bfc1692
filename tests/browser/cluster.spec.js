// The command line and the page, against a real OpenSearch. A stand-in in front of it adds the faults.

import { execFile } from "node:child_process";
import { once } from "node:events";
import { createServer } from "node:http";
import { join } from "node:path";
import { text } from "node:stream/consumers";

import { messages } from "../tools/generated.js";
import { PREFIX, call, index, linesOf, startOpenSearch } from "../tools/opensearch.js";
import { root } from "../tools/site.js";
import {
  RECORDING,
  attempts,
  button,
  expect,
  expectAccessible,
  inAddress,
  link,
  pickSample,
  state,
  test,
} from "./fixtures.js";

test.skip(!PREFIX, "OpenSearch is not installed");
test.describe.configure({ mode: "default" });
test.use({ otherOrigins: "http://127.0.0.1:" });

const MANY = messages(400, 12);
let cluster;

test.beforeAll(async () => {
  test.setTimeout(400_000);
  cluster = await startOpenSearch("768m");
  const properties = Object.fromEntries(
    ["command", "ecf_name", "ecf_host", "ecf_port"].map((field) => [field, { type: "keyword" }]),
  );
  const template = (ecf_date) => ({ mappings: { properties: { data: { properties: { ...properties, ecf_date } } } } });
  await call(`${cluster.url}/_template/keywords`, "PUT", {
    index_patterns: ["keywords-*", "mixed-2026-11-*"],
    ...template({ type: "keyword" }),
  });
  await call(`${cluster.url}/_template/dates`, "PUT", {
    index_patterns: ["many-*"],
    ...template({ type: "date", format: "basic_date" }),
  });
  for (const stem of ["ecflow-client", "keywords", "mixed"]) await index(cluster.url, stem, linesOf(RECORDING));
  await index(cluster.url, "many", linesOf(MANY));
});

test.afterAll(() => cluster?.close());

/** How many scrolls the cluster holds open. */
const openScrolls = async () =>
  Object.values((await call(`${cluster.url}/_nodes/stats/indices/search`)).nodes)[0].indices.search.scroll_current;

test.afterEach(() => expect.poll(openScrolls).toBe(0));

function runlens(args, env = {}) {
  return new Promise((done) => {
    const options = { env: { ...process.env, ...env }, maxBuffer: 1 << 28 };
    execFile(join(root, "target", "debug", "runlens"), args, options, (error, out, err) =>
      done({ code: error?.code ?? 0, out, err }),
    );
  });
}

/**
 * Starts a proxy for the cluster, and returns its address. `fault` sees each request first. It returns a response to
 * send in the cluster's place, `true` if it has dealt with the request itself, or nothing.
 */
async function standIn(fault) {
  const server = createServer(async (request, response) => {
    const body = await text(request);
    response.setHeader("access-control-allow-origin", "*");
    response.setHeader("access-control-allow-methods", "*");
    response.setHeader("access-control-allow-headers", "authorization,content-type");
    if (request.method === "OPTIONS") return response.end();
    const forward = () =>
      fetch(cluster.url + request.url, {
        method: request.method,
        headers: { "content-type": "application/json" },
        body: body || undefined,
      });
    const reply = (await fault(request, response)) || (await forward());
    if (reply !== true) response.writeHead(reply.status).end(await reply.text());
  });
  await once(server.listen(0, "127.0.0.1").unref(), "listening");
  return `http://127.0.0.1:${server.address().port}`;
}

async function connect(page, fields, address = cluster.url) {
  await page.getByRole("button", { name: /^Connect/ }).click();
  for (const [label, value] of Object.entries({ Address: address, ...fields })) {
    if (label === "Read") await page.getByRole("combobox", { name: label }).selectOption(value);
    else await page.getByLabel(label, { exact: true }).fill(value);
  }
  await page.getByRole("dialog").getByRole("button", { name: "Connect" }).click();
}

test("every command gives what it gives for the same messages in a file, under any mapping", async () => {
  const filters = [[], ["--task=00/POST/f0*", "--from=2026-10-17", "--to=2026-10-23"], ["--task=bufr"]];
  for (const [pattern, file, args] of [
    ...["ecflow-client-*", "keywords-*", "mixed-*"].flatMap((pattern) =>
      filters.map((filter) => [pattern, RECORDING, ["runs", ...filter]]),
    ),
    ["ecflow-client-*", RECORDING, ["findings"]],
    ["many-*", MANY, ["runs"]],
    ["many-*", MANY, ["situations", "--from=2020-12-03", "--to=2020-12-05"]],
    ["*", RECORDING, ["runs", "--task=global_fc"]],
  ]) {
    const read = await runlens([...args, `--cluster=${cluster.url}`, `--index=${pattern}`]);
    const expected = await runlens([...args, file]);
    const what = `${pattern} ${args} ${read.err}`;
    expect(read.code, what).toBe(0);
    expect(read.out.split("\n").length, what).toBeGreaterThan(3);
    // A diff of the two would be too long to read.
    expect(read.out === expected.out, what).toBe(true);
  }
});

test("a summary has every attempt, to the millisecond", async () => {
  const brief = ({ out }) =>
    JSON.parse(out).map((row) =>
      [
        row.task,
        row.cycle,
        row.attempt,
        row.outcome,
        ...[row.submitted, row.started, row.ended].map(Date.parse),
      ].join(),
    );
  for (const [pattern, file] of [
    ["ecflow-client-*", RECORDING],
    ["keywords-*", RECORDING],
    ["many-*", MANY],
  ]) {
    const summary = await runlens([
      "runs",
      "--format=json",
      "--summary",
      `--cluster=${cluster.url}`,
      `--index=${pattern}`,
    ]);
    expect(summary.err).toContain("It is a summary");
    expect(brief(summary)).toEqual(brief(await runlens(["runs", "--format=json", file])));
  }
});

test("what cannot be read is refused with its cause, and a task's name stays text", async () => {
  for (const [args, code, cause] of [
    [["--index=none-*"], 1, "no index that fits “none-*”"],
    [["--index=none"], 1, "no index that fits “none”"],
    [["--from=2030-01-01"], 1, "No message in"],
    [["--index=many-*", '--task=x"}},{"match_all":{}} OR \\'], 1, "No message in"],
    [["--index=mixed-*", "--summary"], 1, "cannot make a summary"],
    [["--index=_cluster/settings"], 2, "must look like"],
  ]) {
    expect(await runlens(["runs", `--cluster=${cluster.url}`, ...args])).toEqual({
      code,
      out: "",
      err: expect.stringContaining(cause),
    });
  }
  expect(await runlens(["runs", "--cluster=http://ana:hunter2@127.0.0.1"])).toEqual({
    code: 2,
    out: "",
    err: expect.not.stringContaining("hunter2"),
  });
});

test("a login comes from the environment, and a busy or dropped connection is tried again", async () => {
  let scrolls = 0;
  const url = await standIn(async (request, response) => {
    if (request.headers.authorization !== `Basic ${btoa("ana:hunter2")}`)
      return new Response('{"error":"no such user ana:wrong"}', { status: 401 });
    if (request.method !== "POST" || !request.url.startsWith("/_search/scroll")) return;
    if (++scrolls === 1) return new Response("{}", { status: 429 });
    if (scrolls === 2) return Boolean(response.destroy());
  });
  const args = ["tasks", `--cluster=${url}`, "--index=many-*"];
  expect((await runlens(args, { RUNLENS_USER: "ana", RUNLENS_PASSWORD: "hunter2" })).out).toBe(
    (await runlens(["tasks", MANY])).out,
  );
  const refused = await runlens(args, { RUNLENS_USER: "ana", RUNLENS_PASSWORD: "wrong" });
  expect(refused.code).toBe(1);
  expect(refused.err).toMatch(/asks for a login/);
  expect(refused.err).not.toMatch(/wrong|ana/);
  expect(scrolls).toBeGreaterThan(2);
});

test("the page connects, and its link asks first and holds no login", async ({ page, browser }) => {
  const seen = [];
  const url = await standIn((request) => void seen.push(request.headers.authorization));
  await page.goto("./");
  await connect(page, { User: "ana", Password: "hunter2" }, url);
  await attempts(page, 962);
  await expect(page.locator(".findings li").first()).toContainText("Longer since 28 Oct");
  expect([...new Set(seen)]).toEqual([`Basic ${btoa("ana:hunter2")}`]);
  await button(page, "Share").click();
  await page.getByLabel("The view of the cluster").check();
  const shared = await page.getByRole("textbox", { name: "Link", exact: true }).inputValue();
  const stored = await page.evaluate(() => JSON.stringify([localStorage, sessionStorage]));
  expect(shared + page.url() + stored).not.toMatch(/ana|hunter2/);

  const receiver = await browser.newPage();
  const requestsBefore = seen.length;
  await receiver.goto(shared);
  await expect(receiver.getByText("This link asks to read ecflow-client-* on 127.0.0.1")).toBeVisible();
  expect(seen.length).toBe(requestsBefore);
  await button(receiver, "Connect").click();
  await attempts(receiver, 962);
  await receiver.close();
});

test("a summary says what it lacks, and fetches the day or the task that is opened", async ({ page }) => {
  await page.goto("./#v=1&view=overview&task=/global_fc/00/model/forecast&cycle=2026-10-20");
  await connect(page, { Read: "summary" });
  await attempts(page, 962);
  await expect(page.getByText("This is the cluster’s summary")).toBeVisible();
  await expectAccessible(page);
  await link(page, "Timeline").click();
  await expect(page.locator(".detail")).toContainText("meter step 48");
  await link(page, "Task").click();
  await page.getByTitle("Show the sources").click();
  await expect(page.getByRole("article", { name: /model\/forecast/ })).toBeVisible();
  await attempts(page, 962);
});

test("Follow takes in late messages, and keeps the zoom and the selection", async ({ page }) => {
  const line = (task, clock, command) =>
    JSON.stringify({ time: `2026-10-12T${clock}Z`, data: { command, ecf_name: task, ecf_date: "20261012" } });
  await index(cluster.url, "live", [line("/s/a", "04:00:00", "init"), line("/s/b", "04:30:00", "init")]);
  const zoom = "2026-10-12T04:05:00Z/2026-10-12T04:25:00Z";
  await page.goto("./");
  await connect(page, { "Index pattern": "live-*" });
  await attempts(page, 2);
  await page.evaluate((zoom) => (location.hash = `v=1&view=timeline&task=/s/a&zoom=${zoom}`), zoom);
  await button(page, "Follow").click();
  await expect(page.locator(".detail")).toContainText("still running");
  const lanes = await page.locator(".lanes").elementHandle();
  await index(cluster.url, "live", [line("/s/a", "04:20:00", "complete"), line("/s/c", "04:40:00", "submit")]);
  await expect(page.locator(".detail")).toContainText(/Ran\s*20 min/, { timeout: 30_000 });
  await attempts(page, 3);
  expect(inAddress(page, "zoom")).toBe(zoom);
  expect(await lanes.evaluate((lanes) => lanes.isConnected)).toBe(true);
  await expect(page.locator(".heard")).toContainText("Last heard from the cluster on");
});

test("Cancel releases the scroll, a refusal shows its remedy, and what was loaded stays", async ({
  page,
  complaints,
  site,
}) => {
  let goOn;
  const held = new Promise((done) => (goOn = done));
  const slow = await standIn((request) =>
    request.method === "POST" && request.url.startsWith("/_search/scroll") ? held : undefined,
  );
  await page.goto("./");
  await pickSample(page, "tables/batch.csv");
  await state(page, "ready");
  const loaded = await page.locator("body").getAttribute("data-attempts");
  await connect(page, { "Index pattern": "many-*" }, slow);
  await expect(page.locator(".progress")).toContainText(/20,000 of 24,\d+ messages/);
  expect(await openScrolls()).toBeGreaterThan(0);
  await button(page, "Cancel").click();
  goOn();
  await expect.poll(openScrolls).toBe(0);

  const closed = await standIn((request, response) => void response.removeHeader("access-control-allow-origin"));
  await connect(page, {}, closed);
  await expect(page.getByRole("alert")).toContainText(`http.cors.allow-origin: "${new URL(site).origin}"`);
  await attempts(page, loaded);
  complaints.length = 0;
});

// The command line and the page, against a real OpenSearch. A stand-in in front of it adds the faults.

import { execFile, execFileSync } from "node:child_process";
import { once } from "node:events";
import { mkdirSync, readFileSync } from "node:fs";
import { createServer } from "node:http";
import { createServer as createTlsServer } from "node:https";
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
  message,
  pick,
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
 * send in the cluster's place, `true` if it has dealt with the request itself, or nothing. With a key and
 * a certificate in `tls`, it speaks https.
 */
async function standIn(fault, tls) {
  const server = tls ? createTlsServer(tls) : createServer();
  server.on("request", async (request, response) => {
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
  return `${tls ? "https" : "http"}://127.0.0.1:${server.address().port}`;
}

/** Makes a key, and a certificate for loopback that is signed with it. */
function selfSigned(folder) {
  mkdirSync(folder, { recursive: true });
  const [key, cert] = ["key.pem", "cert.pem"].map((name) => join(folder, name));
  const extensions = ["basicConstraints=critical,CA:FALSE", "subjectAltName=IP:127.0.0.1"].flatMap((one) => ["-addext", one]);
  const request = ["req", "-x509", "-newkey", "rsa:2048", "-nodes", "-days", "1", "-subj", "/CN=loopback", ...extensions];
  execFileSync(join(PREFIX, "bin", "openssl"), [...request, "-keyout", key, "-out", cert], { stdio: "pipe" });
  return { path: cert, key: readFileSync(key), cert: readFileSync(cert) };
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

test("over https, the login goes only to a server whose certificate is trusted", async ({ browser, baseURL }, info) => {
  const certificate = selfSigned(info.outputPath());
  const logins = new Set();
  const url = await standIn((request) => {
    logins.add(request.headers.authorization);
    if (request.headers.authorization !== `Basic ${btoa("ana:hunter2")}`) return new Response("{}", { status: 401 });
  }, certificate);
  const login = { RUNLENS_USER: "ana", RUNLENS_PASSWORD: "hunter2", NO_PROXY: "127.0.0.1" };
  const args = ["runs", `--cluster=${url}`];

  expect((await runlens(args, login)).err).toMatch(/could not be reached: .*certificate/);
  expect([...logins]).toEqual([]);
  const trusting = { ...login, SSL_CERT_FILE: certificate.path };
  expect((await runlens(args, trusting)).out).toBe((await runlens(["runs", RECORDING])).out);
  expect((await runlens(args, { ...trusting, RUNLENS_PASSWORD: "wrong" })).err).toMatch(/asks for a login/);

  const page = await browser.newPage({ ignoreHTTPSErrors: true });
  await page.goto(baseURL);
  await connect(page, { User: "ana", Password: "hunter2" }, url);
  await attempts(page, 962);
  await page.close();
});

test("an alias over many indexes keeps its filter, within the cluster's limits on scrolls and pages", async () => {
  const days = Array.from({ length: 100 }, (_, day) => new Date(Date.UTC(2026, 0, 1 + day)).toISOString());
  const ofDay = (time) =>
    ["/mine/a", "/mine/b", "/mine/c", "/theirs/a"].map((ecf_name) =>
      JSON.stringify({ time, data: { command: "complete", ecf_name, ecf_date: time.slice(0, 10).replaceAll("-", "") } }),
    );
  await call(`${cluster.url}/_template/wide`, "PUT", {
    index_patterns: ["wide-*"],
    settings: { max_result_window: 50, number_of_replicas: 0 },
    aliases: { mine: { filter: { prefix: { "data.ecf_name.keyword": "/mine/" } } } },
  });
  await index(cluster.url, "wide", days.flatMap(ofDay));
  // Two scrolls of 40 indexes fit, and one scroll of all the indexes does not.
  const limitScrolls = (most) => call(`${cluster.url}/_cluster/settings`, "PUT", { transient: { "search.max_open_scroll_context": most } });
  await limitScrolls(90);
  const paths = [];
  const url = await standIn((request) => void paths.push(request.url));
  const { out, err } = await runlens(["tasks", `--cluster=${url}`, "--index=mine", "--format=json"]);
  await limitScrolls(null);

  expect(err).toBe("");
  expect(JSON.parse(out).map(({ task, runs }) => `${task} ${runs}`)).toEqual(["/mine/a 100", "/mine/b 100", "/mine/c 100"]);
  expect(paths.filter((path) => path.includes("wide-"))).toEqual([]);
  await call(`${cluster.url}/wide-*`, "DELETE");
});

test("a shard that is missing is named, and so is a cluster that never answers", async ({ page }) => {
  const nowhere = { settings: { "routing.allocation.require._name": "none" } };
  await call(`${cluster.url}/broken-1?wait_for_active_shards=0`, "PUT", nowhere);
  const silent = await standIn(() => true);
  await page.goto("./");
  await connect(page, {}, silent);
  const [broken, unanswered] = await Promise.all([
    runlens(["tasks", `--cluster=${cluster.url}`, "--index=ecflow-client-*,broken-*"]),
    runlens(["tasks", `--cluster=${silent}`]),
  ]);
  await call(`${cluster.url}/broken-1`, "DELETE");
  expect(broken.err).toMatch(/failed on some shards.*broken-1/);
  expect(unanswered.err).toContain("gave no answer within 20 seconds");
  await expect(page.getByText("gave no answer within 20 seconds")).toBeVisible();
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
  // A newer file beside the cluster must not move the time from which Follow asks.
  await pick(page, "newer.ndjson", message("/s/file", "23:00:00", "complete"));
  await attempts(page, 3);
  await page.evaluate((zoom) => (location.hash = `v=1&view=timeline&task=/s/a&zoom=${zoom}`), zoom);
  await button(page, "Follow").click();
  await expect(page.locator(".detail")).toContainText("still running");
  const lanes = await page.locator(".lanes").elementHandle();
  await index(cluster.url, "live", [line("/s/a", "04:20:00", "complete"), line("/s/c", "04:40:00", "submit")]);
  await expect(page.locator(".detail")).toContainText(/Ran\s*20 min/, { timeout: 30_000 });
  await attempts(page, 4);
  expect(inAddress(page, "zoom")).toBe(zoom);
  expect(await lanes.evaluate((lanes) => lanes.isConnected)).toBe(true);
  await expect(page.locator(".heard")).toContainText("Last heard from the cluster on");

  // A reload keeps the file, and asks before it reads the cluster again.
  await expect(page.locator("body")).toHaveAttribute("data-saved", "true");
  await page.reload();
  await attempts(page, 1);
  await expect(page.getByLabel("Index pattern")).toHaveValue("live-*");
});

test("while a cluster is followed, now is the clock, and its silence is news", async ({ page }) => {
  const lines = readFileSync(RECORDING, "utf8").trimEnd().split("\n");
  const between = (from, to) => lines.filter((line) => from <= JSON.parse(line).time && JSON.parse(line).time < to);
  const present = page.getByRole("region", { name: "The present" });
  await index(cluster.url, "present", between("", "2026-10-24T01:00"));
  await page.clock.install({ time: "2026-10-24T04:00:00Z" });
  await page.goto("./");
  await connect(page, { "Index pattern": "present-*" });
  await state(page, "ready");
  await button(page, "Follow").click();
  await link(page, "Overview").click();
  await expect(present).toContainText(/Now: 24 Oct 2026 04:0\d UTC.*The log has gone quiet.*fetch is overdue/);

  await index(cluster.url, "present", between("2026-10-24T01:00", "2026-10-24T04:00"));
  await expect(present).toContainText("1 running", { timeout: 30_000 });
  await expect(present).not.toContainText("quiet");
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

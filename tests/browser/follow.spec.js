// Follow for hosted files, against a host on another origin.
import { createServer } from "node:http";
import { attempts, button, expect, inAddress, message, state, test } from "./fixtures.js";

test.use({ otherOrigins: "http://127.0.0.1:" });

const FIRST = message("/s/a", "04:00:00", "init") + message("/s/a", "04:10:00", "complete");
const SECOND = FIRST + message("/s/b", "04:20:00", "init");
const POLL_MS = 10_000;

/** Serves `host.text` with the headers that `headersOf` gives for it, and notes each request's method. */
async function serve(headersOf, { refusesHead = false } = {}) {
  const host = { text: FIRST, status: 200, methods: [] };
  const server = createServer((request, response) => {
    host.methods.push(request.method);
    const status = refusesHead && request.method === "HEAD" ? 405 : host.status;
    response.writeHead(status, { "access-control-allow-origin": "*", ...headersOf(host.text) });
    response.write(host.text);
    response.end();
  });
  await new Promise((listening) => server.listen(0, "127.0.0.1", listening).unref());
  return Object.assign(host, { url: `http://127.0.0.1:${server.address().port}/log.ndjson` });
}

const withLength = (text) => ({ "content-length": Buffer.byteLength(text), "last-modified": "Mon, 12 Oct 2026 04:20:00 GMT" });
const downloads = (host) => host.methods.filter((method) => method === "GET").length;

async function open(page, host, fragment) {
  await page.clock.install();
  await page.goto(`./?src=${host.url}#v=1&${fragment}`);
  await state(page, "ready");
}

/** Moves the page's clock on, poll by poll, until the check holds. */
const pollUntil = (page, check) =>
  expect(async () => {
    await page.clock.fastForward(POLL_MS);
    await check({ timeout: 2_000 });
  }).toPass();

const pollUntilAttempts = (page, count) => pollUntil(page, (soon) => expect(page.locator("body")).toHaveAttribute("data-attempts", String(count), soon));

test("Follow downloads a hosted file only once it has changed, and keeps the view", async ({ page }) => {
  const host = await serve(withLength);
  await open(page, host, "view=timeline&task=/s/a");
  await page.clock.fastForward(3 * POLL_MS);
  await button(page, "Follow").waitFor();
  expect(host.methods).toEqual(["GET"]);

  await button(page, "Follow").click();
  await expect(page.locator(".notice strong")).toHaveText("Following.");
  await pollUntil(page, (soon) => expect.poll(() => host.methods.length, soon).toBeGreaterThan(3));
  expect(downloads(host)).toBe(1);

  // It grows within the same second, so only its length tells.
  const lanes = await page.locator(".lanes").elementHandle();
  await page.evaluate(() => new MutationObserver(() => document.body.dataset.state === "ready" || console.error("A poll showed as a load.")).observe(document.body, { attributes: true }));
  host.text = SECOND;
  await pollUntilAttempts(page, 2);
  await expect(page.locator(".lane")).toHaveCount(3);
  expect([downloads(host), inAddress(page, "task"), await lanes.evaluate((lanes) => lanes.isConnected)]).toEqual([2, "/s/a", true]);

  await button(page, "Stop following").click();
  await expect(page.locator(".notice strong")).toHaveCount(0);
  const asked = host.methods.length;
  await page.clock.fastForward(3 * POLL_MS);
  await button(page, "Follow").waitFor();
  expect([host.methods.length, inAddress(page, "follow")]).toEqual([asked, null]);
});

test("a poll that fails, or finds a file that cannot be read, says so and keeps the data", async ({ page, complaints }) => {
  const host = await serve(withLength);
  await open(page, host, "view=timeline&follow=yes");
  const warning = page.locator(".notice.warning");
  host.status = 503;
  await pollUntil(page, (soon) => expect(warning).toContainText(/The latest poll failed.*status 503/, soon));
  Object.assign(host, { status: 200, text: "" });
  await pollUntil(page, (soon) => expect(warning).toContainText(/The latest poll failed.*empty/, soon));
  await attempts(page, 1);
  expect(new URL(page.url()).searchParams.get("src")).toBe(host.url);
  await expect(page.getByRole("alert")).toHaveCount(0);

  host.text = SECOND;
  await pollUntilAttempts(page, 2);
  await expect(warning).toHaveCount(0);
  expect(complaints.splice(0).filter((complaint) => !complaint.includes("503"))).toEqual([]);
});

for (const [name, headersOf, options] of [
  ["hides its ETag, and gives nothing else", (text) => ({ etag: `"${text.length}"` })],
  ["refuses HEAD", withLength, { refusesHead: true }],
]) {
  test(`a host that ${name} is still followed`, async ({ page, complaints }) => {
    const host = await serve(headersOf, options);
    await open(page, host, "view=timeline&follow=yes");
    host.text = SECOND;
    await pollUntilAttempts(page, 2);
    await button(page, "Stop following").click();
    await expect(page.locator(".notice.warning")).toHaveCount(0);
    expect(complaints.splice(0).filter((complaint) => !complaint.includes("405"))).toEqual([]);
  });
}

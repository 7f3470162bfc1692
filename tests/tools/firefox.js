// Real Firefox, driven through geckodriver. Playwright can drive only a Firefox of its own making.
// The requests are those of https://www.w3.org/TR/webdriver2/.

import { spawn } from "node:child_process";
import { once } from "node:events";

/** The key under which WebDriver gives an element's id. */
const ELEMENT = "element-6066-11e4-a52e-4f735466cecf";
const WAIT_FOR_ELEMENT_MS = 30_000;
const PREFERENCES = {
  // The page's console goes to the driver's output, where the test reads it.
  "devtools.console.stdout.content": true,
  // The site has a numeric address, so this only stops Firefox's own background requests.
  "network.dns.disabled": true,
  "network.captive-portal-service.enabled": false,
  "network.connectivity-service.enabled": false,
};

/** @param {string} url @param {string} method @param {object} [body] @returns {Promise<any>} */
async function call(url, method, body) {
  const response = await fetch(url, { method, headers: { "content-type": "application/json" }, body: JSON.stringify(body) });
  const { value } = await response.json();
  if (!response.ok) throw new Error(`${value.error}: ${value.message}`);
  return value;
}

async function startDriver() {
  const driver = spawn("geckodriver", ["--host", "127.0.0.1", "--port", "0", "--websocket-port", "0"]);
  let output = "";
  /** @type {string} */
  const url = await new Promise((resolve, reject) => {
    driver.on("error", reject).on("exit", () => reject(new Error(`geckodriver has ended:\n${output}`)));
    for (const stream of [driver.stdout, driver.stderr]) {
      stream.on("data", (text) => {
        output += text;
        const address = /Listening on (\S+)\s/.exec(output)?.[1];
        if (address) resolve(`http://${address}`);
      });
    }
  });
  const stop = async () => void (driver.kill() && (await once(driver, "exit")));
  return { url, stop, output: () => output };
}

/** Starts the Firefox that `./run` names in FIREFOX, with a new profile. */
export async function startFirefox() {
  const driver = await startDriver();
  const options = { binary: process.env.FIREFOX, args: ["-headless", "--width=1360", "--height=900"], prefs: PREFERENCES };
  const capabilities = { alwaysMatch: { timeouts: { implicit: WAIT_FOR_ELEMENT_MS }, "moz:firefoxOptions": options } };
  const { sessionId } = await call(`${driver.url}/session`, "POST", { capabilities }).catch(async (error) => {
    await driver.stop();
    throw error;
  });
  const session = `${driver.url}/session/${sessionId}`;
  /** @param {string} path @param {object} [body] */
  const post = (path, body = {}) => call(`${session}/${path}`, "POST", body);
  /** @param {string} xpath */
  const find = async (xpath) => (await post("element", { using: "xpath", value: xpath }))[ELEMENT];
  /** @param {Function} script @param {unknown[]} args */
  const evaluate = (script, ...args) => post("execute/sync", { script: `return (${script})(...arguments)`, args });

  return {
    evaluate,
    /** @param {string} url */
    goto: (url) => post("url", { url }),
    reload: () => post("refresh"),
    /** @param {string} xpath */
    click: async (xpath) => post(`element/${await find(xpath)}/click`),
    screenshot: async () => Buffer.from(await call(`${session}/screenshot`, "GET"), "base64"),
    /** WebDriver cannot drag from the desktop. So a field of the test's own opens the file, and a script drops it. @param {string} path */
    async drop(path) {
      await evaluate(() => void document.body.append(Object.assign(document.createElement("input"), { type: "file", id: "dragged" })));
      await post(`element/${await find("//*[@id='dragged']")}/value`, { text: path });
      await evaluate(() => {
        const field = /** @type {HTMLInputElement} */ (document.getElementById("dragged"));
        const dataTransfer = new DataTransfer();
        for (const file of Array.from(field.files ?? [])) dataTransfer.items.add(file);
        field.remove();
        for (const type of ["dragenter", "dragover", "drop"]) document.body.dispatchEvent(new DragEvent(type, { dataTransfer, bubbles: true, cancelable: true }));
      });
    },
    /** The errors that the site's scripts have thrown or logged. @param {string} site */
    errors: (site) => driver.output().split("\n").filter((line) => line.startsWith(`JavaScript error: ${site}`) || line.includes("panicked")),
    close: () => call(session, "DELETE").finally(driver.stop),
  };
}

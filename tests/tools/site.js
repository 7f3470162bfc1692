// The built site on a plain static host, under a sub-path, and a browser to open it in.
import { readFile } from "node:fs/promises";
import { createServer } from "node:http";
import { extname, join } from "node:path";
import { fileURLToPath } from "node:url";

export const root = fileURLToPath(new URL("../..", import.meta.url));
/** Set by `./run test-browser`, whose build is unoptimised and says nothing about size or speed. */
export const quickSite = process.env.RUNLENS_QUICK_SITE;
export const siteFolder = quickSite ?? join(root, "dist");
export const launchOptions = { executablePath: process.env.CHROMIUM || undefined };

const BASE = "/tools/runlens/";
/** @type {Record<string, string>} */
const TYPES = { ".html": "text/html", ".css": "text/css", ".js": "text/javascript", ".svg": "image/svg+xml", ".wasm": "application/wasm" };

/** @returns {Promise<{url: string, close: () => void}>} */
export async function serveSite() {
  const server = createServer(async (request, response) => {
    const { pathname } = new URL(request.url ?? "", "http://localhost");
    const file = pathname.slice(BASE.length) || "index.html";
    const body = pathname.startsWith(BASE) && (await readFile(join(siteFolder, file)).catch(() => null));
    response.writeHead(body ? 200 : 404, { "content-type": TYPES[extname(file)] ?? "application/octet-stream" });
    response.end(body || "");
  });
  await new Promise((listening) => server.listen(0, "127.0.0.1", () => listening(null)));
  const { port } = /** @type {import("node:net").AddressInfo} */ (server.address());
  return { url: `http://127.0.0.1:${port}${BASE}`, close: () => server.close().closeAllConnections() };
}

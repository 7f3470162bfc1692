// What a browser fetches of the site's own code.
import { readFileSync } from "node:fs";
import { basename, join } from "node:path";
import { gzipSync } from "node:zlib";

import { siteFolder } from "./site.js";

/** Collects the names of the files that the page and its workers ask for from now on. @param {import("@playwright/test").Page} page */
export function watchDownloads(page) {
  const names = new Set(["index.html"]);
  page.context().on("request", (request) => {
    const name = basename(new URL(request.url()).pathname);
    if (/\.(css|js|wasm)$/.test(name)) names.add(name);
  });
  return names;
}

/** @param {Iterable<string>} names */
export const gzippedMegabytes = (names) => [...names].reduce((sum, name) => sum + gzipSync(readFileSync(join(siteFolder, name)), { level: 9 }).length, 0) / 1e6;

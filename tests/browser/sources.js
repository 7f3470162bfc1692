// What the tests of sources and of saved data share.
import { execFileSync } from "node:child_process";
import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { button, expect, link, state } from "./fixtures.js";

/** A table with a row for each `task,start`. */
export const table = (...rows) => `task,start,duration\n${rows.map((row) => `${row},60\n`).join("")}`;
export const question = (page) => page.getByRole("dialog", { name: "How should this file be read?" });
export const sources = (page) => page.getByRole("dialog", { name: "Sources" });
export const card = (page, name) => sources(page).getByRole("article", { name, exact: true });
export const saved = (page) => expect(page.locator("body")).toHaveAttribute("data-saved", "true");
export const recent = (page) => page.getByRole("list", { name: "Recent data sets" }).getByRole("listitem");
export const openSources = (page) => page.getByTitle("Show the sources").click();
export const close = (dialog) => button(dialog, "Close").click();

/** Writes a file into the test's own folder, and returns its path. */
export function onDisk(info, name, content) {
  mkdirSync(info.outputPath(), { recursive: true });
  writeFileSync(info.outputPath(name), content);
  return info.outputPath(name);
}

export function zipped(info, name, files) {
  for (const [inner, content] of Object.entries(files)) onDisk(info, inner, content);
  execFileSync("python3", ["-m", "zipfile", "--create", name, ...Object.keys(files)], { cwd: info.outputPath() });
  return join(info.outputPath(), name);
}

/** Every attempt as `task 2026-03-17T22:00`, in UTC, from the page's own export. */
export async function starts(page) {
  await state(page, "ready");
  await link(page, "Timeline").click();
  await state(page, "ready");
  await button(page, "Export").click();
  const exporting = page.getByRole("dialog", { name: "Export" });
  const control = exporting.getByRole("listitem", { name: /attempt/i }).last().getByRole("button", { name: "CSV" });
  const [file] = await Promise.all([page.waitForEvent("download"), control.click()]);
  await close(exporting);
  const [header, ...rows] = readFileSync(await file.path(), "utf8").trim().split(/\r?\n/).map((row) => row.split(","));
  return rows.map((row) => `${row[0]} ${row[header.indexOf("started")].slice(0, 16)}`).sort();
}

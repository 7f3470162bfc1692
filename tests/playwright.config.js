import { defineConfig } from "@playwright/test";
import { launchOptions } from "./tools/site.js";

export default defineConfig({
  testDir: "browser",
  outputDir: "../target/browser-tests",
  reporter: "list",
  workers: 1,
  // A click can race a redraw on a busy machine. The report lists a test that passes only the second time as flaky.
  retries: 1,
  timeout: 90_000,
  expect: { timeout: 15_000 },
  use: { launchOptions, viewport: { width: 1360, height: 800 } },
});

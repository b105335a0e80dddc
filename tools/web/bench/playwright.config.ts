import { defineConfig } from "@playwright/test";
import tests from "../playwright.config";

export default defineConfig({
  testDir: ".",
  outputDir: "../../../build-page/bench-results",
  reporter: "list",
  workers: 1,
  timeout: 600_000,
  use: { ...tests.use, viewport: { width: 1280, height: 800 } },
});

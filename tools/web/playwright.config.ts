import { defineConfig } from "@playwright/test";

export default defineConfig({
  testDir: "tests",
  outputDir: "../../build-page/test-results",
  reporter: "list",
  fullyParallel: true,
  forbidOnly: true,
  workers: 2,
  // Only guards against a hang: tools/page bench shows the speed.
  timeout: 180_000,
  expect: { timeout: Number(process.env.WAIT ?? 30_000) },
  use: {
    actionTimeout: Number(process.env.WAIT ?? 30_000),
    offline: true,
    contextOptions: { reducedMotion: "reduce" },
    permissions: ["clipboard-read", "clipboard-write"],
    launchOptions: { executablePath: process.env.CHROMIUM, args: ["--disable-gpu"] },
  },
  // Each width has one of the two themes, so that axe sees both.
  projects: [
    {
      name: "phone",
      testIgnore: "**/module.spec.ts",
      use: { viewport: { width: 360, height: 740 }, hasTouch: true, colorScheme: "dark" },
    },
    { name: "desktop", use: { viewport: { width: 1280, height: 800 }, colorScheme: "light" } },
  ],
});

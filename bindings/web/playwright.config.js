import { defineConfig } from "@playwright/test";
import { firefox, launchOptions } from "./tests/support/browser.js";

export default defineConfig({
  testDir: "tests/page",
  outputDir: "generated/test-results",
  reporter: "list",
  workers: 1,
  // These only end a test that hangs.
  timeout: 300_000,
  expect: { timeout: 120_000 },
  projects: [
    { name: "chromium", use: { launchOptions } },
    { name: "firefox", use: firefox, grep: /@main/ },
  ],
  webServer: {
    // In a folder of the host, as the page must work in any.
    command: "vite preview --outDir site --base /fourfold/",
    wait: { stdout: /(?<playwright_test_base_url>http:\S+)/ },
    env: { NO_COLOR: "1" },
  },
});

import { defineConfig } from "@playwright/test";

export default defineConfig({
  testDir: "tests/e2e",
  globalSetup: "./tests/support/global-setup.ts",
  // Whisper takes every core that it finds.
  workers: 1,
  timeout: 240_000,
  expect: { timeout: 30_000 },
  use: { actionTimeout: 60_000 },
  forbidOnly: Boolean(process.env.CI),
  // A test that passes only on its second try is still reported, as flaky.
  retries: process.env.CI ? 1 : 0,
  reporter: "list",
});

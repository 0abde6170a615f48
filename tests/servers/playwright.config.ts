import { defineConfig } from "@playwright/test";
import base from "../../playwright.config";

export default defineConfig({
  ...base,
  testDir: ".",
  globalSetup: "../support/global-setup.ts",
  outputDir: "../../test-results/servers",
  // The first run installs each server and downloads its model.
  timeout: 900_000,
});

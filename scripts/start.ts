import { existsSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { type LaunchOptions, launchExtension } from "./lib/browser";
import { EXTENSION_PATH, ensureBuild } from "./lib/build";
import { type HeadlessDriver, isProfileInUse, openHeadlessPage, PROFILES } from "./lib/headless";
import { startModelMirror } from "./lib/model-mirror";
import { redirectModelRequests } from "./lib/model-requests";

const PROFILE = join(PROFILES, "start");

/** This is the user's browser, so it follows their window and their theme. */
const WINDOWED: LaunchOptions = {
  profile: PROFILE,
  headless: false,
  viewport: null,
  colorScheme: null,
  reducedMotion: null,
};

/**
 * Release 0.1.0 saved its mirror's port in the settings, over any mirror on 127.0.0.1. That is undone once in each
 * profile, so a mirror that the user sets up there afterwards stays.
 */
async function forgetSavedPort(driver: HeadlessDriver): Promise<void> {
  const marker = join(PROFILE, "mirror-port-forgotten");
  if (existsSync(marker)) return;
  const { modelSource, mirrorUrl } = await driver.readSettings();
  if (/^http:\/\/127\.0\.0\.1:\d+$/.test(mirrorUrl)) {
    await driver.updateSettings({ modelSource: modelSource === "mirror" ? "hub" : modelSource, mirrorUrl: "" });
  }
  writeFileSync(marker, "");
}

async function main(): Promise<void> {
  const address = process.env.OPENCUT_URL ?? "https://opencut.app/projects";
  await ensureBuild();
  if (process.platform === "linux" && !process.env.DISPLAY && !process.env.WAYLAND_DISPLAY) {
    throw new Error(
      `The extension is built in ${EXTENSION_PATH}, but there is no display to open a browser on.\n` +
        "Without one, use: npm run -s transcribe -- FILE",
    );
  }
  const extension = await launchExtension({ ...WINDOWED, chromiumSandbox: true }).catch((error) => {
    if (isProfileInUse(error) || !/sandbox/i.test(String(error))) throw error;
    console.error("Chromium's sandbox cannot start here (as root, or without user namespaces), so it is off.");
    return launchExtension(WINDOWED);
  });
  const { context } = extension;
  const closed = new Promise((resolve) => context.on("close", resolve));
  const mirror = await startModelMirror();
  await redirectModelRequests(context, mirror);

  const driver = await openHeadlessPage(extension);
  await forgetSavedPort(driver);
  // Playwright would keep exported files in a temporary folder.
  const devTools = await context.newCDPSession(driver.page);
  await devTools.send("Browser.setDownloadBehavior", { behavior: "default" });
  await driver.page.close();

  const page = context.pages()[0] ?? (await context.newPage());
  await page.goto(address).catch(() => console.error(`${address} did not open. Set OPENCUT_URL to your own OpenCut.`));
  console.error("Open a project, then click Scribe in the toolbar's extensions menu. Close the browser to stop.");
  await closed;
  await mirror.close();
}

await main().catch((error: Error) => {
  console.error(isProfileInUse(error) ? "The browser from an earlier `npm start` is still open." : error.message);
  process.exit(1);
});

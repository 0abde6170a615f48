import { join } from "node:path";
import { type LaunchOptions, launchExtension } from "./lib/browser";
import { EXTENSION_PATH, ensureBuild } from "./lib/build";
import { isProfileInUse, openHeadlessPage, PROFILES } from "./lib/headless";
import { startModelMirror } from "./lib/model-mirror";

/** This is the user's browser, so it follows their window and their theme. */
const WINDOWED: LaunchOptions = {
  profile: join(PROFILES, "start"),
  headless: false,
  viewport: null,
  colorScheme: null,
  reducedMotion: null,
};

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

  const driver = await openHeadlessPage(extension);
  const { modelSource, mirrorUrl } = await driver.readSettings();
  // The mirror's port is new each time. A source that the user has set up themselves stays.
  if (modelSource !== "folder" && (mirrorUrl === "" || new URL(mirrorUrl).hostname === "127.0.0.1")) {
    await driver.updateSettings({ modelSource: "mirror", mirrorUrl: mirror.url });
  }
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

import { execFileSync, spawnSync } from "node:child_process";
import { createRequire } from "node:module";
import { dirname, join } from "node:path";
import { type BrowserContext, chromium } from "playwright";
import { MINIMUM_CHROME_VERSION } from "@/manifest.config";
import { EXTENSION_PATH } from "./build";

const USUAL_PLACES = [
  "chromium",
  "chromium-browser",
  "/snap/bin/chromium",
  "/Applications/Chromium.app/Contents/MacOS/Chromium",
  "/Applications/Google Chrome for Testing.app/Contents/MacOS/Google Chrome for Testing",
];

/** Branded Chrome does not count: it ignores `--load-extension`. */
function canLoadExtension(path: string): boolean {
  const { stdout } = spawnSync(path, ["--version"], { encoding: "utf8", timeout: 30_000 });
  return Number(stdout?.match(/(?:Chromium|for Testing) (\d+)\./)?.[1]) >= MINIMUM_CHROME_VERSION;
}

/** The browser that CHROMIUM_PATH names, else one on this machine, else Playwright's, which is installed if need be. */
export function findChromium(): string {
  const chosen = process.env.CHROMIUM_PATH;
  if (chosen) {
    // On Windows `--version` opens a window and prints nothing.
    if (process.platform === "win32" || canLoadExtension(chosen)) return chosen;
    throw new Error(
      `CHROMIUM_PATH (${chosen}) is not Chromium or Chrome for Testing ${MINIMUM_CHROME_VERSION} or newer.`,
    );
  }

  const folders = process.env.PATH?.split(":") ?? [];
  const places = USUAL_PLACES.flatMap((place) => (place.includes("/") ? place : folders.map((f) => join(f, place))));
  const found = [...places, chromium.executablePath()].find(
    (path) => process.platform !== "win32" && canLoadExtension(path),
  );
  if (found) return found;

  const cli = join(dirname(createRequire(import.meta.url).resolve("playwright/package.json")), "cli.js");
  execFileSync(process.execPath, [cli, "install", "chromium", "--no-shell"], { stdio: ["ignore", 2, 2] });
  return chromium.executablePath();
}

type ContextOptions = NonNullable<Parameters<typeof chromium.launchPersistentContext>[1]>;

export interface LaunchOptions extends ContextOptions {
  /** The folder that keeps models, transcripts and projects between launches. Without it, a temporary one. */
  profile?: string;
  /** The unpacked extension, when it is not this checkout's build. */
  extensionPath?: string;
}

export interface LaunchedExtension {
  context: BrowserContext;
  /** The address of one of the extension's files, such as "options.html". */
  url(path: string): string;
}

/** Starts a browser, headless by default, with the extension loaded. Call `ensureBuild` first. */
export async function launchExtension(options: LaunchOptions = {}): Promise<LaunchedExtension> {
  const { profile = "", extensionPath = EXTENSION_PATH, args = [], ...rest } = options;
  const context = await chromium.launchPersistentContext(profile, {
    executablePath: findChromium(),
    ignoreDefaultArgs: ["--disable-extensions"],
    args: [`--load-extension=${extensionPath}`, ...args],
    ...rest,
  });
  const isOurs = (worker: { url(): string }) => /^chrome-extension:\/\/\w+\/background\.js$/.test(worker.url());
  const worker = context.serviceWorkers().find(isOurs) ?? (await context.waitForEvent("serviceworker", isOurs));
  return { context, url: (path) => new URL(path, worker.url()).href };
}

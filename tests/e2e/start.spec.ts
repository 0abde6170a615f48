import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import {
  cpSync,
  existsSync,
  mkdtempSync,
  readFileSync,
  realpathSync,
  rmSync,
  symlinkSync,
  writeFileSync,
} from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { chromium } from "@playwright/test";
import { hubPath, MODELS } from "@/lib/models/catalogue";
import { findChromium } from "@/scripts/lib/browser";
import { openHeadlessPage } from "@/scripts/lib/headless";
import { cachedHubFile } from "@/scripts/lib/model-mirror";
import { lastCard, send } from "../support/chat";
import { EditorDriver } from "../support/editor-driver";
import { test as base, expect } from "../support/fixtures";
import { speech } from "../support/speech";

const ROOT = join(import.meta.dirname, "../..");
const PROFILE = ".cache/profiles/start";
const SLOW = { timeout: 120_000 };

const test = base.extend<{ clone: string }>({
  /** The checkout as it is straight after `npm ci`: no build, and none of the developer's own profiles. */
  // biome-ignore lint/correctness/noEmptyPattern: Playwright reads a fixture's needs from this pattern.
  async clone({}, use) {
    const clone = realpathSync(mkdtempSync(join(tmpdir(), "scribe-test-")));
    const files = execFileSync("git", ["ls-files", "-zco", "--exclude-standard"], { cwd: ROOT, encoding: "utf8" });
    for (const file of files.split("\0")) {
      if (file && existsSync(join(ROOT, file))) cpSync(join(ROOT, file), join(clone, file));
    }
    symlinkSync(join(ROOT, "node_modules"), join(clone, "node_modules"));
    // The browser that the command starts gets a port, through which the test works it.
    // Real OpenCut draws with WebGL there: in a window, WebGPU in software loses its device.
    const flags = "--remote-debugging-port=0 --use-angle=swiftshader --enable-unsafe-swiftshader";
    writeFileSync(join(clone, "chromium"), `#!/bin/sh\nexec "${findChromium()}" "$@" ${flags}\n`, { mode: 0o755 });
    await use(clone);
    for (const stop of running) await stop();
    rmSync(clone, { recursive: true, force: true });
  },
});

const running = new Set<() => Promise<unknown>>();

async function npmStart(clone: string, editorUrl: string) {
  const env = { ...process.env, OPENCUT_URL: `${editorUrl}/projects`, CHROMIUM_PATH: join(clone, "chromium") };
  const child = spawn("xvfb-run", ["-a", "npm", "start"], { cwd: clone, env, detached: true });
  const exited = once(child, "close");
  running.add(async () => {
    if (child.exitCode === null && child.pid) process.kill(-child.pid);
    await exited;
  });
  let output = "";
  for (const stream of [child.stdout, child.stderr]) stream.on("data", (text) => (output += text));
  await Promise.race([exited, expect.poll(() => output, SLOW).toContain("Open a project")]);
  expect(child.exitCode, output).toBeNull();

  const [port] = readFileSync(join(clone, PROFILE, "DevToolsActivePort"), "utf8").split("\n");
  const browser = await chromium.connectOverCDP(`http://127.0.0.1:${port}`);
  const [context] = browser.contexts();
  const worker = context.serviceWorkers()[0] ?? (await context.waitForEvent("serviceworker"));
  const url = (path: string) => new URL(path, worker.url()).href;
  const pages = context.pages();
  return {
    context,
    url,
    pages,
    driver: await openHeadlessPage({ context, url }),
    /** Closes the browser, as the user does, and expects the command to end well. */
    async quit() {
      void (await browser.newBrowserCDPSession()).send("Browser.close").catch(() => {});
      expect((await exited)[0], output).toBe(0);
    },
  };
}

test.skip(process.platform !== "linux", "It needs a virtual display.");

test("npm start in a fresh clone transcribes in the editor, and saves no port", async ({ clone, editorUrl }) => {
  const tiny = MODELS["whisper-tiny"];
  await cachedHubFile(hubPath(tiny, "model.safetensors"));

  await test.step("a first transcript", async () => {
    const { context, url, pages, driver, quit } = await npmStart(clone, editorUrl);
    expect(pages.map((page) => page.url())).toEqual([`${editorUrl}/projects`]);
    await pages[0].close();
    const editor = await EditorDriver.open(context, editorUrl);
    await editor.importMedia(speech("short").video);
    await editor.page.bringToFront();
    const tab = await driver.page.evaluate(
      "chrome.tabs.query({}).then((tabs) => tabs.find(({ url }) => url?.includes('/editor/')).id)",
    );
    const panel = await context.newPage();
    await panel.goto(url(`sidepanel.html?tab=${tab}`));
    await send(panel, "transcribe my video");
    await lastCard(panel, "Transcribe").getByRole("button", { name: "Download and listen" }).click();
    await lastCard(panel, "Transcribe").getByRole("button", { name: "Use Tiny" }).click({ timeout: 90_000 });
    await expect(lastCard(panel, "Transcribe")).toContainText("Welcome to the kitchen", SLOW);
    expect(await driver.readSettings()).toMatchObject({ modelSource: "hub", mirrorUrl: "" });

    // This leaves the profile as release 0.1.0 did.
    await driver.updateSettings({ modelSource: "mirror", mirrorUrl: "http://127.0.0.1:40123" });
    rmSync(join(clone, PROFILE, "mirror-port-forgotten"));
    await quit();
  });

  const own = { modelSource: "mirror", mirrorUrl: "http://127.0.0.1:8080" } as const;
  await test.step("a port that release 0.1.0 saved is forgotten", async () => {
    const { driver, quit } = await npmStart(clone, editorUrl);
    expect(await driver.readSettings()).toMatchObject({ model: tiny.id, modelSource: "hub", mirrorUrl: "" });
    await driver.updateSettings(own);
    await quit();
  });

  await test.step("the user's own mirror stays", async () => {
    const { driver, quit } = await npmStart(clone, editorUrl);
    expect(await driver.readSettings()).toMatchObject(own);
    await quit();
  });
});

import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import type { Browser, BrowserContext, CDPSession, Page } from "@playwright/test";
import type { browser } from "wxt/browser";
import { type LaunchedExtension, type LaunchOptions, launchExtension } from "@/scripts/lib/browser";
import { EXTENSION_PATH } from "@/scripts/lib/build";
import { type EditorDriver, SOFTWARE_GRAPHICS } from "./editor-driver";

declare const chrome: typeof browser;

/** A browser with the built extension, on a profile of its own that lasts until `close`. */
export class Extension {
  private constructor(
    private launched: LaunchedExtension,
    private readonly options: LaunchOptions & { profile: string },
  ) {}

  static async launch(overrides: LaunchOptions = {}): Promise<Extension> {
    const options = {
      profile: mkdtempSync(join(tmpdir(), "scribe-test-")),
      viewport: { width: 1024, height: 640 },
      args: ["--enable-unsafe-extension-debugging", ...(process.env.OPENCUT_URL ? SOFTWARE_GRAPHICS : [])],
      ...overrides,
    };
    return new Extension(await launchExtension(options), options);
  }

  get context(): BrowserContext {
    return this.launched.context;
  }

  get id(): string {
    return new URL(this.launched.url("")).host;
  }

  /** Opens one of the extension's pages, such as "options.html", as a tab. */
  async open(path: string): Promise<Page> {
    const page = await this.context.newPage();
    await page.goto(this.launched.url(path));
    return page;
  }

  /** Chrome's id for a tab. */
  async tabIdOf(page: Page): Promise<number | undefined> {
    const inside = await this.open("manifest.json");
    await page.bringToFront();
    const [tab] = await inside.evaluate(() => chrome.tabs.query({ active: true, lastFocusedWindow: true }));
    await inside.close();
    return tab?.id;
  }

  /** Opens the side panel's page as a tab of a panel's width, bound to the editor's tab. */
  async openPanel(editor: Pick<EditorDriver, "page">): Promise<Page> {
    const panel = await this.open(`sidepanel.html?tab=${await this.tabIdOf(editor.page)}`);
    await panel.setViewportSize({ width: 400, height: 800 });
    return panel;
  }

  /** Loads the build over itself, as an update does. Ordinary tabs stay open, and the extension's own pages close. */
  async update(): Promise<void> {
    await (await this.devTools()).send("Extensions.loadUnpacked", { path: EXTENSION_PATH });
  }

  /** Clicks the extension's icon in the toolbar, with that tab in front. */
  async clickToolbarIcon(page: Page): Promise<void> {
    const devTools = await this.devTools();
    const { targetInfos } = await devTools.send("Target.getTargets", { filter: [{ type: "tab" }] });
    const targetId = targetInfos.find(({ url }) => url === page.url())?.targetId ?? "";
    await page.bringToFront();
    await devTools.send("Extensions.triggerAction", { id: this.id, targetId });
  }

  /** Answers Chrome's permission prompt for a site ahead of time, since no test can reach that prompt. */
  async acceptPromptFor(origin: string): Promise<void> {
    const page = await this.context.newPage();
    await page.goto("chrome://extensions");
    await page.evaluate(`chrome.developerPrivate.addHostPermission("${this.id}", "${origin}/*")`);
    await page.close();
  }

  /** Closes the browser and starts it again on the same profile. Every page is gone. */
  async restart(): Promise<void> {
    await this.context.close();
    this.launched = await launchExtension(this.options);
  }

  async close(): Promise<void> {
    await this.context.close();
    rmSync(this.options.profile, { recursive: true, force: true });
  }

  private devTools(): Promise<CDPSession> {
    return (this.context.browser() as Browser).newBrowserCDPSession();
  }
}

import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import type { BrowserContext, Page } from "@playwright/test";
import type { browser } from "wxt/browser";
import { type LaunchedExtension, type LaunchOptions, launchExtension } from "@/scripts/lib/browser";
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
      args: process.env.OPENCUT_URL ? SOFTWARE_GRAPHICS : [],
      ...overrides,
    };
    return new Extension(await launchExtension(options), options);
  }

  get context(): BrowserContext {
    return this.launched.context;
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

  /** Closes the browser and starts it again on the same profile. Every page is gone. */
  async restart(): Promise<void> {
    await this.context.close();
    this.launched = await launchExtension(this.options);
  }

  async close(): Promise<void> {
    await this.context.close();
    rmSync(this.options.profile, { recursive: true, force: true });
  }
}

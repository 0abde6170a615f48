import { join } from "node:path";
import type { BrowserContext, Page } from "playwright";
import type { HeadlessPage, TranscribeArguments } from "@/entrypoints/headless/main";
import type { TaskProgress } from "@/lib/project/tasks";
import type { FileTranscript } from "@/lib/project/transcribe-file";
import type { TranscriptionSettings } from "@/lib/storage/transcription-settings";
import { type LaunchedExtension, type LaunchOptions, launchExtension } from "./browser";
import { ensureBuild } from "./build";
import { startModelMirror } from "./model-mirror";
import { redirectModelRequests } from "./model-requests";

/** Inside the checkout, because an unpacked extension's id, and so its storage, depends on its path. */
export const PROFILES = join(import.meta.dirname, "../../.cache/profiles");
const MAX_AT_ONCE = 16;

export type { FileTranscript };

export interface HeadlessDriver {
  page: Page;
  /** Transcribes a file as the panel does, never from stored words. Rejects with the panel's own message. */
  transcribe(
    path: string,
    args?: TranscribeArguments,
    onProgress?: (progress: TaskProgress) => void,
  ): Promise<FileTranscript>;
  readSettings(): Promise<TranscriptionSettings>;
  updateSettings(patch: Partial<TranscriptionSettings>): Promise<void>;
}

/** Opens the extension's page for scripts in a browser that is already running. One file at a time. */
export async function openHeadlessPage({ context, url }: LaunchedExtension): Promise<HeadlessDriver> {
  const page = await context.newPage();
  let listener: ((progress: TaskProgress) => void) | undefined;
  await page.exposeFunction("onProgress", (progress: TaskProgress) => listener?.(progress));
  await page.goto(url("headless.html"));
  const inPage = await page.evaluateHandle(
    () => window as unknown as HeadlessPage & { onProgress(progress: TaskProgress): void },
  );
  return {
    page,
    async transcribe(path, args = {}, onProgress) {
      listener = onProgress;
      await page.setInputFiles("input", path);
      // Playwright is slow to pass many small objects, so the result crosses as one string.
      const json = await inPage.evaluate(
        async ({ scribe, onProgress }, args) => JSON.stringify(await scribe.transcribe(args, onProgress)),
        args,
      );
      const result: Awaited<ReturnType<HeadlessPage["scribe"]["transcribe"]>> = JSON.parse(json);
      if (result.status === "failed") throw new Error(result.text);
      return result.data;
    },
    readSettings: () => inPage.evaluate(({ scribe }) => scribe.settings.read()),
    updateSettings: (patch) => inPage.evaluate(({ scribe }, patch) => scribe.settings.update(patch), patch),
  };
}

export interface HeadlessSession extends HeadlessDriver {
  context: BrowserContext;
  close(): Promise<void>;
}

export interface HeadlessOptions extends LaunchOptions {
  /** Also keeps the downloaded files, for profiles that are thrown away. */
  keepDownloads?: boolean;
}

/** Builds if need be, and starts the extension with no window, with models from a mirror that Node fills. */
export async function startHeadless({ keepDownloads, ...options }: HeadlessOptions = {}): Promise<HeadlessSession> {
  await ensureBuild();
  // Playwright would only close the browser, and leave the command to fail on each file. The browser ends with its pipe.
  const extension = await launchInFreeProfile({ handleSIGTERM: false, handleSIGHUP: false, ...options });
  const mirror = await startModelMirror({ keep: keepDownloads });
  const close = async () => void (await Promise.all([extension.context.close(), mirror.close()]));
  try {
    await redirectModelRequests(extension.context, mirror);
    const driver = await openHeadlessPage(extension);
    await driver.updateSettings({ modelSource: "hub", mirrorUrl: "" });
    return { ...driver, context: extension.context, close };
  } catch (error) {
    await close();
    throw error;
  }
}

export const isProfileInUse = (error: unknown): boolean =>
  /ProcessSingleton|existing browser session|profile is already in use/i.test(String(error));

/** Chromium locks a profile while it runs, so commands that run at once each take the first that is free. */
async function launchInFreeProfile(options: LaunchOptions): Promise<LaunchedExtension> {
  for (let slot = 1; slot <= MAX_AT_ONCE; slot++) {
    try {
      return await launchExtension({ profile: join(PROFILES, `headless-${slot}`), ...options });
    } catch (error) {
      if (!isProfileInUse(error)) throw error;
    }
  }
  throw new Error(`${MAX_AT_ONCE} transcriptions are running already. Give several files to one command instead.`);
}

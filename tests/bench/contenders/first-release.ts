import { join } from "node:path";
import { type LaunchOptions, launchExtension } from "@/scripts/lib/browser";
import { PROFILES } from "@/scripts/lib/headless";
import { startModelMirror } from "@/scripts/lib/model-mirror";
import type { Contender } from "./contender";

/** Scribe 0.1.0, from the folder of its unpacked build, in a browser of its own. */
export async function startFirstRelease(folder: string, modelId: string, options: LaunchOptions): Promise<Contender> {
  const profile = join(PROFILES, "first-release");
  const { context, url } = await launchExtension({ ...options, extensionPath: folder, profile });
  const mirror = await startModelMirror();
  const page = await context.newPage();
  await page.goto(url("headless.html"));
  await page.evaluate((mirrorUrl) => scribe.settings.update({ modelSource: "mirror", mirrorUrl }), mirror.url);
  return {
    context,
    async transcribe({ path }) {
      await page.setInputFiles("input", path);
      return page.evaluate(async (modelId) => {
        const result = await scribe.transcribe({ modelId }, () => {});
        if (!result.ok) throw new Error(result.error);
        return result.data.fullText;
      }, modelId);
    },
    close: async () => void (await Promise.all([context.close(), mirror.close()])),
  };
}

import { execFile } from "node:child_process";
import { mkdir, readFile, rm, writeFile } from "node:fs/promises";
import { dirname, join } from "node:path";
import { promisify } from "node:util";
import { type Browser, expect, test } from "@playwright/test";
import JSZip from "jszip";
import { launchExtension } from "@/scripts/lib/browser";
import { EXTENSION_PATH } from "@/scripts/lib/build";
import { openHeadlessPage } from "@/scripts/lib/headless";

/** Users' data is kept under this id. */
const RELEASE_ID = "pjbfkcphakoidkachbbcgpncilejhbil";

async function unzip(zip: JSZip, folder: string): Promise<string> {
  for (const file of zip.filter((_, { dir }) => !dir)) {
    await mkdir(dirname(join(folder, file.name)), { recursive: true });
    await writeFile(join(folder, file.name), await file.async("uint8array"));
  }
  return folder;
}

test("the zip keeps its id and data in a new folder, and a checkout's build gets no key", async () => {
  const { stdout } = await promisify(execFile)("npm", ["run", "-s", "zip"]);
  expect(JSON.parse(await readFile(join(EXTENSION_PATH, "manifest.json"), "utf8"))).not.toHaveProperty("key");
  const zip = await JSZip.loadAsync(await readFile(stdout.trim()));
  const older = await unzip(zip, test.info().outputPath("older"));
  const manifest = JSON.parse((await zip.file("manifest.json")?.async("string")) ?? "");
  zip.file("manifest.json", JSON.stringify({ ...manifest, version: "99.0.0" }));
  const newer = await unzip(zip, test.info().outputPath("newer"));

  const options = { profile: test.info().outputPath("profile"), args: ["--enable-unsafe-extension-debugging"] };
  const first = await launchExtension({ ...options, extensionPath: older });
  expect(new URL(first.url("")).host).toBe(RELEASE_ID);
  await (await openHeadlessPage(first)).updateSettings({ terms: ["Saoirse"] });

  // This is what "Load unpacked" does, with the older one still installed.
  const devTools = await (first.context.browser() as Browser).newBrowserCDPSession();
  expect(await devTools.send("Extensions.loadUnpacked", { path: newer })).toEqual({ id: RELEASE_ID });
  const updated = await openHeadlessPage(first);
  expect(await updated.page.evaluate("chrome.runtime.getManifest().version")).toBe("99.0.0");
  expect(await updated.readSettings()).toMatchObject({ terms: ["Saoirse"] });
  await first.context.close();

  await rm(older, { recursive: true });
  const second = await launchExtension({ ...options, extensionPath: newer });
  expect(await (await openHeadlessPage(second)).readSettings()).toMatchObject({ terms: ["Saoirse"] });
  await second.context.close();
});

import { execFile } from "node:child_process";
import { existsSync, readdirSync, statSync, utimesSync } from "node:fs";
import { join } from "node:path";
import { promisify } from "node:util";

const ROOT = join(import.meta.dirname, "../..");
const SOURCES = [
  "components",
  "entrypoints",
  "lib",
  "public",
  "manifest.config.ts",
  "wxt.config.ts",
  "package-lock.json",
];

/** The unpacked production build. */
export const EXTENSION_PATH = join(ROOT, ".output/chrome-mv3");

/** A folder's own time counts too: it is the only trace of a deleted file. */
function lastChange(path: string): number {
  const stats = statSync(path, { throwIfNoEntry: false });
  if (!stats?.isDirectory()) return stats?.mtimeMs ?? 0;
  return Math.max(stats.mtimeMs, ...readdirSync(path).map((name) => lastChange(join(path, name))));
}

/** Builds the extension unless the last build is newer than every source. Writes nothing to stdout. */
export async function ensureBuild(): Promise<void> {
  const manifest = join(EXTENSION_PATH, "manifest.json");
  if (existsSync(manifest) && SOURCES.every((source) => lastChange(join(ROOT, source)) < lastChange(manifest))) return;

  console.error("Building the extension…");
  const started = new Date();
  await promisify(execFile)(process.execPath, [join(ROOT, "node_modules/wxt/bin/wxt.mjs"), "build"], { cwd: ROOT });
  // A source saved while the build ran may have missed it.
  utimesSync(manifest, started, started);
}

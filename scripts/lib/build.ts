import { execFile } from "node:child_process";
import { mkdirSync, readdirSync, rmSync, statSync, utimesSync, writeFileSync } from "node:fs";
import { readFile } from "node:fs/promises";
import { dirname, join } from "node:path";
import { setTimeout } from "node:timers/promises";
import { promisify } from "node:util";

const ROOT = join(import.meta.dirname, "../..");
const LOCK = join(ROOT, ".cache/build.lock");
const SOURCES = [
  "components",
  "entrypoints",
  "lib",
  "public",
  "manifest.config.ts",
  "wxt.config.ts",
  "scripts/lib/kernels.ts",
  "scripts/lib/vite-config.ts",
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

function isRunning(pid: number): boolean {
  try {
    return process.kill(pid, 0);
  } catch {
    return false;
  }
}

/** A build empties the output first, so two commands started together must take turns. */
async function lock(): Promise<void> {
  mkdirSync(dirname(LOCK), { recursive: true });
  for (;;) {
    try {
      return writeFileSync(LOCK, String(process.pid), { flag: "wx" });
    } catch (error) {
      if ((error as NodeJS.ErrnoException).code !== "EEXIST") throw error;
      const holder = Number(await readFile(LOCK, "utf8").catch(() => 0));
      if (holder && !isRunning(holder)) rmSync(LOCK, { force: true });
      await setTimeout(200);
    }
  }
}

/** Builds the extension unless the last build is newer than every source. Writes nothing to stdout. */
export async function ensureBuild(): Promise<void> {
  const manifest = join(EXTENSION_PATH, "manifest.json");
  await lock();
  try {
    if (SOURCES.every((source) => lastChange(join(ROOT, source)) < lastChange(manifest))) return;
    console.error("Building the extension…");
    const started = new Date();
    await promisify(execFile)(process.execPath, [join(ROOT, "node_modules/wxt/bin/wxt.mjs"), "build"], { cwd: ROOT });
    // A source saved while the build ran may have missed it.
    utimesSync(manifest, started, started);
  } finally {
    rmSync(LOCK, { force: true });
  }
}

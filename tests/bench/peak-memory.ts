import { execFile } from "node:child_process";
import { promisify } from "node:util";
import type { BrowserContext } from "playwright";

/** Each sample starts a process, which takes a core from whatever is being timed. */
const SAMPLE_MS = 1000;

/** Times some work, and samples the resident memory of all the browser's processes, and of the largest, while it runs. */
export async function measure<Result>(
  context: BrowserContext,
  work: () => Promise<Result>,
): Promise<{ result: Result; seconds: number; peakMegabytes: number; largestMegabytes: number }> {
  const session = await context.browser()?.newBrowserCDPSession();
  let peakMegabytes = 0;
  let largestMegabytes = 0;
  async function sample(): Promise<void> {
    const pids = (await session?.send("SystemInfo.getProcessInfo"))?.processInfo.map(({ id }) => id);
    const { stdout } = await promisify(execFile)("ps", ["-o", "rss=", "-p", String(pids)]);
    const sizes = stdout.split("\n").map((kilobytes) => Math.round(Number(kilobytes) / 1024));
    peakMegabytes = Math.max(
      peakMegabytes,
      sizes.reduce((sum, size) => sum + size),
    );
    largestMegabytes = Math.max(largestMegabytes, ...sizes);
  }

  await sample();
  // A process may end between the two questions.
  const sampler = setInterval(() => sample().catch(() => {}), SAMPLE_MS);
  const started = performance.now();
  try {
    const result = await work();
    const seconds = (performance.now() - started) / 1000;
    await sample();
    return { result, seconds, peakMegabytes, largestMegabytes };
  } finally {
    clearInterval(sampler);
  }
}

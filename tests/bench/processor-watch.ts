import { setTimeout } from "node:timers/promises";
import type { BrowserContext } from "playwright";

const SAMPLE_MS = 40;
const WATCH_MS = 3000;

/**
 * Starts sampling the processor time of the browser's busiest process. The function that it gives takes a moment, and
 * tells how many milliseconds after it that process last used over half a core for two samples running.
 */
export async function watchProcessor(context: BrowserContext): Promise<(moment: number) => Promise<number>> {
  const session = await context.browser().newBrowserCDPSession();
  const processes = async () => (await session.send("SystemInfo.getProcessInfo")).processInfo;
  const renderers = (await processes()).filter(({ type }) => type === "renderer");
  const busiest = renderers.reduce((a, b) => (b.cpuTime > a.cpuTime ? b : a)).id;
  const samples: { time: number; used: number }[] = [];
  let until = Number.POSITIVE_INFINITY;
  const sampling = (async () => {
    while (Date.now() < until) {
      samples.push({ used: 1000 * (await processes()).find(({ id }) => id === busiest).cpuTime, time: Date.now() });
      await setTimeout(SAMPLE_MS);
    }
  })();
  return async (moment) => {
    until = moment + WATCH_MS;
    await sampling;
    const last = samples.findLast(({ time, used }, at) => {
      const before = samples[at - 2];
      return before && used - before.used > (time - before.time) / 2;
    });
    return last.time - moment;
  };
}

import type { Page } from "playwright";

interface TraceEvent {
  name: string;
  pid: number;
  tid: number;
  /** In microseconds: by the clock, and of the thread's own time. */
  dur?: number;
  tdur?: number;
  args?: { data?: { url?: string } };
}

/**
 * Runs some work and lists the page's tasks in which one of our content scripts was called, longest first.
 * Their lengths are the thread's own time, which other work on the machine does not stretch.
 */
export async function traceTasks(page: Page, work: () => Promise<unknown>) {
  const browser = page.context().browser();
  await browser?.startTracing(page, { categories: ["devtools.timeline", "disabled-by-default-devtools.timeline"] });
  const started = performance.now();
  await work();
  const seconds = Math.round(performance.now() - started) / 1000;
  const events: (TraceEvent & { ts: number })[] = JSON.parse(String(await browser?.stopTracing())).traceEvents;

  const calls = events.filter(({ args }) => args?.data?.url?.includes("/content-scripts/"));
  const tasks = events.filter(
    ({ name, pid, tid }) => name === "RunTask" && pid === calls[0]?.pid && tid === calls[0].tid,
  );
  const ours = tasks.filter(({ ts, dur = 0 }) => calls.some((call) => call.ts >= ts && call.ts <= ts + dur));
  if (ours.length === 0) throw new Error("The trace shows none of the extension's scripts.");
  return { seconds, milliseconds: ours.map(({ tdur = 0 }) => Math.round(tdur / 1000)).sort((a, b) => b - a) };
}

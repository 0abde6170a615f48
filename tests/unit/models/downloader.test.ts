import { afterEach, beforeEach, expect, test, vi } from "vitest";
import { Downloader } from "@/lib/models/downloader";

const FILE = Uint8Array.from({ length: 1000 }, (_, index) => index % 251);

type Answer = (start: number, signal: AbortSignal) => Response | Promise<Response>;

const untilAborted = (signal: AbortSignal) =>
  new Promise<never>((_, reject) => signal.addEventListener("abort", () => reject(signal.reason)));

/** Sends up to `most` bytes, and then breaks off, falls silent, or ends as if that were all. */
const send =
  (most = FILE.length, { ranges = true, ending = "break" } = {}): Answer =>
  (start, signal) => {
    let position = ranges ? start : 0;
    const end = Math.min(FILE.length, position + most);
    const pull = async (controller: ReadableStreamDefaultController) => {
      const chunk = FILE.subarray(position, Math.min(end, position + 7));
      position += chunk.length;
      if (chunk.length > 0) controller.enqueue(chunk);
      else if (end === FILE.length || ending === "close") controller.close();
      else if (ending === "stall") await untilAborted(signal);
      else controller.error(new TypeError("network error"));
    };
    return new Response(new ReadableStream({ pull }, { highWaterMark: 0 }), { status: position > 0 ? 206 : 200 });
  };
const refuse =
  (status: number, headers: Record<string, string> = {}): Answer =>
  () =>
    new Response(null, { status, headers });
const offline: Answer = () => Promise.reject(new TypeError("Failed to fetch"));

/** Downloads the file from a server that gives these answers in turn, and then the last one again and again. */
async function download(answers: Answer[], signal?: AbortSignal) {
  const seconds = () => (Date.now() - began) / 1000;
  const began = Date.now();
  const requests: { start: number; at: number; headers: string[] }[] = [];
  const waits: string[] = [];
  vi.stubGlobal("fetch", async (_: URL, { headers, signal }) => {
    const start = Number(/^bytes=(\d+)-$/.exec(headers.Range)?.[1] ?? 0);
    requests.push({ start, at: seconds(), headers: Object.keys(headers) });
    return (answers[requests.length - 1] ?? answers.at(-1))(start, signal);
  });
  const bytes: number[] = [];
  const downloader = new Downloader({ signal, onWait: (waiting) => waits.push(waiting) });
  const reading = (async () => {
    for await (const chunk of downloader.read(new URL("https://hub.example/a/model.bin"), 0, FILE.length)) {
      bytes.push(...chunk);
    }
  })().catch((error) => error);
  await vi.runAllTimersAsync();
  return { error: await reading, bytes: Uint8Array.from(bytes), requests, waits, seconds: seconds() };
}

beforeEach(() => void vi.useFakeTimers({ now: new Date("2030-01-01T00:00:00Z") }));
afterEach(() => void vi.useRealTimers());

test.each(["break", "close", "stall"])("it goes on at the byte after each %s, however many", async (ending) => {
  const { bytes, requests, seconds } = await download([send(20, { ending })]);
  expect(bytes).toEqual(FILE);
  expect(requests.map(({ start }) => start)).toEqual(Array.from({ length: 50 }, (_, index) => index * 20));
  expect(new Set(requests.flatMap(({ headers }) => headers))).toEqual(new Set(["Range"]));
  expect(seconds).toBe(ending === "stall" ? 49 * 30 : 0);
});

test("a server that ignores ranges gives the same bytes", async () => {
  const { bytes } = await download([300, 100, 650, 1000].map((most) => send(most, { ranges: false })));
  expect(bytes).toEqual(FILE);
});

test.each([
  [429, { "Retry-After": "90" }, 90],
  [503, { "Retry-After": "Tue, 01 Jan 2030 00:02:00 GMT" }, 120],
  [429, { "Retry-After": "Tue, 01 Jan 2030 05:00:40 GMT", Date: "Tue, 01 Jan 2030 05:00:00 GMT" }, 40],
  [429, { "Retry-After": "0" }, 1],
  [429, { RateLimit: '"resolvers";r=0;t=255' }, 255],
  [429, { RateLimit: '"day";r=70;t=80000, "resolvers";r=0;t=12' }, 12],
  [429, { "Retry-After": "soon" }, 5],
  [500, { RateLimit: '"resolvers";r=2999;t=255' }, 1],
])("after %i with %j it waits %i s, and counts them down", async (status, headers, wait) => {
  const { bytes, requests, waits } = await download([refuse(status, headers), send()]);
  expect(bytes).toEqual(FILE);
  expect(requests.map(({ at }) => at)).toEqual([0, wait]);
  expect(waits).toHaveLength(wait);
  expect(waits[0]).toMatch(new RegExp(`^hub.example .* Trying again in ${wait} s.$`));
  expect(waits.at(-1)).toContain("in 1 s");
});

test("with the wait hidden from the page, it outlasts the hub's five minutes", async () => {
  const opens = Date.now() + 300_000;
  const { bytes, requests } = await download([(...request) => (Date.now() < opens ? refuse(429) : send())(...request)]);
  expect(bytes).toEqual(FILE);
  expect(requests.length).toBeLessThan(10);
});

test("it sits out a minute without a network", async () => {
  const back = Date.now() + 60_000;
  const { bytes } = await download([send(500), (...request) => (Date.now() < back ? offline : send())(...request)]);
  expect(bytes).toEqual(FILE);
});

const webPage: Answer = () => new Response("<h1>Sign in</h1>", { headers: { "Content-Type": "text/html" } });

test.each([
  ["Could not reach hub.example", [offline], "download-failed", 7],
  ["Could not reach hub.example", [send(500), offline], "download-failed", 120],
  ["hub.example sent nothing for 30 s", [(_, signal) => untilAborted(signal)], "download-failed", 127],
  ["broke off, and that server cannot resume", [send(500, { ranges: false })], "download-failed", 120],
  ["hub.example answered 503", [refuse(503)], "download-failed", 7],
  ["limits downloads for now. Try again later", [refuse(429)], "download-limited", 315],
  ["limits downloads for now. Try again in 60 min", [refuse(429, { "Retry-After": "3600" })], "download-limited", 0],
  ["Try again in 5 min", [refuse(429, { "Retry-After": "300" })], "download-limited", 900],
  ["answered 404 for model.bin", [refuse(404)], "download-refused", 0],
  ["(It is gated.)", [refuse(401, { "X-Error-Message": "It is gated." })], "download-refused", 0],
  ["sent a web page in place of model.bin", [webPage], "download-refused", 0],
  ["model.bin on hub.example is cut short", [send(500, { ending: "close" }), refuse(416)], "model-damaged", 0],
] as [string, Answer[], string, number][])("it gives up with “%s”", async (cause, answers, code, after) => {
  const { error, seconds } = await download(answers);
  expect(error).toMatchObject({ code, message: expect.stringContaining(cause) });
  expect(seconds).toBe(after);
});

test.each([
  ["a wait", refuse(429, { "Retry-After": "200" })],
  ["a stall", send(20, { ending: "stall" })],
])("it can be cancelled during %s", async (_, answer) => {
  const cancel = new AbortController();
  setTimeout(() => cancel.abort(), 4500);
  const { error, requests, seconds } = await download([answer], cancel.signal);
  expect(error).toBe(cancel.signal.reason);
  expect(requests).toHaveLength(1);
  expect(seconds).toBeLessThanOrEqual(5);
});

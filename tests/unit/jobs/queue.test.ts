import "fake-indexeddb/auto";
import { beforeEach, expect, test } from "vitest";
import { MediaError } from "@/lib/audio/media-error";
import type { JobOrder } from "@/lib/messaging/job-protocol";
import { toFailed } from "@/lib/results/failure";
import { runIdOf } from "@/lib/storage/run";
import { openRun } from "@/lib/storage/runs";
import { deleteAllProjectData } from "@/lib/storage/stored-data";
import { readTranscripts } from "@/lib/storage/transcripts";
import { joinWords } from "@/lib/transcript/word";
import { Engine } from "@/tests/support/project/engine";
import { speak } from "@/tests/support/timeline";

const sourceOf = (assetId: string) => ({ origin: "https://opencut.app", projectId: "project", assetId });
const stored = async (assetId: string) => (await readTranscripts(sourceOf(assetId))).spoken;
const textOf = async (assetId: string) => joinWords((await stored(assetId))?.words ?? []);

/** A minute of sound in three windows, cut between its long words, under a picture that may be longer. */
function setUp({ duration = 60 } = {}) {
  const words = speak("one two three").map((word, at) => ({ ...word, start: [0, 13, 38][at], end: [12, 37, 60][at] }));
  const recording = { words, duration, soundEnd: 60 };
  const engine = new Engine({ a: recording, b: recording });
  async function start(assetId: string, order: Partial<JobOrder> = {}) {
    const [source, recipe] = [sourceOf(assetId), { model: "whisper-tiny", terms: [], translate: false }];
    const { id } = await openRun({ id: runIdOf(source, recipe), source, recipe, askedAt: 0 });
    const file = new File([], assetId);
    const cancel = new AbortController();
    const job = { id, runId: id, recipe, file, first: [], agreed: [], declined: [], ...order };
    const end = engine.runJob(job, cancel.signal, () => {}).then(() => "done", toFailed);
    return { end, cancel: () => cancel.abort() };
  }
  const run = async (...args: Parameters<typeof start>) => (await start(...args)).end;
  const heard = () => engine.heard.map(({ assetId, start }) => `${assetId}@${Math.floor(start)}`);
  /** Runs before the second window. */
  const midway = (event: () => unknown) => {
    engine.beforeWindow = async ({ start }) => void (Math.floor(start) === 12 && (await event()));
  };
  return { engine, start, run, heard, midway };
}

beforeEach(deleteAllProjectData);

test("jobs run in order, and the same request is done once", async () => {
  const { start, heard } = setUp();
  const jobs = [await start("a"), await start("b"), await start("a")];
  expect(await Promise.all(jobs.map(({ end }) => end))).toEqual(Array(3).fill("done"));
  expect(heard()).toEqual(["a@0", "a@12", "a@37", "b@0", "b@12", "b@37"]);
});

test("every job's first ranges come before the rest of any", async () => {
  const { start, heard } = setUp();
  const first = [{ start: 40, end: 60 }];
  const jobs = await Promise.all([start("a", { first }), start("b", { first })]);
  await Promise.all(jobs.map(({ end }) => end));
  expect(heard()).toEqual(["a@37", "b@37", "a@0", "a@12", "b@0", "b@12"]);
  expect(await textOf("a")).toBe("one two three");
});

test("a cancelled job keeps its windows, and asking again does the rest", async () => {
  const { start, run, heard, midway } = setUp();
  const job = await start("a");
  midway(job.cancel);
  expect(await job.end).toMatchObject({ code: "cancelled" });
  expect(await stored("a")).toMatchObject({ complete: false, words: [{ text: "one" }] });

  midway(() => {});
  expect(await run("a")).toBe("done");
  expect(heard()).toEqual(["a@0", "a@12", "a@37"]);
});

test("an engine that fails now and then is replaced, and one that always fails ends the job", async () => {
  const { engine, run } = setUp();
  let calls = 0;
  engine.beforeWindow = async () => void (++calls % 2 === 1 && (await Promise.reject(new Error("Out of memory."))));
  expect(await run("a")).toBe("done");
  expect(await textOf("a")).toBe("one two three");
  expect(engine.releases).toBe(3);

  engine.beforeWindow = () => Promise.reject(new Error("Out of memory."));
  expect(await run("b")).toMatchObject({
    code: "engine-failed",
    text: expect.stringMatching(/Out of memory.*smaller model/),
  });
});

test.each([
  [new MediaError("The file was deleted."), "bad-media", "The file was deleted."],
  [new DOMException("", "QuotaExceededError"), "storage-full", "The disk is full"],
])("%s ends the job at once, and keeps its windows", async (error, code, message) => {
  const { engine, run, midway } = setUp();
  midway(() => Promise.reject(error));
  expect(await run("a")).toMatchObject({ code, text: expect.stringContaining(message) });
  expect(engine.releases).toBe(0);
  expect(await textOf("a")).toBe("one");
});

test("deleting the data during a job leaves no transcript with a hole in it", async () => {
  const { run, midway } = setUp();
  midway(deleteAllProjectData);
  expect(await run("a")).toMatchObject({ code: "deleted" });
  expect(await stored("a")).toBeUndefined();
});

test("nothing is downloaded until that is allowed", async () => {
  const { engine, run } = setUp();
  engine.storedModels.clear();
  expect(await run("a")).toMatchObject({ code: "model-needed" });
  expect(await run("a", { agreed: ["whisper-tiny"] })).toBe("done");
});

test.each([0, 40, 65])(
  "picture that outlasts the sound counts as silent, also when wanted first from %i s",
  async (start) => {
    await setUp({ duration: 75 }).run("a", { first: [{ start, end: 80 }] });
    const transcript = await stored("a");
    expect(transcript).toMatchObject({ complete: true, duration: 75, covered: [{ start: 0, end: 75 }] });
    expect([...(transcript?.envelope.subarray(5999, 6001) ?? [])].map(Math.sign)).toEqual([1, 0]);
  },
);

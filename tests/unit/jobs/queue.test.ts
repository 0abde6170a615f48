import "fake-indexeddb/auto";
import { beforeEach, expect, test, vi } from "vitest";
import type { AudioSource } from "@/lib/audio/audio-source";
import { MediaError } from "@/lib/audio/media-error";
import { SAMPLE_RATE } from "@/lib/audio/speech-window";
import { prepareOrder } from "@/lib/jobs/order";
import { JobQueue } from "@/lib/jobs/queue";
import { ModelNeededError, type TranscribeRequest } from "@/lib/jobs/transcriber";
import type { JobEnd } from "@/lib/messaging/job-protocol";
import { deleteAllProjectData } from "@/lib/storage/stored-data";
import { readTranscript, startRun } from "@/lib/storage/transcripts";
import type { TimeRange } from "@/lib/transcript/time-range";
import { joinWords } from "@/lib/transcript/word";

const WINDOW = 20;
const sourceOf = (assetId: string) => ({ origin: "https://opencut.app", projectId: "project", assetId });
const textOf = async (assetId: string) => joinWords((await readTranscript(sourceOf(assetId)))?.words ?? []);

/** A minute of sound under a picture that may be longer. */
function audioOf(duration: number): AudioSource {
  async function* windows(ranges: readonly TimeRange[]) {
    for (const range of ranges) {
      const end = Math.min(range.end, 60);
      for (let start = range.start; start < end; start += WINDOW) {
        const length = Math.min(WINDOW, end - start);
        yield {
          start,
          samples: new Float32Array(length * SAMPLE_RATE),
          envelope: new Uint8Array(length * 100).fill(9),
        };
      }
    }
  }
  const read = (ranges: readonly TimeRange[]) => ({ windows: windows(ranges), report: { damage: [] } });
  return { duration, durationIsStated: true, trackNumber: 1, trackCount: 1, read };
}

/** A queue whose recogniser writes one word a window, such as "tiny@20". */
function setUp({ duration = 60, stored = true } = {}) {
  const heard: string[] = [];
  const ends = new Map<string, ((end: JobEnd) => void)[]>();
  const rig = {
    heard,
    release: vi.fn(),
    beforeWindow: async (_start: number): Promise<void> => {},
    async start(assetId: string, request: Partial<TranscribeRequest> = {}) {
      const order = await prepareOrder({
        source: sourceOf(assetId),
        file: new File([], assetId),
        assetName: assetId,
        projectName: "Project",
        model: "whisper-tiny",
        ...request,
      });
      const end = new Promise<JobEnd>((resolve) => ends.set(order.id, [...(ends.get(order.id) ?? []), resolve]));
      queue.start(order);
      return { order, end, cancel: () => queue.cancel(order.id) };
    },
    run: async (assetId: string, request?: Partial<TranscribeRequest>): Promise<JobEnd> =>
      (await rig.start(assetId, request)).end,
  };
  const queue = new JobQueue(
    {
      openAudio: async () => audioOf(duration),
      recognizers: {
        release: rig.release,
        async prepare({ allowDownload }) {
          if (!stored && !allowDownload) throw new ModelNeededError("whisper-tiny");
        },
        load: async ({ assetName, recipe }) => ({
          async *recognize(windows, _options, signal) {
            for await (const { start, samples } of windows) {
              await rig.beforeWindow(start);
              signal.throwIfAborted();
              heard.push(`${assetName}@${start}`);
              const end = start + samples.length / SAMPLE_RATE;
              const text = `${recipe.model.replace("whisper-", "")}@${start}`;
              yield {
                start,
                end,
                words: [{ text, start, end, spaceBefore: true, confidence: 1, language: "en", measured: true }],
              };
            }
          },
        }),
      },
    },
    {
      onBusy() {},
      onUpdate(id, state) {
        if (!("fraction" in state)) for (const resolve of ends.get(id)?.splice(0) ?? []) resolve(state);
      },
    },
  );
  return rig;
}

beforeEach(deleteAllProjectData);

test("jobs run in order, and the same request is done once", async () => {
  const { start, heard } = setUp();
  const jobs = [await start("a"), await start("b"), await start("a")];
  expect(await Promise.all(jobs.map(({ end }) => end))).toEqual(Array(3).fill({ stage: "done" }));
  expect(heard).toEqual(["a@0", "a@20", "a@40", "b@0", "b@20", "b@40"]);
});

test("every job's first ranges come before the rest of any", async () => {
  const rig = setUp();
  const first = [{ start: 40, end: 60 }];
  const jobs = await Promise.all([rig.start("a", { first }), rig.start("b", { first })]);
  await Promise.all(jobs.map(({ end }) => end));
  expect(rig.heard).toEqual(["a@40", "b@40", "a@0", "a@20", "b@0", "b@20"]);
  expect(await textOf("a")).toBe("tiny@0 tiny@20 tiny@40");
});

test("a cancelled job keeps its windows, and asking again does the rest", async () => {
  const rig = setUp();
  const job = await rig.start("a");
  rig.beforeWindow = async (start) => void (start === 20 && job.cancel());
  expect(await job.end).toEqual({ stage: "cancelled" });
  expect(await readTranscript(sourceOf("a"))).toMatchObject({ complete: false, covered: [{ start: 0, end: 20 }] });

  rig.beforeWindow = async () => {};
  expect(await rig.run("a")).toEqual({ stage: "done" });
  expect(rig.heard).toEqual(["a@0", "a@20", "a@40"]);
});

test("an engine that fails now and then is replaced, and one that always fails ends the job", async () => {
  const rig = setUp();
  let calls = 0;
  rig.beforeWindow = async () => void (++calls % 2 === 1 && (await Promise.reject(new Error("Out of memory."))));
  expect(await rig.run("a")).toEqual({ stage: "done" });
  expect(await textOf("a")).toBe("tiny@0 tiny@20 tiny@40");
  expect(rig.release).toHaveBeenCalledTimes(3);

  rig.beforeWindow = () => Promise.reject(new Error("Out of memory."));
  expect(await rig.run("b")).toEqual({ stage: "failed", error: expect.stringMatching(/Out of memory.*smaller model/) });
});

test.each([
  [new MediaError("The file was deleted."), "The file was deleted."],
  [new DOMException("", "QuotaExceededError"), "The disk is full"],
])("%s ends the job at once, and keeps its windows", async (error, message) => {
  const rig = setUp();
  rig.beforeWindow = async (start) => void (start === 20 && (await Promise.reject(error)));
  expect(await rig.run("a")).toEqual({ stage: "failed", error: expect.stringContaining(message) });
  expect(rig.release).not.toHaveBeenCalled();
  expect(await textOf("a")).toBe("tiny@0");
});

test("deleting the data during a job leaves no transcript with a hole in it", async () => {
  const rig = setUp();
  rig.beforeWindow = async (start) => void (start === 20 && (await deleteAllProjectData()));
  expect(await rig.run("a")).toMatchObject({ stage: "failed", error: expect.stringContaining("deleted") });
  expect(await readTranscript(sourceOf("a"))).toBeUndefined();
});

test("nothing is downloaded until that is allowed", async () => {
  const { run } = setUp({ stored: false });
  expect(await run("a")).toEqual({ stage: "needs-model" });
  expect(await run("a", { allowDownload: true })).toEqual({ stage: "done" });
});

test("a passage replaces the words of its range until another whole run is chosen", async () => {
  const rig = setUp();
  const whole = await rig.start("a");
  await whole.end;
  await rig.run("a", { model: "whisper-base", only: [{ start: 20, end: 40 }] });
  expect(await textOf("a")).toBe("tiny@0 base@20 tiny@40");

  const chooseAgain = () => startRun({ ...whole.order, duration: 60 });
  await chooseAgain();
  expect(await textOf("a")).toBe("tiny@0 base@20 tiny@40");
  await rig.run("a", { model: "whisper-small" });
  expect(await textOf("a")).toBe("small@0 small@20 small@40");
  await chooseAgain();
  expect(await textOf("a")).toBe("tiny@0 tiny@20 tiny@40");
});

test.each([0, 40, 65])(
  "picture that outlasts the sound counts as silent, also when wanted first from %i s",
  async (start) => {
    await setUp({ duration: 75 }).run("a", { first: [{ start, end: 80 }] });
    const transcript = await readTranscript(sourceOf("a"));
    expect(transcript).toMatchObject({ complete: true, duration: 75, covered: [{ start: 0, end: 75 }] });
    expect([...(transcript?.envelope.subarray(5999, 6001) ?? [])]).toEqual([9, 0]);
  },
);

test("what a model cannot do is refused before any work", async () => {
  const { run } = setUp();
  await expect(run("a", { model: "whisper-large-v3-turbo", translate: true })).rejects.toThrow(/cannot translate/);
  await expect(run("a", { language: "yue" })).rejects.toThrow(/does not know Cantonese/);
});

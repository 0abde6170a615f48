import { SAMPLE_RATE } from "@/lib/audio/speech-window";
import type { SpeakersOrder } from "@/lib/messaging/job-protocol";
import { findVoices } from "@/lib/speech/speakers/find-voices";
import type { Listeners } from "@/lib/speech/speakers/listeners";
import { sourceOf } from "@/lib/storage/project-key";
import { readPhrases, writePhrases, writeVoices } from "@/lib/storage/voices";
import { mergeRanges, subtractRanges, totalLength } from "@/lib/transcript/ranges";
import type { FoundVoices } from "@/lib/transcript/voices";
import type { Report } from "./recognizers";
import type { JobTools } from "./work";

/** Rounding leaves slivers between ranges that should touch. */
const SLIVER_SECONDS = 0.02;
/** The time left is told once this many seconds of sound are done, since the first ones include loading. */
const SETTLING_SECONDS = 120;

/** Listens to what is not yet stored of each recording, and then tells their voices apart. */
export async function workOnSpeakers(
  { project, recordings, count }: SpeakersOrder,
  { openAudio, listeners }: Pick<JobTools, "openAudio"> & { listeners: Listeners },
  report: Report,
  signal: AbortSignal,
): Promise<void> {
  const parts = await Promise.all(
    recordings.map(async ({ assetId, file, wanted }) => {
      const source = sourceOf(project, assetId);
      const { covered: done } = await readPhrases(source);
      const todo = subtractRanges(wanted, done).filter(({ start, end }) => end - start > SLIVER_SECONDS);
      return { source, file, wanted, done, todo };
    }),
  );
  const total = totalLength(parts.flatMap(({ todo }) => todo));
  const began = performance.now();
  let heard = 0;
  report({ stage: "listening", fraction: 0 });

  for (const { source, file, done, todo } of parts) {
    if (!file || todo.length === 0) continue;
    const reading = new AbortController();
    const stop = AbortSignal.any([signal, reading.signal]);
    const { windows } = (await openAudio(file, stop)).read({ wanted: todo, done, exact: false });
    const shared = windows[Symbol.asyncIterator]();
    const takeWindows = async () => {
      for (let next = await shared.next(); !next.done; next = await shared.next()) {
        const { start, samples } = next.value;
        const end = start + samples.length / SAMPLE_RATE;
        await writePhrases(source, { start, end }, await listeners.listen({ start, samples }, stop));
        heard += end - start;
        const secondsLeft = (Math.max(0, total - heard) * (performance.now() - began)) / 1000 / heard;
        report({ fraction: Math.min(1, heard / total), ...(heard > SETTLING_SECONDS && { secondsLeft }) });
      }
    };
    await Promise.all(Array.from({ length: listeners.size }, takeWindows)).finally(() => reading.abort());
  }

  const stored = await Promise.all(
    parts.map(async ({ source, file, wanted }) => {
      const { covered, excerpts } = await readPhrases(source);
      // A picture can outlast its sound, and that stretch is done too.
      return { covered: mergeRanges([...covered, ...(file ? wanted : [])]), excerpts };
    }),
  );
  signal.throwIfAborted();
  const found = findVoices(stored, count);
  await Promise.all(parts.map(({ source }, index) => writeVoices(source, found[index] as FoundVoices)));
}

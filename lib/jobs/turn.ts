import type { AudioSource } from "@/lib/audio/audio-source";
import { MediaError } from "@/lib/audio/media-error";
import { SAMPLE_RATE } from "@/lib/audio/speech-window";
import type { MeasuredWindow } from "@/lib/audio/window-reader";
import type { JobOrder } from "@/lib/messaging/job-protocol";
import { coveredBy, extendRun, readWindows, startRun } from "@/lib/storage/transcripts";
import type { Envelope } from "@/lib/transcript/envelope";
import { mergeRanges, subtractRanges, totalLength } from "@/lib/transcript/ranges";
import type { TimeRange } from "@/lib/transcript/time-range";
import { joinWords, type Word } from "@/lib/transcript/word";
import { Estimate } from "./estimate";
import { damageNotices, resultNotices } from "./notices";
import type { Recognizers, Report } from "./recognizers";
import { expectedSpeed, rememberSpeed } from "./speed";

const TICK_MS = 250;
const SHOWN_WORDS = 60;
/** A short clip is slower for its length, and would spoil the estimate for a long one. */
const MIN_TIMED_AUDIO = 60;
/** A window costs the same however little it holds, so stretches this close are done as one. */
const FIRST_GAP = 15;
const EVERYTHING = [{ start: 0, end: Number.POSITIVE_INFINITY }];

export interface JobTools {
  /** The source is closed by the signal. */
  openAudio(file: File, signal: AbortSignal): Promise<AudioSource>;
  recognizers: Recognizers;
}

const now = () => performance.now() / 1000;
const upTo = (ranges: readonly TimeRange[], end: number) =>
  subtractRanges(ranges, [{ start: end, end: Number.POSITIVE_INFINITY }]);
/** Rounding leaves slivers between ranges that should touch. */
const missing = (wanted: readonly TimeRange[], covered: readonly TimeRange[]) =>
  subtractRanges(wanted, covered).filter(({ start, end }) => end - start > 0.005);

/**
 * Transcribes what is not yet stored of a job's first ranges, or with none of those left, of the rest. Resolves to
 * whether the job is finished. The caller aborts the signal afterwards.
 */
export async function runTurn(order: JobOrder, tools: JobTools, report: Report, signal: AbortSignal): Promise<boolean> {
  const { id, source, recipe, assetName, projectName } = order;
  const audio = await tools.openAudio(order.file, signal);
  await tools.recognizers.prepare(order, report, signal);
  await startRun({ id, source, recipe, assetName, projectName, duration: audio.duration });

  const wanted = recipe.passages ?? EVERYTHING;
  const todo = missing(wanted, coveredBy(await readWindows(id)));
  const later = missing(upTo(todo, audio.duration), mergeRanges(order.first, FIRST_GAP));
  const first = missing(upTo(todo, audio.duration), later);
  const isLastTurn = first.length === 0 || later.length === 0;
  const ranges = isLastTurn ? todo : first;
  // Our engine levels quiet speech itself, and a server does not.
  const { windows, report: read } = audio.read(ranges, { levelled: recipe.server !== undefined });

  const total = totalLength(upTo(wanted, audio.duration));
  await recognize(order, tools, { windows, total, left: totalLength(upTo(todo, audio.duration)) }, report, signal);
  // Where the sound ended is told once, by the turn that finishes the job.
  if (!isLastTurn) {
    await extendRun(id, { notices: damageNotices({ damage: read.damage }) });
    return false;
  }

  const stored = await readWindows(id);
  const heard = coveredBy(stored).at(-1)?.end ?? 0;
  const damaged = read.damage.length > 0 && totalLength(read.damage) > heard * 0.9;
  const words = stored.flatMap((window) => window.words);
  if (!recipe.passages && (heard === 0 || (damaged && words.length === 0))) {
    throw new MediaError(
      "The file holds no sound that can be read. It is cut off or damaged: copy or export it again.",
    );
  }
  const duration = audio.durationIsStated || recipe.passages ? Math.max(audio.duration, heard) : heard;
  // A picture can outlast its sound. That stretch is done too, and silent.
  const silent = missing(upTo(wanted, duration), coveredBy(stored));
  await extendRun(id, {
    windows: silent.map((range) => ({ ...range, words: [], envelope: new Uint8Array() })),
    notices: [...damageNotices(read), ...resultNotices(audio, recipe, words)],
    finalDuration: duration,
  });
  return true;
}

/** Stores each window as its words arrive. */
async function recognize(
  order: JobOrder,
  { recognizers }: JobTools,
  { windows, total, left }: { windows: AsyncIterable<MeasuredWindow>; total: number; left: number },
  report: Report,
  signal: AbortSignal,
): Promise<void> {
  const speed = await expectedSpeed(order.recipe);
  const done = total - left;
  report({ stage: "loading", fraction: done / total || 0, secondsLeft: left / speed, download: undefined });
  const recognizer = await recognizers.load(order, signal);

  const estimate = new Estimate(total, done, speed, now());
  const envelopes: Envelope[] = [];
  async function* speech() {
    for await (const { start, samples, envelope } of windows) {
      envelopes.push(envelope);
      estimate.take(samples.length / SAMPLE_RATE);
      yield { start, samples };
    }
  }

  let recent: Word[] = [];
  let timed = 0;
  const tick = () =>
    report({ stage: "transcribing", backend: recognizer.backend, text: joinWords(recent), ...estimate.at(now()) });
  const ticker = setInterval(tick, TICK_MS);
  try {
    tick();
    for await (const { start, end, words } of recognizer.recognize(speech(), order.recipe, signal)) {
      await extendRun(order.id, { windows: [{ start, end, words, envelope: envelopes.shift() ?? new Uint8Array() }] });
      estimate.answer(end - start, now());
      timed += end - start;
      recent = [...recent, ...words].slice(-SHOWN_WORDS);
      tick();
    }
  } finally {
    clearInterval(ticker);
  }
  signal.throwIfAborted();
  if (timed >= MIN_TIMED_AUDIO) await rememberSpeed(order.recipe, estimate.speed);
}

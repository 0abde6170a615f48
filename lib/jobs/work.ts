import type { AudioSource } from "@/lib/audio/audio-source";
import { MediaError } from "@/lib/audio/media-error";
import { SAMPLE_RATE, type SpeechWindow } from "@/lib/audio/speech-window";
import type { MeasuredWindow } from "@/lib/audio/window-reader";
import type { JobOrder } from "@/lib/messaging/job-protocol";
import { spokenOf } from "@/lib/speech/languages";
import { scriptConverter } from "@/lib/speech/script";
import { extendRun, readRun, readWindows } from "@/lib/storage/runs";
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
/** About how far the windows at the ends of a wanted range reach past it, for the estimate. */
const OVERHANG = 12;
const SAMPLE_SECONDS = 25;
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
export async function workOn(order: JobOrder, tools: JobTools, report: Report, signal: AbortSignal): Promise<boolean> {
  const { runId, recipe } = order;
  if ((await readRun(runId)).complete) return true;
  const audio = await tools.openAudio(order.file, signal);
  await tools.recognizers.prepare(order, report, signal, () => sample(audio));
  const { covered: done } = await extendRun(runId, { duration: audio.duration });

  const exact = recipe.passages !== undefined;
  const wanted = mergeRanges(recipe.passages ?? order.wanted ?? EVERYTHING);
  const todo = missing(wanted, done);
  const later = missing(upTo(todo, audio.duration), order.first);
  const first = missing(upTo(todo, audio.duration), later);
  const isLast = first.length === 0 || later.length === 0;
  const { windows, report: read } = audio.read({ wanted: isLast ? todo : first, done, exact });

  const reach = exact ? 0 : OVERHANG;
  const widened = wanted.map(({ start, end }) => ({ start: Math.max(0, start - reach), end: end + reach }));
  const expected = upTo(widened, audio.duration);
  const sizes = { total: totalLength(expected), left: totalLength(missing(expected, done)) };
  if (todo.length > 0) await recognize(order, tools, { windows, ...sizes }, report, signal);
  // Where the sound ended is told once, when the job finishes.
  if (!isLast) {
    await extendRun(runId, { notices: damageNotices({ damage: read.damage }) });
    return false;
  }

  const { covered } = await readRun(runId);
  const heard = covered.at(-1)?.end ?? 0;
  const damaged = read.damage.length > 0 && totalLength(read.damage) > heard * 0.9;
  const words = (await readWindows(runId)).flatMap((window) => window.words);
  const isWhole = !exact && !order.wanted;
  if (isWhole && (heard === 0 || (damaged && words.length === 0))) {
    throw new MediaError(
      "The file holds no sound that can be read. It is cut off or damaged: copy or export it again.",
    );
  }
  const duration = audio.durationIsStated || !isWhole ? Math.max(audio.duration, heard) : heard;
  // A picture can outlast its sound. That stretch is done too, and silent.
  const silent = missing(upTo(wanted, duration), covered);
  await extendRun(runId, {
    windows: silent.map((range) => ({ ...range, words: [], envelope: new Uint8Array() })),
    notices: [...damageNotices(read), ...resultNotices(audio, recipe, words)],
    duration,
    finished: true,
  });
  return true;
}

/** A few windows from all over a recording, to tell its language by. */
async function sample({ duration, read }: AudioSource): Promise<SpeechWindow[]> {
  const starts = [0, 1, 2].map((third) => Math.floor(Math.max(0, (duration * (third + 0.5)) / 3 - SAMPLE_SECONDS / 2)));
  const wanted = mergeRanges(starts.map((start) => ({ start, end: start + SAMPLE_SECONDS })));
  const windows: SpeechWindow[] = [];
  for await (const window of read({ wanted, done: [], exact: true }).windows) windows.push(window);
  return windows;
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
    for await (const { envelope, ...window } of windows) {
      envelopes.push(envelope);
      estimate.take(window.samples.length / SAMPLE_RATE);
      yield window;
    }
  }

  let recent: Word[] = [];
  let timed = 0;
  const tick = () =>
    report({ stage: "transcribing", backend: recognizer.backend, text: joinWords(recent), ...estimate.at(now()) });
  const ticker = setInterval(tick, TICK_MS);
  try {
    tick();
    const { language } = order.recipe;
    const inScript = await scriptConverter(order.recipe.translate ? undefined : language);
    const options = { ...order.recipe, language: language && spokenOf(language) };
    for await (const result of recognizer.recognize(speech(), options, signal)) {
      const { start, end } = result;
      const words = inScript(result.words);
      await extendRun(order.runId, {
        windows: [{ ...result, words, envelope: envelopes.shift() ?? new Uint8Array() }],
      });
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

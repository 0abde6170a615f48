import type { View } from "@/lib/inference/cpu/step-operators";
import type { TimeRange } from "@/lib/transcript/time-range";
import { LANGUAGES } from "../languages";
import type { Decoder, Memory } from "./decoder";
import { FRAMES_PER_SECOND, type WhisperModel } from "./model";

/** Above this probability of the no-speech token, nothing is written. */
export const NO_SPEECH = 0.8;
/** A passage's language is also asked for in this many equal parts. */
const SPANS = 6;

/** What the model makes of a stretch of audio before it writes anything. */
export interface LanguageOdds {
  noSpeech: number;
  /** The probability of each of `LANGUAGES`, given that someone speaks. */
  odds: Float32Array;
}

export interface Listened {
  whole: LanguageOdds;
  /** In the passage's own seconds. */
  spans: (LanguageOdds & TimeRange)[];
}

/** After the start token Whisper predicts the language, or that nobody speaks. This asks it of the whole and of each part. */
export async function listen(
  decoder: Decoder,
  { generation }: WhisperModel,
  memory: Memory,
  seconds: number,
): Promise<Listened> {
  const { decoder_start_token_id: start, no_timestamps_token_id: noTimestamps } = generation;
  const languageCount = Math.min(LANGUAGES.length, Object.keys(generation.lang_to_id).length);
  const watched = [noTimestamps - 1, ...Array.from({ length: languageCount }, (_, index) => start + 1 + index)];
  const step = seconds / SPANS;
  const spans = Array.from({ length: SPANS }, (_, at) => ({ start: at * step, end: (at + 1) * step }));
  const views: View[] = [[0, 0, 0], ...spans.map((span) => viewOf(memory, span))];
  const tokens = views.map((hears, at) => ({
    id: start,
    position: 0,
    sees: [at, at + 1, views.length] as const,
    hears,
    asked: true,
  }));

  const predictions = await decoder.withSequence((past) =>
    decoder.ask({ tokens, memory, past, among: "all", watched }),
  );
  const [whole, ...parts] = predictions.map(({ chances }): LanguageOdds => {
    const odds = chances.subarray(1);
    const sum = odds.reduce((total, value) => total + value, 1e-20);
    return { noSpeech: chances[0] as number, odds: odds.map((value) => value / sum) };
  });
  return {
    whole: whole as LanguageOdds,
    spans: spans.map((span, index) => ({ ...span, ...(parts[index] as LanguageOdds) })),
  };
}

/** The frames inside `span`, and the padding. */
function viewOf({ sizes, audible }: Memory, span: TimeRange): View {
  let [from, to, time] = [0, 0, 0];
  for (const size of sizes.slice(0, audible)) {
    if (time < span.end) to++;
    time += size / FRAMES_PER_SECOND;
    if (time <= span.start) from++;
  }
  return [from, to, audible];
}

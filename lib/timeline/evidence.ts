import { ENVELOPE_RATE, toDecibels } from "@/lib/transcript/envelope";
import { totalLength } from "@/lib/transcript/ranges";
import type { RecordingKind } from "@/lib/transcript/recording-kind";
import type { SourceTranscript } from "@/lib/transcript/source-transcript";

/** A song is music in which words were heard. */
export type Sound = RecordingKind | "song";

/** A microphone falls to its noise floor between phrases. A mastered song stays loud and within a few decibels. */
const MASTERED = { quietestDecibels: -35, rangeDecibels: 14 };

/** Even a sparse instrumental stays above the noise floor of a microphone that caught a few bumps. */
const QUIETEST_MUSIC_DECIBELS = -55;

/** Whisper now and then hears a word in an instrumental. */
const STRAY_WORDS_A_MINUTE = 4;

/** Few songs keep up the pace of talk, and fewer still are heard as clearly. */
const TALK = { wordsAMinute: 120, confidence: 0.8 };

/** Below this on average, words may have been made up from a noise. */
const BELIEVABLE_CONFIDENCE = 0.5;

/** The share of the time that lies below the quiet level, and above the loud one. */
const PERCENTILE = 0.1;

interface Evidence {
  isSustained: boolean;
  isMastered: boolean;
  wordsAMinute: number;
  confidence: number;
}

const known = new WeakMap<SourceTranscript, Evidence>();

function measure({ covered, envelope, words }: SourceTranscript): Evidence {
  const sample: number[] = [];
  const step = Math.max(1, Math.floor((totalLength(covered) * ENVELOPE_RATE) / 2000));
  for (const { start, end } of covered) {
    const last = Math.min(envelope.length, end * ENVELOPE_RATE);
    for (let frame = Math.ceil(start * ENVELOPE_RATE); frame < last; frame += step) sample.push(envelope[frame] ?? 0);
  }
  sample.sort((a, b) => a - b);
  const at = (share: number) => toDecibels(sample[Math.floor(sample.length * share)] ?? 0);
  const [quiet, loud] = [at(PERCENTILE), at(1 - PERCENTILE)];
  return {
    isSustained: loud > MASTERED.quietestDecibels && quiet > QUIETEST_MUSIC_DECIBELS,
    isMastered: quiet > MASTERED.quietestDecibels && loud - quiet < MASTERED.rangeDecibels,
    wordsAMinute: words.length / (totalLength(covered) / 60),
    confidence: words.reduce((sum, word) => sum + word.confidence, 0) / words.length,
  };
}

/** Weighs what a recording's transcript shows against what was detected before there was one. */
export function weighEvidence(source: SourceTranscript, detected: RecordingKind | undefined): Sound {
  if (!known.has(source)) known.set(source, measure(source));
  const { isSustained, isMastered, wordsAMinute, confidence } = known.get(source) as Evidence;
  if (source.words.length === 0) {
    if (detected && detected !== "speech") return detected;
    return isSustained ? "music" : "effect";
  }
  if (detected === "music")
    return wordsAMinute >= TALK.wordsAMinute && confidence >= TALK.confidence ? "speech" : "song";
  if (detected === "effect") return confidence >= BELIEVABLE_CONFIDENCE ? "speech" : "effect";
  if (isSustained && wordsAMinute < STRAY_WORDS_A_MINUTE) return "song";
  // Speech over a bed of music is as steady as a song, so steadiness alone does not overrule the detector.
  return isMastered && !detected ? "song" : "speech";
}

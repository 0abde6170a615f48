import { ENVELOPE_RATE } from "@/lib/transcript/envelope";
import { isFiller } from "@/lib/transcript/fillers";
import type { TimeRange } from "@/lib/transcript/time-range";
import type { Word } from "@/lib/transcript/word";
import { type Follow, followEdges, refineEdges, rounded } from "../edges";
import type { Text } from "../finish";
import { gapsBetween, secondsOfVoice } from "../gaps";
import { lengthOf, type Passage, secondsOfSound, trimmed } from "../passage";
import type { RecognizeOptions } from "../recognizer";
import { fillGap } from "../repeats";
import { splitWords } from "../split-words";
import { FRAMES_PER_SECOND } from "./model";
import { writeNumbers } from "./numbers";
import type { Parakeet } from "./parakeet";
import type { Token } from "./write";

/** In seconds: how long after its sound begins a token is written, and by how much that varies. */
const LAG = 0.04;
const VAGUENESS = 0.16;
/** In seconds: a gap between words is heard again when it is this long and has this much voice. */
const SHORTEST_GAP = 1.2;
const LEAST_VOICE = 0.5;
/** Mean log-probabilities of tokens. Text that is added has to be surer than text that is merely kept. */
const CONVINCING = -0.4;
const INVENTED = -0.7;

interface Reading {
  words: Word[];
  /** The mean log-probability of its tokens. */
  score: number;
}

const scoreOf = (tokens: Token[]) =>
  tokens.length > 0 ? tokens.reduce((sum, { score }) => sum + score, 0) / tokens.length : Number.NEGATIVE_INFINITY;

/**
 * A passage's words. `language` only labels them: Parakeet writes whichever it hears. Its own times are too coarse to
 * cut at, so `ear` times the words in its part of the passage.
 */
export async function transcribeWithParakeet(
  parakeet: Parakeet,
  passage: Passage,
  ear: { passage: Passage; follow: Follow },
  language: string,
  options: RecognizeOptions,
): Promise<Text & Reading & { language?: string }> {
  const reading = await read(parakeet, passage, language, options);
  // A word or two of which it is unsure are what it makes of music and noise.
  let words = reading.words.length <= 3 && reading.score < INVENTED ? [] : reading.words;
  const missed: TimeRange[] = [];
  // It now and then passes over a voice that is unlike the others, or several at once.
  for (const gap of gapsBetween(words, passage, SHORTEST_GAP).map(trimmed)) {
    const isInMargin = gap.end < ear.passage.start + LEAST_VOICE || gap.start > ear.passage.end - LEAST_VOICE;
    if (isInMargin || lengthOf(gap) > lengthOf(passage) - 1 || secondsOfVoice(gap) < LEAST_VOICE) continue;
    const found = await read(parakeet, gap, language, options);
    const isSparse = found.words.length < secondsOfSound(gap) / 2;
    if (found.score > (isSparse ? CONVINCING / 2 : CONVINCING)) words = fillGap(words, found.words);
    else if (found.words.length > 1) missed.push({ start: gap.start, end: gap.end });
  }
  words = await followEdges(words, ear.passage, ear.follow);
  return {
    words: language === "en" ? writeNumbers(words) : words,
    missed,
    score: reading.score,
    language: words.length > 0 ? language : undefined,
  };
}

async function read(
  parakeet: Parakeet,
  passage: Passage,
  language: string,
  options: RecognizeOptions,
): Promise<Reading> {
  const frames = await parakeet.encode(passage.samples);
  const written = await parakeet.write(frames, options);
  const step = ENVELOPE_RATE / FRAMES_PER_SECOND;
  const hasSound = (frame: number) =>
    passage.sound.subarray(frame * step, (frame + 1.5) * step).some((sound) => sound > 0.5);
  const tokens = await parakeet.addHesitations(frames, written, language, hasSound);

  const pieces = tokens.map(({ text }, firstToken) => ({ text, firstToken, tokenCount: 1 }));
  const spelled = splitWords(pieces, language).map(({ fromToken, toToken, ...word }) => ({
    ...word,
    own: tokens.slice(Math.floor(fromToken + 1e-6), Math.ceil(toToken - 1e-6)),
  }));
  const timeOf = (frame: number) => passage.start + frame / FRAMES_PER_SECOND - LAG;
  const rough = spelled.map(({ own }) =>
    own.map(({ frame, duration }) => ({ start: timeOf(frame), end: timeOf(frame + Math.max(1, duration)) })),
  );
  const times = refineEdges(rough, passage, VAGUENESS);
  const words = spelled.map(({ own, ...word }, at) => ({
    ...word,
    ...(times[at] as TimeRange),
    confidence: rounded(Math.exp(scoreOf(own))),
    language,
    measured: true,
    ...(isFiller(word.text, language) && { filler: true as const }),
  }));
  return { words, score: scoreOf(written) };
}

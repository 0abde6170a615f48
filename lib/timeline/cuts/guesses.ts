import { formatClock } from "@/lib/transcript/clock";
import { firstIndex } from "@/lib/transcript/ranges";
import type { TimeRange } from "@/lib/transcript/time-range";
import { isMeasured, joinWords } from "@/lib/transcript/word";
import type { TimelineTranscript } from "../projection";
import type { TimelineWord } from "../timeline-word";
import { spanOf, spokenIn, wordsAround } from "./spoken";

/** The most words that advice adds to a selection. More guesses in a row than this are a passage with no word times. */
const MOST_ADDED_WORDS = 24;

/** A long passage is named by this many words at each end. */
const END_WORDS = 30;

const quote = (words: readonly TimelineWord[]) =>
  words.length > 2 * END_WORDS
    ? `${joinWords(words.slice(0, END_WORDS))} […] ${joinWords(words.slice(-END_WORDS))}`
    : joinWords(words);

/** The words whose times are only a guess where a range starts or ends. */
export function guessedEdges(
  transcript: TimelineTranscript,
  range: TimeRange,
): Record<"start" | "end", TimelineWord | undefined> {
  const inside = spokenIn(transcript, range);
  const { before } = wordsAround(transcript, range.start);
  const { after } = wordsAround(transcript, range.end);
  const guessed = (word: TimelineWord | undefined, edge: "start" | "end") =>
    word && !isMeasured(word, edge) ? word : undefined;
  const reaching = (word?: TimelineWord) =>
    word && word.end > range.start && word.start < range.end ? word : undefined;
  return {
    start: guessed(inside[0], "start") ?? guessed(reaching(before), "end"),
    end: guessed(inside.at(-1), "end") ?? guessed(reaching(after), "start"),
  };
}

/** The range with the words beside it that bring both its edges to measured times, unless that takes too many. */
export function widenToMeasured(transcript: TimelineTranscript, range: TimeRange): TimeRange | undefined {
  const { words } = transcript;
  let { start, end } = range;
  for (let added = 0; added <= MOST_ADDED_WORDS; added++) {
    const guessed = guessedEdges(transcript, { start, end });
    if (!guessed.start && !guessed.end) return { start, end };
    if (guessed.start) start = words[firstIndex(words, (word) => word.start >= start) - 1]?.start ?? start;
    else end = words.find((word) => word.end > end)?.end ?? end;
  }
  return undefined;
}

/** Why `fitToWords` refuses a range, and what would work instead. */
export function explainGuess(transcript: TimelineTranscript, range: TimeRange): string {
  const guessed = guessedEdges(transcript, range);
  const word = guessed.start ?? guessed.end;
  const where = formatClock(word?.start ?? range.start);
  const wider = widenToMeasured(transcript, range);
  const words = wider ? spokenIn(transcript, wider) : [];
  const { start, end } = words.length > 0 ? guessedEdges(transcript, spanOf(words)) : guessed;
  return start || end
    ? `The words at ${where} have no measured times, so a cut there could clip them. Transcribe that passage again with a model on this computer, or split the clip in OpenCut.`
    : `“${word?.text}” at ${where} has no measured time on that side, so a cut there could clip it. Select all of “${quote(words)}”, or split the clip in OpenCut.`;
}

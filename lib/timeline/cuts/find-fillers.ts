import { isFiller } from "@/lib/transcript/fillers";
import type { TimeRange } from "@/lib/transcript/time-range";
import type { Word } from "@/lib/transcript/word";
import type { TimelineTranscript } from "../projection";
import { fitToWords } from "./edges";
import { overlapping, spanOf, spokenIn } from "./spoken";
import { type Suggestion, suggest } from "./suggestion";

/** Fillers this close together are one hesitation. */
const SAME_HESITATION_SECONDS = 0.5;

export const isHesitation = (word: Word): boolean => word.filler ?? isFiller(word.text, word.language);

function hesitationsOf(words: readonly Word[]): TimeRange[] {
  const runs: Word[][] = [];
  words.forEach((word, index) => {
    if (!isHesitation(word)) return;
    const run = runs.at(-1);
    const previous = words[index - 1];
    if (run && previous && run.at(-1) === previous && word.start - previous.end < SAME_HESITATION_SECONDS)
      run.push(word);
    else runs.push([word]);
  });
  return runs.map(spanOf);
}

const isSpokenOver = (words: readonly Word[], span: TimeRange) => !overlapping(words, span).every(isHesitation);

/** Every um and uh that can go without taking anyone's words with it. */
export function findFillers(transcript: TimelineTranscript): Suggestion[] {
  const { tracks } = transcript;
  return tracks
    .flatMap((own) =>
      hesitationsOf(own.words).filter(
        (span) => !tracks.some((other) => other !== own && isSpokenOver(other.words, span)),
      ),
    )
    .sort((a, b) => a.start - b.start)
    .flatMap((span) => {
      const cut = fitToWords(transcript, span);
      const removed = cut ? spokenIn(transcript, cut) : [];
      return cut && removed.length > 0 && removed.every(isHesitation) ? [suggest(cut)] : [];
    });
}

import { isFiller } from "@/lib/transcript/fillers";
import type { TimeRange } from "@/lib/transcript/time-range";
import { isMissedSpeech, LONGEST_HESITATION } from "@/lib/transcript/unwritten";
import type { Word } from "@/lib/transcript/word";
import type { TimelineTranscript } from "../projection";
import { fitToWords } from "./edges";
import { overlapping, spanOf, spokenIn } from "./spoken";
import { type Suggestion, suggest } from "./suggestion";
import { findWordless } from "./wordless";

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

/** Every um and uh that can go without taking anyone's words with it, and unticked, each sound that may be one. */
export function findFillers(transcript: TimelineTranscript): Suggestion[] {
  const written = findWritten(transcript);
  const isNew = (hum: TimeRange) => !written.some(({ start, end }) => start < hum.end && end > hum.start);
  return [...written, ...findHums(transcript).filter(isNew)].sort((a, b) => a.start - b.start);
}

/** The short sounds with a voice in them that no word covers. */
function findHums(transcript: TimelineTranscript): Suggestion[] {
  return findWordless(transcript).flatMap((sound) => {
    if (sound.kind !== "sound" || sound.end - sound.start > LONGEST_HESITATION) return [];
    const voices = transcript.sources.get(sound.assetId)?.unwritten ?? [];
    const isVoiced = overlapping(voices, { start: sound.sourceStart, end: sound.sourceEnd }).some(
      (it) => !isMissedSpeech(it),
    );
    const cut = isVoiced ? fitToWords(transcript, sound) : undefined;
    const isFree = cut && cut.end > cut.start && spokenIn(transcript, cut).length === 0;
    return isFree ? [suggest(cut, { doubt: "A voice with no word. Listen to it first." })] : [];
  });
}

function findWritten(transcript: TimelineTranscript): Suggestion[] {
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

import type { Quote, SourceRange } from "@/lib/transcript/excerpt";
import { excerptOf } from "@/lib/transcript/excerpt";
import { findPlaces, type Place } from "@/lib/transcript/places";
import type { SourceTranscripts } from "@/lib/transcript/source-transcript";

const CONTEXT_WORDS = 4;

export interface ProjectPlace extends Place {
  /** Tells it from the phrase's other places for as long as its words stay as they are. */
  key: string;
  quote: Quote & SourceRange;
}

/** Wherever a phrase stands in a project's recordings, on the timeline or not. */
export function findProjectPlaces(sources: SourceTranscripts, phrase: string): ProjectPlace[] {
  return [...sources].flatMap(([assetId, { words }]) => {
    const excerpt = (from: number, to: number) => {
      const slice = words.slice(Math.max(0, from), to);
      return excerptOf(
        slice.map(({ start, end }) => ({ assetId, sourceStart: start, sourceEnd: end })),
        sources,
      );
    };
    return findPlaces(words, phrase).map((place) => {
      const { from, to } = place;
      const [start, end] = [words[from]?.start ?? 0, words[to - 1]?.end ?? 0];
      const quote = {
        assetId,
        start,
        end,
        before: excerpt(from - CONTEXT_WORDS, from),
        text: excerpt(from, to),
        after: excerpt(to, to + CONTEXT_WORDS),
      };
      return { ...place, key: `${assetId} ${start} ${place.start}`, quote };
    });
  });
}

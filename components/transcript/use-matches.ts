import { useMemo } from "react";
import { useTranscriptView } from "@/components/shell/project-context";
import type { Script } from "@/lib/timeline/script";
import type { TimelineWord } from "@/lib/timeline/timeline-word";
import { splitSpeaker } from "@/lib/transcript/names";
import { middleOf } from "@/lib/transcript/ranges";
import { findPhrase } from "@/lib/transcript/search";

export interface Matches {
  list: TimelineWord[][];
  /** The words of them all. */
  words: ReadonlySet<TimelineWord>;
  /** The one that the user has stepped to, and its index. */
  active?: TimelineWord[];
  step: number;
}

/** What the search bar finds. */
export function useMatches(script: Script | null): Matches {
  const { query = "", byMeaning, passages, step = 0 } = useTranscriptView((state) => state.search) ?? {};
  const found = useMemo(() => {
    const words = script?.transcript.words ?? [];
    const { speaker, phrase } = splitSpeaker(script?.transcript.speakers ?? [], query);
    const list = byMeaning
      ? (passages ?? []).map(({ start, end }) =>
          words.filter((word) => middleOf(word) >= start && middleOf(word) <= end),
        )
      : findPhrase(words, phrase, { prefix: true }).filter(
          (match) => !speaker || match.every((word) => word.speaker === speaker),
        );
    return { list, words: new Set(list.flat()) };
  }, [script, query, byMeaning, passages]);
  const within = Math.min(step, found.list.length - 1);
  return { ...found, step: within, active: found.list[within] };
}

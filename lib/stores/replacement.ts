import type { Replacement } from "@/lib/project/actions/corrections";
import { findProjectPlaces, type ProjectPlace } from "@/lib/project/project-places";
import { type ProjectWords, sourcesOf } from "@/lib/project/transcripts";
import { wordsOf } from "@/lib/timeline/script";
import { joinWords } from "@/lib/transcript/word";
import { selectedSpan, type TranscriptViewState } from "./transcript-view";

export interface PendingReplacement {
  request: Replacement & { only: string[] };
  places: ProjectPlace[];
}

const bare = (text: string) => text.replace(/^[\s\p{Ps}\p{Pi}"¿¡]+|[\s\p{Term}\p{Pe}\p{Pf}"…]+$/gu, "");
const POSSESSIVE = /['’]s$/;

type Typed = Pick<TranscriptViewState, "script" | "selection" | "draft" | "search" | "shown" | "ticks">;

/** What Correct all would do while a correction is typed, or else what Replace all would. */
export function replacementOf(view: Typed, words: ProjectWords | null): PendingReplacement | undefined {
  const { script, selection, draft, search, shown, ticks } = view;
  const selected = draft !== null && script && selection ? wordsOf(script, selectedSpan(selection)) : [];
  let [find, replace] =
    selected.length > 0 ? [bare(joinWords(selected)), bare(draft ?? "")] : [search?.query, search?.replacement];
  if (!words || find === undefined || typeof replace !== "string") return undefined;
  // Whoever corrects "Catherine's" everywhere means the name.
  if (selected.length > 0 && POSSESSIVE.test(find) && POSSESSIVE.test(replace)) {
    [find, replace] = [find.replace(POSSESSIVE, ""), replace.replace(POSSESSIVE, "")];
  }
  const places = findProjectPlaces(sourcesOf(words, shown.translation), find);
  const isSelected = ({ quote }: ProjectPlace) =>
    selected.some((word) => word.assetId === quote.assetId && word.sourceStart === quote.start);
  const only = places.flatMap((place) =>
    (ticks.get(place.key) ?? (place.sure || isSelected(place))) ? place.key : [],
  );
  return { request: { find, replace, only, translation: shown.translation }, places };
}

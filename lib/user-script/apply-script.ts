import { applyCorrections } from "@/lib/transcript/corrections";
import { firstIndex, middleOf } from "@/lib/transcript/ranges";
import { matchScript } from "./match-script";
import type { UserScript } from "./parse";
import { findUnsaid, toPassages, type Unsaid } from "./plan-script";
import { type SpokenWord, speakersOf } from "./script-speakers";

/** One recording's words as a script writes them, for a file that is in no project. The script's names come first. */
export function applyScript(
  heard: readonly SpokenWord[],
  script: UserScript,
): { words: SpokenWord[]; unsaid: Unsaid[] } {
  const match = matchScript(heard, script);
  const places = heard.map((_, index) => ({ assetId: "", words: heard, index }));
  const names = speakersOf(heard, match);
  const unnamed = names.some(Boolean) ? "Unknown" : undefined;
  const words = applyCorrections(heard, toPassages(places, match)).map((word) => {
    const index = Math.max(0, firstIndex(heard, ({ start }) => start > middleOf(word)) - 1);
    const speaker = names[index] ?? heard[index]?.speaker ?? unnamed;
    return speaker ? { ...word, speaker } : word;
  });
  return { words, unsaid: findUnsaid(places, match) };
}

import { type Correction, DRIFT_SECONDS, type WordPlace } from "@/lib/transcript/corrections";
import type { Pair } from "@/lib/transcript/pairing/pair-words";
import { wordsIn } from "@/lib/transcript/ranges";
import { joinWords, type Word } from "@/lib/transcript/word";
import type { ScriptMatch } from "./match-script";
import { wordAt } from "./plan-script";

/** The words of a recording that the user typed, and that no script has replaced since. */
export function typedWords(words: readonly Word[], corrections: readonly Correction[]): Set<Word> {
  const typed = new Set<Word>();
  for (const { start, end, text, script } of corrections) {
    if (script) for (const word of wordsIn(words, { start, end })) typed.delete(word);
    else {
      const near = wordsIn(words, { start: start - DRIFT_SECONDS, end: end + DRIFT_SECONDS });
      for (const word of near) if (word.confidence === 1 && text.includes(word.text)) typed.add(word);
    }
  }
  return typed;
}

/** The pairs that hold no typed word, and those that hold one and would change it. */
export function splitByHandWork(
  places: readonly WordPlace[],
  { written, pairs }: ScriptMatch,
  typed: ReadonlySet<Word>,
) {
  const free: Pair[] = [];
  const clashes: { pair: Pair; own: string; scripted: string }[] = [];
  for (const pair of pairs) {
    const heard = places.slice(pair.heard.from, pair.heard.to).map(wordAt);
    if (!heard.some((word) => typed.has(word))) free.push(pair);
    else {
      const [own, scripted] = [joinWords(heard), joinWords(written.slice(pair.written.from, pair.written.to))];
      if (own !== scripted) clashes.push({ pair, own, scripted });
    }
  }
  return { free, clashes };
}

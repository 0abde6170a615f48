import { diffArrays } from "diff";
import { distance } from "fastest-levenshtein";
import { fold } from "@/lib/transcript/fold";
import { joinWords, type Word } from "@/lib/transcript/word";

// Names and terms for a model that takes them as a prompt. A prompt holds few of them, changes the style of the other
// words, and makes the model invent speech. So the text is first written without one.

/** How alike a term and what was written must be for the one to be a mishearing of the other, from 0 to 1. */
const LEAST_LIKENESS = 0.55;
const MOST_PROMPTED = 10;
/** A term may have been written as this many more words than it has. */
const MORE_WORDS = 2;

/** Spellings that sound alike become the same. */
const soundOf = (text: string) =>
  fold(text)
    .replace(/ph|v|bh/g, "f")
    .replace(/c(?=[eiy])|[zx]/g, "s")
    .replace(/ck|[cqg]/g, "k")
    .replace(/(?<=.)[hw]/g, "")
    .replace(/d/g, "t")
    .replace(/b/g, "p")
    .replace(/[aeiouyj]+/g, "a")
    .replace(/(.)\1+/g, "$1");

const likenessOf = (a: string, b: string) => 1 - distance(a, b) / Math.max(1, a.length, b.length);

/** The terms that some of the words may be a mishearing of, the likeliest first. Of equals, the earlier in the list. */
export function findMisheard(words: readonly Word[], terms: readonly string[]): string[] {
  const longest = Math.max(0, ...terms.map((term) => term.split(" ").length)) + MORE_WORDS;
  const runs = words.flatMap((_, from) =>
    words.slice(from, from + longest).map((_, last) => {
      const text = joinWords(words.slice(from, from + last + 1));
      return { text, letters: fold(text), sound: soundOf(text), from, to: from + last + 1 };
    }),
  );
  const likenessTo = (term: string) => {
    const [letters, sound] = [fold(term), soundOf(term)];
    const right = runs.filter((run) => run.letters === letters && run.text.includes(term));
    return runs.reduce((best, run) => {
      if (Math.abs(run.sound.length - sound.length) > 3) return best;
      if (right.some(({ from, to }) => from < run.to && to > run.from)) return best;
      return Math.max(best, (likenessOf(letters, run.letters) + 2 * likenessOf(sound, run.sound)) / 3);
    }, 0);
  };
  return terms
    .map((term) => ({ term, likeness: likenessTo(term) }))
    .filter(({ likeness }) => likeness >= LEAST_LIKENESS)
    .sort((a, b) => b.likeness - a.likeness)
    .slice(0, MOST_PROMPTED)
    .map(({ term }) => term);
}

const withoutPunctuation = ({ text }: Word) => text.replace(/^\P{L}*(?=\p{L})|[^\p{L}\p{N}]+$/gu, "");

/** The plain words, with those of the prompted reading only where that wrote a term in their place. */
export function takeTerms(plain: readonly Word[], prompted: readonly Word[], terms: readonly string[]): Word[] {
  const inTerms = new Set<Word>();
  for (const term of terms) {
    prompted.forEach((_, from) => {
      for (let to = from + 1; to <= prompted.length; to++) {
        const text = fold(joinWords(prompted.slice(from, to)));
        if (text.length < fold(term).length) continue;
        if (text.startsWith(fold(term))) for (const word of prompted.slice(from, to)) inTerms.add(word);
        break;
      }
    });
  }
  const comparator = (a: Word, b: Word) =>
    inTerms.has(b) ? withoutPunctuation(a) === withoutPunctuation(b) : fold(a.text) === fold(b.text);

  const words: Word[] = [];
  let [removed, added]: [Word[], Word[]] = [[], []];
  const settle = () => {
    const named = added.filter((word) => inTerms.has(word));
    const replaced = removed.filter((word) => !word.filler);
    // A term must stand where words stood: one that is only added was copied from the prompt.
    if (named.length === 0 || replaced.length === 0 || replaced.length > added.length + MORE_WORDS)
      words.push(...removed);
    else words.push(...inPlaceOf(removed, added));
    [removed, added] = [[], []];
  };
  let next = 0;
  for (const change of diffArrays([...plain], [...prompted], { comparator })) {
    if (change.added) added.push(...change.value);
    else if (change.removed) removed.push(...change.value);
    else {
      settle();
      words.push(...plain.slice(next, next + change.count));
    }
    if (!change.added) next += change.count;
  }
  settle();
  return words;
}

/** The new words share the old ones' time by their length. Hesitations at either end stay, as does the punctuation. */
function inPlaceOf(old: Word[], written: Word[]): Word[] {
  const [from, to] = [old.findIndex((word) => !word.filler), old.findLastIndex((word) => !word.filler)];
  const [first, last] = [old[from] as Word, old[to] as Word];
  const fresh = written.filter((word) => !word.filler);
  const total = fresh.reduce((sum, { text }) => sum + text.length, 0);
  let letters = 0;
  const timeAt = () => first.start + ((last.end - first.start) * letters) / total;
  const placed = fresh.map((word, index) => {
    const start = timeAt();
    letters += word.text.length;
    const times = fresh.length === to + 1 - from ? (old[from + index] as Word) : { start, end: timeAt() };
    const ending = /[.,!?;:…]*$/;
    const text = index < fresh.length - 1 ? word.text : word.text.replace(ending, ending.exec(last.text)?.[0] ?? "");
    return { ...word, text, start: times.start, end: times.end };
  });
  return [...old.slice(0, from), ...placed, ...old.slice(to + 1)];
}

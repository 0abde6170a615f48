import type { Word } from "./word";

/** In seconds. Speakers stop for longer than this between sentences. */
const WITHIN_A_SENTENCE = 0.25;
/** After a longer pause a capital is likelier to be right than the missing stop before it. */
const LONGEST_COMMA = 0.8;

const FULL_STOP = /(?<=\p{Ll}{2})\.$/u;
const ABBREVIATION = /^(mrs?|ms|dr|st|prof|etc|vs|inc|ltd|bzw|usw|sra?)\.$/i;
const SENTENCE_END = /[.!?…:。！？]["'”’»)]*$/u;
/** English words that are no names, and that may be nowhere else in two windows. */
const ORDINARY = new Set(
  `a an the and but or nor so as if of to in on at by for from with about into than that which who whom whose when where
  while because though although is are was were be been had has have not he she it they we you his her their its my our
  this these those there then what how`.split(/\s+/),
);

const bare = ({ text }: Word) => text.replace(/\P{L}+$/u, "");

/**
 * A model that hears a window alone tends to end it with a stop and to begin it with a capital. This takes away those
 * that the other side of the edge shows to be wrong. It looks at two windows only, so it does not matter what else is done.
 */
export function mendSeam(before: Word[], after: Word[]): [Word[], Word[]] {
  const [last, first] = [before.at(-1), after[0]];
  if (!last || !first || last.language !== first.language || !last.measured || !first.measured) return [before, after];
  const pause = first.start - last.end;
  const lower = bare(first).toLowerCase();
  const others = [...before, ...after.slice(1)].map(bare);
  const isOrdinary =
    (first.language === "en" && ORDINARY.has(lower)) || (first.language !== "de" && others.includes(lower));
  const hasCapital = /^\p{Lu}\p{Ll}*$/u.test(bare(first)) && isOrdinary;
  const hasStop = FULL_STOP.test(last.text) && !ABBREVIATION.test(last.text);

  const goesOn = SENTENCE_END.test(last.text)
    ? hasStop && (/^\p{Ll}+$/u.test(bare(first)) || (hasCapital && pause < WITHIN_A_SENTENCE))
    : pause < LONGEST_COMMA;
  if (!goesOn) return [before, after];
  return [
    hasStop ? before.with(-1, { ...last, text: last.text.slice(0, -1) }) : before,
    hasCapital ? after.with(0, { ...first, text: first.text.toLowerCase() }) : after,
  ];
}

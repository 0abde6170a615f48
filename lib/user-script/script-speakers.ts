import type { WordPlace } from "@/lib/transcript/corrections";
import type { TimeRange } from "@/lib/transcript/time-range";
import type { Word } from "@/lib/transcript/word";
import type { ScriptMatch } from "./match-script";
import { follows, wordAt } from "./plan-script";

export type SpokenWord = Word & { speaker?: string };

export interface NamedRange {
  assetId: string;
  range: TimeRange;
  name: string;
}

/** More words than this, that the script does not have, may be anyone's. */
const LONGEST_ASIDE_WORDS = 12;

/** For each heard word, who speaks it by the script. A few words that it lacks go with the speech that is nearest. */
export function speakersOf(heard: readonly SpokenWord[], { written, pairs }: ScriptMatch): (string | undefined)[] {
  const names = heard.map((): string | undefined => undefined);
  for (const pair of pairs) names.fill(written[pair.written.from]?.speaker, pair.heard.from, pair.heard.to);
  const pauseBefore = (index: number) => (heard[index]?.start ?? Infinity) - (heard[index - 1]?.end ?? -Infinity);
  for (let index = 0; index <= pairs.length; index++) {
    const [from, to] = [pairs[index - 1]?.heard.to ?? 0, pairs[index]?.heard.from ?? heard.length];
    if (to - from > LONGEST_ASIDE_WORDS) continue;
    let change = from;
    for (let at = from + 1; at <= to; at++) if (pauseBefore(at) > pauseBefore(change)) change = at;
    names.fill(names[from - 1], from, change).fill(names[to], change, to);
  }
  const owners = ownersOfVoices(heard, names);
  return names.map((name, index) => name ?? owners.get(heard[index]?.speaker));
}

/** A voice belongs to the person whom the script names for this share of its named words. */
const OWNER_SHARE = 0.9;

/** Where voices have been told apart, a longer aside takes the name that its voice has elsewhere. */
function ownersOfVoices(heard: readonly SpokenWord[], names: readonly (string | undefined)[]) {
  const votes = new Map<string | undefined, Map<string, number>>();
  for (const [index, { speaker }] of heard.entries()) {
    const [name, own] = [names[index], votes.get(speaker) ?? new Map<string, number>()];
    votes.set(speaker, name ? own.set(name, (own.get(name) ?? 0) + 1) : own);
  }
  return new Map(
    (votes.size > 1 ? [...votes] : []).map(([speaker, own]) => {
      const total = [...own.values()].reduce((sum, words) => sum + words, 0);
      return [speaker, [...own].find(([, words]) => words >= OWNER_SHARE * total)?.[0]];
    }),
  );
}

export function toNamedRanges(places: readonly WordPlace[], names: readonly (string | undefined)[]): NamedRange[] {
  const ranges: NamedRange[] = [];
  for (const [index, place] of places.entries()) {
    const [name, last, word] = [names[index], ranges.at(-1), wordAt(place)];
    if (!name) continue;
    // Past the middle even of a word with no length.
    const end = word.end + 1e-6;
    if (last && name === names[index - 1] && follows(place, places[index - 1])) last.range.end = end;
    else ranges.push({ assetId: place.assetId, range: { start: word.start, end }, name });
  }
  return ranges;
}

import { firstIndex, middleOf } from "./ranges";
import { endsSentence } from "./segments";
import type { TimeRange } from "./time-range";
import { likeness, type VoicePrint } from "./voice-print";
import type { Word } from "./word";

export interface Voice {
  print: VoicePrint;
  /** How long it speaks. */
  seconds: number;
  /** Set when the user gave the count. Voices that were counted together are one person if their numbers agree. */
  counted?: { id: string; number: number };
}

/** Who speaks when in one recording, as the machine found it. */
export interface FoundVoices {
  /** The source seconds that were listened to. */
  covered: TimeRange[];
  /** In order of first speech. */
  voices: Voice[];
  /** In order. `voice` is a place in `voices`. */
  turns: (TimeRange & { voice: number })[];
}

/** A change of voice this close to a sentence's end is at that end: neither is timed more exactly. */
const SENTENCE_REACH = 0.5;
/** Another voice for no longer than this, in the middle of a sentence, is a listener's "mm" over the speaker's word. */
const BLIP_SECONDS = 0.6;
/** One person's prints from two recordings are at least this alike. */
const SAME_PERSON = 0.62;

const sharedSeconds = (a: TimeRange, b: TimeRange) => Math.min(a.end, b.end) - Math.max(a.start, b.start);

/** The voice that speaks most in these ranges, or else the nearest one. */
export function voiceIn({ turns }: FoundVoices, ranges: readonly TimeRange[]): number {
  const seconds: number[] = [];
  let nearest = { voice: 0, shared: Number.NEGATIVE_INFINITY };
  for (const range of ranges) {
    for (let at = Math.max(0, firstIndex(turns, ({ end }) => end > range.start) - 1); at < turns.length; at++) {
      const turn = turns[at] as FoundVoices["turns"][number];
      const shared = sharedSeconds(turn, range);
      if (shared > 0) seconds[turn.voice] = (seconds[turn.voice] ?? 0) + shared;
      else if (shared > nearest.shared) nearest = { voice: turn.voice, shared };
      if (turn.start >= range.end) break;
    }
  }
  return seconds.reduce((most, value, voice) => (value > (seconds[most] ?? 0) ? voice : most), nearest.voice);
}

/** The voice of each of a recording's words. */
export function voicesOfWords(words: readonly Word[], found: FoundVoices): number[] {
  const wordAt = (index: number) => words[index] as Word;
  const begins = words.map((word, index) => index === 0 || endsSentence(wordAt(index - 1), word));
  const voices = words.map((word) => voiceIn(found, [word]));
  for (let from = 0, to = 1; from < words.length; from = to++) {
    while (to < words.length && !begins[to]) to++;
    const sentence = words.slice(from, to);
    // Times that are only shared out over a sentence cannot place a change within it.
    if (!sentence.some(({ measured }) => measured)) voices.fill(voiceIn(found, sentence), from, to);
    for (let first = from, next = from + 1; first < to; first = next++) {
      while (next < to && voices[next] === voices[first]) next++;
      const [before, after] = [first > from ? voices[first - 1] : undefined, next < to ? voices[next] : undefined];
      const seconds = wordAt(next - 1).end - wordAt(first).start;
      const spills =
        seconds <= SENTENCE_REACH &&
        ((first === from && voices[first - 1] === voices[first] && after !== undefined) ||
          (next === to && voices[next] === voices[first] && before !== undefined));
      const isBlip = seconds <= BLIP_SECONDS && before !== undefined && before === after;
      if (spills || isBlip) voices.fill((before ?? after) as number, first, next);
    }
  }
  return voices;
}

/** Stretches that follow each other without a gap. Each begins at its place in `starts`, the first at minus infinity. */
export interface Stretches<Value> {
  starts: number[];
  values: Value[];
}

/** A value for each word, as stretches that hold the words' middles. */
export function toStretches<Value>(words: readonly TimeRange[], values: readonly Value[]): Stretches<Value> {
  const stretches: Stretches<Value> = { starts: [], values: [] };
  for (const [index, value] of values.entries()) {
    if (index > 0 && value === values[index - 1]) continue;
    const between = () => (middleOf(words[index - 1] as TimeRange) + middleOf(words[index] as TimeRange)) / 2;
    stretches.starts.push(index === 0 ? Number.NEGATIVE_INFINITY : between());
    stretches.values.push(value);
  }
  return stretches;
}

export const valueAt = <Value>({ starts, values }: Stretches<Value>, time: number): Value | undefined =>
  values[firstIndex(starts, (start) => start > time) - 1];

/** Which person each voice of each recording is, as a number. Two voices of one recording are never one person. */
export function linkVoices(recordings: ReadonlyMap<string, FoundVoices>): Map<string, number[]> {
  const all = [...recordings].flatMap(([assetId, { voices }]) => voices.map((voice) => ({ assetId, ...voice })));
  const pairs: { a: number; b: number; alike: number }[] = [];
  const countedTogether = (a: Voice, b: Voice) => a.counted !== undefined && a.counted.id === b.counted?.id;
  for (const [a, one] of all.entries()) {
    for (const [b, other] of all.slice(0, a).entries()) {
      const isCountedAsOne = countedTogether(one, other) && one.counted?.number === other.counted?.number;
      const alike = isCountedAsOne ? Number.MAX_VALUE : likeness(one.print, other.print);
      if (alike >= SAME_PERSON) pairs.push({ a, b, alike });
    }
  }
  const people = all.map((voice, id) => ({ id, voices: [voice] }));
  for (const { a, b } of pairs.sort((x, y) => y.alike - x.alike)) {
    const [one, other] = [people[a], people[b]] as [(typeof people)[number], (typeof people)[number]];
    if (one === other) continue;
    const areTwo = one.voices.some((x) =>
      other.voices.some(
        (y) => x.assetId === y.assetId || (countedTogether(x, y) && x.counted?.number !== y.counted?.number),
      ),
    );
    if (areTwo) continue;
    one.voices.push(...other.voices);
    for (const [index, person] of people.entries()) if (person === other) people[index] = one;
  }
  const linked = new Map([...recordings.keys()].map((assetId) => [assetId, [] as number[]]));
  for (const [index, { assetId }] of all.entries()) linked.get(assetId)?.push(people[index]?.id as number);
  return linked;
}

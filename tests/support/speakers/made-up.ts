import type { Excerpt } from "@/lib/speech/speakers/listen";
import type { TimeRange } from "@/lib/transcript/time-range";
import { clarityOf, compactPrint } from "@/lib/transcript/voice-print";
import { seeded } from "../seed";

export type Turn = TimeRange & { person: number };

function direction(seed: number): Float32Array {
  const random = seeded(Math.round(seed * 7919) + 12_345);
  return Float32Array.from({ length: 192 }, () => random() - 0.5);
}

/** A person's print as the voice model gives it for so many seconds. All people have the `common` share in common. */
export function printOf(person: number, seconds: number, take: number, common = 0): Int8Array {
  const [own, shared, noise] = [direction(person), direction(99), direction(1000 + take)];
  const clarity = clarityOf(seconds) * 0.9;
  const voice = (at: number) => own[at] * Math.sqrt(1 - common) + shared[at] * Math.sqrt(common);
  return compactPrint(noise.map((value, at) => voice(at) * Math.sqrt(clarity) + value * Math.sqrt(1 - clarity)));
}

/** What the models would make of these turns, in excerpts of three. */
export function hearTurns(turns: readonly Turn[], common = 0): Excerpt[] {
  return Array.from({ length: Math.ceil(turns.length / 3) }, (_, index) => {
    const own = turns.slice(index * 3, index * 3 + 3);
    return own.map(({ start, end, person }) => ({
      ranges: [{ start, end }],
      voice: own.findIndex((turn) => turn.person === person),
      seconds: end - start,
      print: printOf(person, end - start, start * 10 + person, common),
    }));
  });
}

/** These people in rotation. */
export const inRotation = (people: readonly number[], seconds: number, length = 5): Turn[] =>
  Array.from({ length: Math.floor(seconds / length) }, (_, at) => ({
    start: at * length,
    end: (at + 1) * length - 0.4,
    person: people[at % people.length],
  }));

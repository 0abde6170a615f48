import type { Conversation } from "./conversations";

const STEP = 0.02;

/** The most that a one-to-one pairing of rows and columns adds up to. */
function bestPairing([row, ...rest]: number[][], taken: number[] = []): number {
  if (!row) return 0;
  const paired = row.map((value, at) => (!value || taken.includes(at) ? 0 : value + bestPairing(rest, [...taken, at])));
  return Math.max(bestPairing(rest, taken), ...paired);
}

/** Of the seconds in which exactly one person speaks, those that go to the right voice. No boundary is forgiven. */
export function score({ turns }: Pick<Conversation, "turns">, voiceAt: (time: number) => number) {
  const people = [...new Set(turns.map(({ speaker }) => speaker))];
  const shared = people.map((): number[] => []);
  let total = 0;
  for (let time = STEP / 2; time < Math.max(...turns.map(({ end }) => end)); time += STEP) {
    const speaking = turns.filter(({ start, end }) => start <= time && time < end);
    if (speaking.length !== 1) continue;
    const row = shared[people.indexOf(speaking[0].speaker)];
    row[voiceAt(time)] = (row[voiceAt(time)] ?? 0) + STEP;
    total += STEP;
  }
  return {
    people: people.length,
    total,
    right: bestPairing(shared.map((row) => Array.from(row, (value) => value ?? 0))),
  };
}

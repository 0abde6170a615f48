import { totalLength } from "@/lib/transcript/ranges";
import type { TimeRange } from "@/lib/transcript/time-range";
import { compactPrint } from "@/lib/transcript/voice-print";
import type { FoundVoices } from "@/lib/transcript/voices";
import { clusterPhrases } from "./cluster";
import type { Excerpt } from "./listen";

/** One voice's speech is one turn across pauses up to this long. */
const PAUSE_SECONDS = 1;

const rounded = (seconds: number) => Math.round(seconds * 100) / 100;

/** Who speaks when in each of some recordings, which have `count` people between them if that is given. */
export function findVoices(
  recordings: readonly { covered: TimeRange[]; excerpts: Excerpt[] }[],
  count?: number,
): FoundVoices[] {
  const groups = clusterPhrases(
    recordings.flatMap(({ excerpts }) => excerpts),
    count,
  );
  const groupOf = new Map(groups.flatMap(({ phrases }, number) => phrases.map((phrase) => [phrase, number] as const)));
  const id = crypto.randomUUID();
  return recordings.map(({ covered, excerpts }) => {
    const spoken = excerpts
      .flat()
      .flatMap((phrase) => phrase.ranges.map((range) => ({ ...range, number: groupOf.get(phrase) as number })))
      .sort((a, b) => a.start - b.start);
    const numbers = [...new Set(spoken.map(({ number }) => number))];
    const turns: FoundVoices["turns"] = [];
    for (const { start, end, number } of spoken) {
      const [last, voice] = [turns.at(-1), numbers.indexOf(number)];
      if (last?.voice === voice && start - last.end <= PAUSE_SECONDS) last.end = rounded(end);
      else turns.push({ start: rounded(start), end: rounded(end), voice });
    }
    const voices = numbers.map((number, voice) => ({
      print: compactPrint(groups[number]?.sum as Float32Array),
      seconds: rounded(totalLength(turns.filter((turn) => turn.voice === voice))),
      ...(count && { counted: { id, number } }),
    }));
    return { covered, voices, turns };
  });
}

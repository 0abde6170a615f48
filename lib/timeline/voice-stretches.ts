import { firstIndex } from "@/lib/transcript/ranges";
import type { SourceTranscript } from "@/lib/transcript/source-transcript";
import { type FoundVoices, type Stretches, toStretches, valueAt, voicesOfWords } from "@/lib/transcript/voices";
import type { SpeakerChoices } from "./choices";

/** One of a recording's voices, by its number, or the name that the user gave to that very stretch. */
export type Label = number | string;

const ONE_VOICE: Stretches<Label> = { starts: [Number.NEGATIVE_INFINITY], values: [0] };

const heard = new WeakMap<object, { found: FoundVoices; stretches: Stretches<Label> }>();
const named = new WeakMap<object, Map<string, { base: Stretches<Label>; stretches: Stretches<Label> }>>();

function asFound({ words }: Pick<SourceTranscript, "words">, found: FoundVoices): Stretches<Label> {
  const known = heard.get(words);
  if (known?.found === found) return known.stretches;
  const stretches = toStretches(words, voicesOfWords(words, found));
  heard.set(words, { found, stretches });
  return stretches;
}

function withNames(base: Stretches<Label>, ranges: SpeakerChoices["namedRanges"]): Stretches<Label> {
  const stretches = { starts: [...base.starts], values: [...base.values] };
  const { starts, values } = stretches;
  for (const { range, name } of ranges) {
    const from = firstIndex(starts, (start) => start >= range.start);
    const count = firstIndex(starts, (start) => start > range.end) - from;
    values.splice(from, count, name, valueAt(stretches, range.end) as Label);
    starts.splice(from, count, range.start, range.end);
  }
  return stretches;
}

/** Who speaks at each source second of a recording. It is the same object for as long as an edit changes nothing of it. */
export function labelsOf(
  assetId: string,
  source: Pick<SourceTranscript, "words"> | undefined,
  { found, namedRanges }: Pick<SpeakerChoices, "namedRanges"> & { found: ReadonlyMap<string, FoundVoices> },
): Stretches<Label> {
  const voices = found.get(assetId);
  const base = source?.words.length && voices?.voices.length ? asFound(source, voices) : ONE_VOICE;
  const byAsset = named.get(namedRanges) ?? new Map();
  named.set(namedRanges, byAsset);
  if (byAsset.get(assetId)?.base !== base) {
    const own = namedRanges.filter((range) => range.assetId === assetId);
    byAsset.set(assetId, { base, stretches: own.length > 0 ? withNames(base, own) : base });
  }
  return byAsset.get(assetId).stretches;
}

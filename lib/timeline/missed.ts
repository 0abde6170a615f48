import type { TimeRange } from "@/lib/transcript/time-range";
import { isMissedSpeech, type Unwritten } from "@/lib/transcript/unwritten";
import { playedIn } from "./cuts/wordless";
import type { TimelineTranscript, Transcript } from "./projection";

/** Speech without words, at the transcript's own times. */
export interface Missed extends TimeRange {
  assetId: string;
  source: Unwritten;
}

/** Stretches this close together, in seconds, are one. */
const JOINED = 2;

function missedIn({ sources }: Transcript, assetId: string): Unwritten[] {
  const joined: Unwritten[] = [];
  for (const range of sources.get(assetId)?.unwritten?.filter(isMissedSpeech) ?? []) {
    const last = joined.at(-1);
    if (last?.language && last.language === range.language && range.start - last.end < JOINED) last.end = range.end;
    else joined.push({ ...range });
  }
  return joined;
}

/** The speech that plays, was listened to, and has no words, in order. */
export function findMissed(transcript: Transcript | TimelineTranscript): Missed[] {
  if (!("tracks" in transcript)) {
    const { assetId = "" } = transcript;
    return missedIn(transcript, assetId).map((source) => ({ start: source.start, end: source.end, assetId, source }));
  }
  const clips = transcript.tracks.flatMap(({ track }) => track.clips);
  return [...new Set(clips.map(({ assetId = "" }) => assetId))]
    .flatMap((assetId) =>
      missedIn(transcript, assetId).flatMap((source) => {
        const [played] = clips.flatMap((clip) => (clip.assetId === assetId ? playedIn(clip, [source]) : []));
        return played ? [{ ...played, assetId, source }] : [];
      }),
    )
    .sort((a, b) => a.start - b.start);
}

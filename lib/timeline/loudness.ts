import { ENVELOPE_RATE, toDecibels } from "@/lib/transcript/envelope";
import { firstIndex } from "@/lib/transcript/ranges";
import type { SourceTranscripts } from "@/lib/transcript/source-transcript";
import type { TimeRange } from "@/lib/transcript/time-range";
import { toSourceTime } from "./clip-time";
import { type Track, toSeconds } from "./snapshot";

const SILENCE = toDecibels(0);

/** How loud a track plays over a stretch of timeline seconds: dBFS every 10 ms, with each clip's volume. */
export function trackLoudness(track: Track, sources: SourceTranscripts, range: TimeRange): number[] {
  const loudness: number[] = [];
  const frames = Math.max(1, Math.round((range.end - range.start) * ENVELOPE_RATE));
  let index = firstIndex(track.clips, (clip) => toSeconds(clip.start + clip.duration) > range.start);
  while (loudness.length < frames) {
    const clip = track.clips[index++];
    const frameAt = (ticks: number) => Math.min(frames, (toSeconds(ticks) - range.start) * ENVELOPE_RATE - 0.5);
    const first = clip ? frameAt(clip.start) : frames;
    while (loudness.length < first) loudness.push(SILENCE);
    const envelope = clip?.audible && clip.assetId ? sources.get(clip.assetId)?.envelope : undefined;
    if (!clip || !envelope) continue;
    const origin = toSourceTime(clip, range.start) * ENVELOPE_RATE;
    for (const last = frameAt(clip.start + clip.duration); loudness.length < last; ) {
      const level = envelope[Math.floor(origin + (loudness.length + 0.5) * clip.rate)] ?? 0;
      loudness.push(toDecibels(level) + clip.gainDecibels);
    }
  }
  return loudness;
}

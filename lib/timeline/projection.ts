import { wordsIn } from "@/lib/transcript/ranges";
import { type SourceTranscripts, untranscribed } from "@/lib/transcript/source-transcript";
import type { TimeRange } from "@/lib/transcript/time-range";
import { removeBleed } from "./bleed";
import { type Placement, sourceRangeOf, timelineRangeOf, toTimelineTime } from "./clip-time";
import { guessRoles, type TrackRole } from "./roles";
import { type Clip, type TimelineSnapshot, type Track, toTicks } from "./snapshot";
import type { TimelineWord } from "./timeline-word";

/** What the user chose for a track. */
export interface TrackChoice {
  role?: TrackRole;
  speaker?: string;
}

/** A track that makes a sound. */
export interface SoundTrack {
  track: Track;
  role: TrackRole;
  guessedRole: TrackRole;
  /** The name that the user gave, or "Speaker 1" and so on, in order of first speech. */
  speaker: string;
  /** Its part of the transcript's words, in order. */
  words: TimelineWord[];
}

/** What the timeline or one asset says. */
export interface Transcript {
  /** Set when it is one asset's, whose own seconds are then the times. */
  assetId?: string;
  sources: SourceTranscripts;
  /** Of all speech tracks, in order of start. Words of different tracks overlap where people talk at once. */
  words: TimelineWord[];
  /** The names of those who speak. With fewer than two, text needs no labels. */
  speakers: string[];
  /** What the speech tracks play that is not transcribed yet, in source seconds. */
  missing: { assetId: string; ranges: TimeRange[] }[];
}

export interface TimelineTranscript extends Transcript {
  timeline: TimelineSnapshot;
  tracks: SoundTrack[];
}

/** The words that a clip plays, at their timeline times. A word that an edge runs through is shortened to fit. */
function projectClip(
  clip: Placement & Pick<Clip, "id" | "assetId">,
  trackId: string,
  sources: SourceTranscripts,
): TimelineWord[] {
  const { assetId } = clip;
  if (!assetId) return [];
  const bounds = timelineRangeOf(clip);
  const place = (time: number) => Math.min(bounds.end, Math.max(bounds.start, toTimelineTime(clip, time)));
  return wordsIn(sources.get(assetId)?.words ?? [], sourceRangeOf(clip)).map((word) => {
    // Spelled out, because a spread with added fields is several times slower, and this runs on every edit.
    const placed: TimelineWord = {
      text: word.text,
      spaceBefore: word.spaceBefore,
      start: place(word.start),
      end: place(word.end),
      confidence: word.confidence,
      language: word.language,
      measured: word.measured,
      sourceStart: word.start,
      sourceEnd: word.end,
      assetId,
      clipId: clip.id,
      trackId,
      speaker: "",
    };
    if (word.filler) placed.filler = true;
    return placed;
  });
}

/** The source seconds that the speech tracks play, by asset id. */
export function speechInUse(tracks: readonly SoundTrack[]): Map<string, TimeRange[]> {
  const used = new Map<string, TimeRange[]>();
  for (const clip of tracks.flatMap(({ track, role }) => (role === "speech" ? track.clips : []))) {
    if (!clip.audible || !clip.assetId) continue;
    if (!used.get(clip.assetId)?.push(sourceRangeOf(clip))) used.set(clip.assetId, [sourceRangeOf(clip)]);
  }
  return used;
}

function nameSpeakers(tracks: readonly SoundTrack[], choices: Readonly<Record<string, TrackChoice>>): string[] {
  const firstWord = ({ words }: SoundTrack) => words[0]?.start ?? Number.MAX_VALUE;
  const inOrder = tracks.toSorted((a, b) => firstWord(a) - firstWord(b));
  for (const [index, sound] of inOrder.entries()) {
    sound.speaker = choices[sound.track.id]?.speaker ?? `Speaker ${index + 1}`;
    for (const word of sound.words) word.speaker = sound.speaker;
  }
  return [...new Set(inOrder.filter(({ words }) => words.length > 0).map(({ speaker }) => speaker))];
}

/** What a timeline says. `choices` are by track id. */
export function projectTimeline(
  timeline: TimelineSnapshot,
  sources: SourceTranscripts,
  choices: Readonly<Record<string, TrackChoice>> = {},
): TimelineTranscript {
  const guesses = guessRoles(timeline.tracks, sources);
  const tracks = timeline.tracks.flatMap((track): SoundTrack[] => {
    const guessedRole = guesses.get(track.id);
    if (!guessedRole) return [];
    const role = choices[track.id]?.role ?? guessedRole;
    const clips = role === "speech" ? track.clips.filter((clip) => clip.audible) : [];
    const words = clips.flatMap((clip) => projectClip(clip, track.id, sources));
    return [{ track, role, guessedRole, speaker: "", words }];
  });
  const speaking = tracks.filter(({ role }) => role === "speech");
  removeBleed(speaking, sources);
  return {
    timeline,
    sources,
    tracks,
    speakers: nameSpeakers(tracks, choices),
    words: ([] as TimelineWord[]).concat(...speaking.map(({ words }) => words)).sort((a, b) => a.start - b.start),
    missing: [...speechInUse(tracks)]
      .map(([assetId, ranges]) => ({ assetId, ranges: untranscribed(sources.get(assetId), ranges) }))
      .filter(({ ranges }) => ranges.length > 0),
  };
}

/** What one asset says, as if it lay alone and whole on a timeline. */
export function projectAsset(assetId: string, duration: number, sources: SourceTranscripts): Transcript {
  const source = sources.get(assetId);
  const length = toTicks(Math.max(duration, source?.words.at(-1)?.end ?? 0)) + 1;
  const ranges = untranscribed(source, [{ start: 0, end: duration }]);
  return {
    assetId,
    sources,
    words: projectClip({ id: assetId, assetId, start: 0, duration: length, trimStart: 0, rate: 1 }, assetId, sources),
    speakers: [],
    missing: source && ranges.length === 0 ? [] : [{ assetId, ranges }],
  };
}

import { firstIndex, wordsIn } from "@/lib/transcript/ranges";
import { RECORDING_KINDS, type RecordingKind } from "@/lib/transcript/recording-kind";
import { type SourceTranscripts, untranscribed } from "@/lib/transcript/source-transcript";
import type { TimeRange } from "@/lib/transcript/time-range";
import { asFirstWord, asLastWord } from "@/lib/transcript/without-fillers";
import type { Word } from "@/lib/transcript/word";
import { removeBleed } from "./bleed";
import { NO_CHOICES, type RecordingChoices } from "./choices";
import { type Placement, sourceRangeOf, timelineRangeOf, toTimelineTime } from "./clip-time";
import { judgeRecordings, type RecordingInUse } from "./recordings";
import { type Clip, type TimelineSnapshot, type Track, toTicks } from "./snapshot";
import { type Cast, type CastRecording, castSpeakers, speakerAt } from "./speakers";
import type { TimelineWord } from "./timeline-word";

/** A file or library sound that can be heard on the timeline. */
export interface Recording {
  /** For a library sound, which has no asset, a key made from its name. */
  assetId: string;
  /** That of its first clip. */
  name: string;
  kind: RecordingKind;
  /** What it would be without any choice of the user's. */
  guessedKind: RecordingKind;
  /** Those who speak in it, by the user's names or as "Speaker 1" and so on. Empty unless it is speech. */
  speakers: string[];
  /** Where it can be heard. */
  trackIds: string[];
}

export interface SpeechTrack {
  /** With only its clips of speech that can be heard. */
  track: Track;
  /** Its part of the transcript's words, in order. */
  words: TimelineWord[];
}

/** Source seconds of an asset. */
export interface AssetRanges {
  assetId: string;
  ranges: TimeRange[];
}

/** What the timeline or one asset says. */
export interface Transcript {
  /** Set when it is one asset's, whose own seconds are then the times. */
  assetId?: string;
  sources: SourceTranscripts;
  /** In order of start. Words of different tracks overlap where people talk at once. */
  words: TimelineWord[];
  /** The names of those who speak. With fewer than two, text needs no labels. */
  speakers: string[];
  /** The speech that plays and is not transcribed yet. */
  missing: AssetRanges[];
}

export interface TimelineTranscript extends Transcript {
  timeline: TimelineSnapshot;
  choices: RecordingChoices;
  /** Those that can be heard, in the order of their tracks. */
  recordings: Recording[];
  /** By clip id, for every clip of video or sound, muted or not. */
  clipKinds: ReadonlyMap<string, RecordingKind>;
  tracks: SpeechTrack[];
  cast: Cast;
  /**
   * Empty unless nothing speaks. Then it is what plays, is not transcribed and is only guessed to be music or an effect:
   * where to look when the user asks for words all the same, as for a lyric video.
   */
  untried: AssetRanges[];
}

/** The words that a clip plays, at their timeline times. A word that an edge runs through is shortened to fit. */
export function projectClip(
  clip: Placement & Pick<Clip, "id" | "assetId">,
  trackId: string,
  sources: SourceTranscripts,
): TimelineWord[] {
  const { assetId } = clip;
  if (!assetId) return [];
  const bounds = timelineRangeOf(clip);
  const place = (time: number) => Math.min(bounds.end, Math.max(bounds.start, toTimelineTime(clip, time)));
  const all = sources.get(assetId)?.words ?? [];
  const played = wordsIn(all, sourceRangeOf(clip));
  const textOf = (word: Word, at: number) => {
    if (at > 0 && at < played.length - 1) return word.text;
    const index = firstIndex(all, ({ start }) => start >= word.start);
    const text = at === 0 ? asFirstWord(all, index, word.text) : word.text;
    return at === played.length - 1 ? asLastWord(all, index, text) : text;
  };
  return played.map((word, at) => {
    // Spelled out, because a spread with added fields is several times slower, and this runs on every edit.
    const placed: TimelineWord = {
      text: textOf(word, at),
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
    if (word.measuredEdge) placed.measuredEdge = word.measuredEdge;
    if (word.filler) placed.filler = true;
    return placed;
  });
}

function rangesPlayed(clips: readonly Clip[]): Map<string, TimeRange[]> {
  const used = new Map<string, TimeRange[]>();
  for (const clip of clips) {
    if (!clip.audible || !clip.assetId) continue;
    if (!used.get(clip.assetId)?.push(sourceRangeOf(clip))) used.set(clip.assetId, [sourceRangeOf(clip)]);
  }
  return used;
}

/** The source seconds of speech that play, by asset id. */
export function speechInUse(tracks: readonly SpeechTrack[]): Map<string, TimeRange[]> {
  return rangesPlayed(tracks.flatMap(({ track }) => track.clips));
}

function notTranscribed(played: Map<string, TimeRange[]>, sources: SourceTranscripts): AssetRanges[] {
  return [...played]
    .map(([assetId, ranges]) => ({ assetId, ranges: untranscribed(sources.get(assetId), ranges) }))
    .filter(({ ranges }) => ranges.length > 0);
}

function listRecording({ assetId, guessedKind, clips }: RecordingInUse, cast: Cast): Recording[] {
  const heard = clips.filter(({ clip }) => clip.audible);
  // Its clips differ only where the user chose for a whole track.
  const kind = RECORDING_KINDS.find((kind) => heard.some((use) => use.kind === kind));
  const trackIds = [...new Set(heard.map(({ trackId }) => trackId))];
  const speakers = cast.get(assetId)?.speakers ?? [];
  return kind
    ? [
        {
          assetId,
          name: heard[0]?.clip.name ?? "",
          kind,
          guessedKind,
          speakers: kind === "speech" ? speakers : [],
          trackIds,
        },
      ]
    : [];
}

function speakersOf(words: readonly TimelineWord[]): string[] {
  const speakers = new Set<string>();
  let last: string | undefined;
  for (const { speaker } of words) {
    if (speaker !== last) speakers.add(speaker);
    last = speaker;
  }
  return [...speakers];
}

/** What a timeline says. */
export function projectTimeline(
  timeline: TimelineSnapshot,
  sources: SourceTranscripts,
  given: Partial<RecordingChoices> = {},
): TimelineTranscript {
  const choices = { ...NO_CHOICES, ...given };
  const inUse = judgeRecordings(timeline.tracks, sources, choices);
  const uses = inUse.flatMap(({ clips }) => clips);
  const clipKinds = new Map(uses.map(({ clip, kind }) => [clip.id, kind]));
  const tracks = timeline.tracks.flatMap((track): SpeechTrack[] => {
    const clips = track.clips.filter(({ id, audible }) => audible && clipKinds.get(id) === "speech");
    const words = clips.flatMap((clip) => projectClip(clip, track.id, sources));
    return clips.length > 0 ? [{ track: { ...track, clips }, words }] : [];
  });
  const played = tracks.map(({ words }) => words);
  removeBleed(tracks, sources);
  const words = ([] as TimelineWord[]).concat(...tracks.map(({ words }) => words)).sort((a, b) => a.start - b.start);

  const cast = castSpeakers(inUse, { played, kept: tracks.map(({ words }) => words) }, sources, choices);

  const missing = notTranscribed(speechInUse(tracks), sources);
  const guessed = uses
    .filter(({ clip, trackId }) => !choices.chosen.has(clip.assetId ?? "") && !choices.trackChoices[trackId]?.role)
    .map(({ clip }) => clip);
  return {
    timeline,
    sources,
    choices,
    recordings: inUse.flatMap((recording) => listRecording(recording, cast)),
    clipKinds,
    tracks,
    cast,
    speakers: speakersOf(words),
    words,
    missing,
    untried: words.length + missing.length > 0 ? [] : notTranscribed(rangesPlayed(guessed), sources),
  };
}

/** What one asset says, as if it lay alone and whole on a timeline. */
export function projectAsset(
  assetId: string,
  duration: number,
  sources: SourceTranscripts,
  cast?: Pick<CastRecording, "labels" | "voices">,
): Transcript {
  const source = sources.get(assetId);
  const length = toTicks(Math.max(duration, source?.words.at(-1)?.end ?? 0)) + 1;
  const ranges = untranscribed(source, [{ start: 0, end: duration }]);
  const words = projectClip(
    { id: assetId, assetId, start: 0, duration: length, trimStart: 0, rate: 1 },
    assetId,
    sources,
  );
  if (cast) for (const word of words) word.speaker = speakerAt(cast, (word.sourceStart + word.sourceEnd) / 2);
  return {
    assetId,
    sources,
    words,
    speakers: cast ? speakersOf(words) : [],
    missing: source && ranges.length === 0 ? [] : [{ assetId, ranges }],
  };
}

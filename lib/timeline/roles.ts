import { ENVELOPE_RATE, toDecibels } from "@/lib/transcript/envelope";
import { totalLength } from "@/lib/transcript/ranges";
import { type SourceTranscript, type SourceTranscripts, untranscribed } from "@/lib/transcript/source-transcript";
import { sourceRangeOf } from "./clip-time";
import { type Clip, type Track, toSeconds } from "./snapshot";

export const TRACK_ROLES = ["speech", "music", "ignore"] as const;

/** Only speech is transcribed. Music is shortened at its end by a cut. The rest is cut in step with the speech. */
export type TrackRole = (typeof TRACK_ROLES)[number];

/** Anything shorter is taken for a sound effect, which has to stay with its picture. */
const SHORTEST_MUSIC_SECONDS = 10;

/** A microphone falls to its noise floor between phrases. A mastered song stays loud and within a few decibels. */
const SONG = { quietestDecibels: -35, rangeDecibels: 14 };

/** Even a sparse instrumental stays above the noise floor of a microphone that caught a few bumps. */
const QUIETEST_MUSIC_DECIBELS = -55;

/** Whisper now and then hears a word in an instrumental. */
const STRAY_WORDS_A_MINUTE = 4;

/** The share of the time that lies below the quiet level, and above the loud one. */
const PERCENTILE = 0.1;

const levels = new WeakMap<SourceTranscript, { quiet: number; loud: number }>();

function levelsOf(source: SourceTranscript): { quiet: number; loud: number } {
  let known = levels.get(source);
  if (!known) {
    const sample: number[] = [];
    const step = Math.max(1, Math.floor((totalLength(source.covered) * ENVELOPE_RATE) / 2000));
    for (const { start, end } of source.covered) {
      const last = Math.min(source.envelope.length, end * ENVELOPE_RATE);
      for (let frame = Math.ceil(start * ENVELOPE_RATE); frame < last; frame += step) {
        sample.push(source.envelope[frame] ?? 0);
      }
    }
    sample.sort((a, b) => a - b);
    const at = (share: number) => toDecibels(sample[Math.floor(sample.length * share)] ?? 0);
    known = { quiet: at(PERCENTILE), loud: at(1 - PERCENTILE) };
    levels.set(source, known);
  }
  return known;
}

type Sound = "speech" | "song" | "music" | "other";

function soundOf(clip: Clip, sources: SourceTranscripts): Sound {
  if (!clip.assetId) return "music";
  const source = sources.get(clip.assetId);
  if (!source) return "speech";
  if (source.words.length === 0 && untranscribed(source, [sourceRangeOf(clip)]).length > 0) return "speech";
  const { quiet, loud } = levelsOf(source);
  const isSustained = loud > SONG.quietestDecibels && quiet > QUIETEST_MUSIC_DECIBELS;
  if (source.words.length === 0) return isSustained ? "music" : "other";
  if (isSustained && source.words.length < (totalLength(source.covered) / 60) * STRAY_WORDS_A_MINUTE) return "song";
  return quiet > SONG.quietestDecibels && loud - quiet < SONG.rangeDecibels ? "song" : "speech";
}

/** By track id, for the tracks that make a sound. What has not been transcribed yet counts as speech. */
export function guessRoles(tracks: readonly Track[], sources: SourceTranscripts): Map<string, TrackRole> {
  const heard = tracks
    .map((track) => ({ track, clips: track.clips.filter((clip) => clip.audible) }))
    .filter(({ clips }) => clips.length > 0)
    .map(({ track, clips }) => ({ track, clips, sounds: new Set(clips.map((clip) => soundOf(clip, sources))) }));
  const someoneSpeaks = heard.some(({ sounds }) => sounds.has("speech"));
  return new Map(
    heard.map(({ track, clips, sounds }): [string, TrackRole] => {
      // Sung words are the transcript when there are no others, as in a lyric video.
      const sings = sounds.has("song") && (track.kind !== "audio" || !someoneSpeaks);
      if (sounds.has("speech") || sings) return [track.id, "speech"];
      const isLong = (clip: Clip) => toSeconds(clip.trimStart + clip.duration + clip.trimEnd) >= SHORTEST_MUSIC_SECONDS;
      const isMusic = track.kind === "audio" && !sounds.has("other") && clips.some(isLong);
      if (isMusic) return [track.id, "music"];
      return [track.id, sounds.has("song") ? "speech" : "ignore"];
    }),
  );
}

import type { RecordingKind } from "@/lib/transcript/recording-kind";
import { type SourceTranscripts, untranscribed } from "@/lib/transcript/source-transcript";
import { kindOfRole, type RecordingChoices } from "./choices";
import { sourceRangeOf } from "./clip-time";
import { type Sound, weighEvidence } from "./evidence";
import { type Clip, type Track, toSeconds } from "./snapshot";

/** Unless it was detected as music, anything shorter is taken for an effect, which has to stay with its picture. */
const SHORTEST_MUSIC_SECONDS = 10;

/** What a clip shows or plays. Library sounds and titles have no asset. */
export const mediaOf = (clip: Clip): string => clip.assetId ?? `${clip.kind}:${clip.name}`;

export interface ClipOnTrack {
  clip: Clip;
  trackId: string;
}

/** A recording, and all its clips on the timeline, muted or not. */
export interface RecordingInUse {
  assetId: string;
  guessedKind: RecordingKind;
  clips: (ClipOnTrack & { kind: RecordingKind })[];
}

const isLong = ({ trimStart, duration, rate, trimEnd }: Clip) =>
  toSeconds(trimStart + duration * rate + trimEnd) >= SHORTEST_MUSIC_SECONDS;

function soundOf(clips: readonly Clip[], sources: SourceTranscripts, { detected }: RecordingChoices): Sound {
  const assetId = clips[0]?.assetId;
  if (!assetId) return clips.some(isLong) ? "music" : "effect";
  const found = detected.get(assetId);
  const source = sources.get(assetId);
  if (!source || (source.words.length === 0 && untranscribed(source, clips.map(sourceRangeOf)).length > 0)) {
    return found ?? "speech";
  }
  const sound = weighEvidence(source, found);
  if (found === "music" || clips.some(isLong)) return sound;
  return sound === "music" ? "effect" : sound === "song" ? "speech" : sound;
}

/** The recordings on these tracks, with what each is. One that nothing is known of counts as speech. */
export function judgeRecordings(
  tracks: readonly Track[],
  sources: SourceTranscripts,
  choices: RecordingChoices,
): RecordingInUse[] {
  const uses = new Map<string, ClipOnTrack[]>();
  for (const { id: trackId, clips } of tracks) {
    for (const clip of clips.filter(({ kind }) => kind === "video" || kind === "audio")) {
      if (!uses.get(mediaOf(clip))?.push({ clip, trackId })) uses.set(mediaOf(clip), [{ clip, trackId }]);
    }
  }
  const chosenFor = ({ clip, trackId }: ClipOnTrack) => {
    const role = choices.trackChoices[trackId]?.role;
    return choices.chosen.get(mediaOf(clip)) ?? (role && kindOfRole(role));
  };
  const heard = [...uses].map(([assetId, placed]) => {
    const clips = placed.map(({ clip }) => clip);
    const hasPicture = clips.some(({ kind }) => kind === "video");
    return { assetId, placed, hasPicture, sound: soundOf(clips, sources, choices) };
  });
  const someoneSpeaks = heard.some(({ placed, sound }) =>
    placed.some((use) => use.clip.audible && (chosenFor(use) ?? sound) === "speech"),
  );
  return heard.map(({ assetId, placed, hasPicture, sound }) => {
    let guessedKind: RecordingKind;
    // Sung words are the transcript when there are no others, as in a lyric video, or when the singer is seen.
    if (sound === "song") guessedKind = hasPicture || !someoneSpeaks ? "speech" : "music";
    else guessedKind = sound === "music" && hasPicture ? "effect" : sound;
    return { assetId, guessedKind, clips: placed.map((use) => ({ ...use, kind: chosenFor(use) ?? guessedKind })) };
  });
}

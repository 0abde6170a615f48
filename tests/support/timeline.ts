import { projectTimeline, type TimelineTranscript } from "@/lib/timeline/projection";
import { type Clip, type TimelineSnapshot, type Track, toTicks } from "@/lib/timeline/snapshot";
import { ENVELOPE_RATE, toLevel } from "@/lib/transcript/envelope";
import type { SourceTranscript } from "@/lib/transcript/source-transcript";
import type { Word } from "@/lib/transcript/word";

/** Words at an even pace. A token such as `[1.5]` is a pause of that many seconds. */
export function speak(text: string, { start = 0, pace = 0.4, language = "en" } = {}): Word[] {
  const words: Word[] = [];
  let time = start;
  for (const token of text.split(/\s+/).filter(Boolean)) {
    const pause = /^\[([\d.]+)\]$/.exec(token);
    if (!pause) {
      const end = time + pace * 0.8;
      words.push({ text: token, spaceBefore: true, start: time, end, confidence: 0.95, language, measured: true });
    }
    time += pause ? Number(pause[1]) : pace;
  }
  return words;
}

/** A whole transcribed asset, whose envelope is loud during its words and quiet between them. */
export function makeSource(
  words: readonly Word[],
  { duration = (words.at(-1)?.end ?? 0) + 1, decibels = -20, floor = -70 } = {},
): SourceTranscript {
  const envelope = new Uint8Array(Math.ceil(duration * ENVELOPE_RATE)).fill(toLevel(floor));
  for (const { start, end } of words) {
    envelope.fill(toLevel(decibels), Math.round(start * ENVELOPE_RATE), Math.round(end * ENVELOPE_RATE));
  }
  return { words, envelope, covered: [{ start: 0, end: duration }] };
}

let clips = 0;

/** A clip of the asset "a", with its times given in seconds. */
export function makeClip({ start = 0, duration = 10, trimStart = 0, trimEnd = 0, ...rest }: Partial<Clip> = {}): Clip {
  return {
    id: `clip-${++clips}`,
    kind: "video",
    name: "Clip",
    start: toTicks(start),
    duration: toTicks(duration),
    trimStart: toTicks(trimStart),
    trimEnd: toTicks(trimEnd),
    rate: 1,
    assetId: "a",
    audible: true,
    gainDecibels: 0,
    ...rest,
  };
}

/** The main track when its id is "main". Its kind follows its first clip. */
export function makeTrack(id: string, clips: Clip[], rest: Partial<Track> = {}): Track {
  const kind = clips[0]?.kind ?? "video";
  return { id, name: id, kind: kind === "image" ? "video" : kind, isMain: id === "main", clips, ...rest };
}

export function makeTimeline(tracks: Track[], rest: Partial<TimelineSnapshot> = {}): TimelineSnapshot {
  return {
    projectId: "project",
    sceneId: "scene",
    sceneName: "Main scene",
    revision: "1",
    canvas: { width: 1920, height: 1080 },
    fps: { numerator: 30, denominator: 1 },
    tracks,
    bookmarks: [],
    ...rest,
  };
}

/** One untrimmed recording for each list of words: assets "a", "b", ... on tracks "main", "track-b", ... */
export function makeTranscript(...voices: Word[][]): TimelineTranscript {
  const duration = Math.ceil(Math.max(...voices.map((words) => words.at(-1)?.end ?? 0))) + 1;
  const sources = new Map(
    voices.map((words, index) => [String.fromCharCode(97 + index), makeSource(words, { duration })]),
  );
  const tracks = [...sources.keys()].map((assetId, index) =>
    makeTrack(index ? `track-${assetId}` : "main", [makeClip({ assetId, duration, kind: index ? "audio" : "video" })]),
  );
  return projectTimeline(makeTimeline(tracks), sources);
}

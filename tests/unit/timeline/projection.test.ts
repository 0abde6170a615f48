import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { timelineRangeOf, toSourceTime } from "@/lib/timeline/clip-time";
import { projectTimeline } from "@/lib/timeline/projection";
import type { Clip, Track } from "@/lib/timeline/snapshot";
import type { SourceTranscript } from "@/lib/transcript/source-transcript";
import { joinWords } from "@/lib/transcript/word";
import { sourcesArbitrary, timelineArbitrary } from "@/tests/support/arbitraries";
import { makeClip, makeSource, makeTimeline, makeTrack, speak } from "@/tests/support/timeline";

const counting = makeSource(speak("zero one two three four five", { pace: 1 }), { duration: 10 });
const project = (tracks: Track[], sources: Record<string, SourceTranscript> = { a: counting }, choices = {}) =>
  projectTimeline(makeTimeline(tracks), new Map(Object.entries(sources)), choices);
const heard = (...clips: Partial<Clip>[]) =>
  project([makeTrack("main", clips.map(makeClip))]).words.map(({ text, start }) => `${text}@${start}`);

describe("words follow their clips", () => {
  it("through a trim and a move", () => {
    expect(heard({ start: 5, trimStart: 2, duration: 2 })).toEqual(["two@5", "three@6"]);
  });

  it("through a change of speed", () => {
    expect(heard({ start: 1, trimStart: 2, duration: 1, rate: 2 })).toEqual(["two@1", "three@1.5"]);
  });

  it("through a repeat", () => {
    expect(heard({ duration: 1 }, { start: 1, duration: 2 })).toEqual(["zero@0", "zero@1", "one@2"]);
  });

  it("through a split inside a word", () => {
    expect(heard({ duration: 1.2 }, { start: 1.2, trimStart: 1.2, duration: 1 })).toEqual(["zero@0", "one@1.2"]);
  });

  it("from a silenced video to its separated audio", () => {
    const { words, tracks } = project([
      makeTrack("main", [makeClip({ audible: false })]),
      makeTrack("sound", [makeClip({ kind: "audio", start: 2 })]),
    ]);
    expect(words[0]).toMatchObject({ text: "zero", start: 2, sourceStart: 0, trackId: "sound" });
    expect([words.length, tracks.length]).toEqual([6, 1]);
  });
});

it("lists only what plays and is not transcribed", () => {
  const partial = { ...counting, covered: [{ start: 0, end: 30 }] };
  const clips = [
    makeClip({ trimStart: 20, duration: 20 }),
    makeClip({ start: 20, assetId: "b", trimStart: 600 }),
    makeClip({ start: 30, assetId: "muted", audible: false }),
  ];
  expect(project([makeTrack("main", clips)], { a: partial }).missing).toEqual([
    { assetId: "a", ranges: [{ start: 30, end: 40 }] },
    { assetId: "b", ranges: [{ start: 600, end: 610 }] },
  ]);
});

describe("roles", () => {
  const loud = (text: string) => makeSource(speak(text, { start: 7 }), { duration: 60, decibels: -12, floor: -16 });
  const sources = {
    a: counting,
    tune: loud(""),
    song: loud("la la la la la"),
    sparse: makeSource(speak("So", { pace: 10 }), { duration: 60, floor: -45 }),
    room: makeSource([], { duration: 60 }),
  };
  const roleOf = (clip: Partial<Clip>) =>
    project([makeTrack("main", [makeClip()]), makeTrack("other", [makeClip({ kind: "audio", ...clip })])], sources)
      .tracks[1]?.role;

  it.each([
    ["music", "an instrumental", { assetId: "tune" }],
    ["music", "a song under speech", { assetId: "song" }],
    ["music", "an instrumental in which a word was heard", { assetId: "sparse" }],
    ["music", "a long library sound", { assetId: undefined, duration: 40 }],
    ["ignore", "a sound effect", { assetId: undefined, duration: 2 }],
    ["ignore", "a microphone that nobody spoke into", { assetId: "room" }],
    ["ignore", "a video with music", { assetId: "tune", kind: "video" as const }],
    ["speech", "what is not transcribed yet", { assetId: "new" }],
  ])("guesses %s for %s", (role, _, clip) => {
    expect(roleOf(clip)).toBe(role);
  });

  it("keeps the words of a song when nobody speaks", () => {
    const { words } = project([makeTrack("song", [makeClip({ kind: "audio", assetId: "song" })])], sources);
    expect(joinWords(words)).toBe("la la la la la");
  });

  it("gives way to the user's roles and names", () => {
    const tracks = [makeTrack("main", [makeClip()]), makeTrack("mic", [makeClip({ assetId: "song", kind: "audio" })])];
    const transcript = project(tracks, sources, { main: { role: "ignore" }, mic: { role: "speech", speaker: "Ada" } });
    expect([joinWords(transcript.words), transcript.speakers]).toEqual(["la la la la la", ["Ada"]]);
  });
});

describe("on any timeline", () => {
  it("words are ordered, lie inside their audible clips, and play their own source", () => {
    fc.assert(
      fc.property(timelineArbitrary, sourcesArbitrary, (timeline, sources) => {
        const { words } = projectTimeline(timeline, sources);
        const clips = new Map(timeline.tracks.flatMap((track) => track.clips).map((clip) => [clip.id, clip]));
        for (const [index, word] of words.entries()) {
          const clip = clips.get(word.clipId) as Clip;
          const { start, end } = timelineRangeOf(clip);
          expect(clip.audible).toBe(true);
          expect(word.start).toBeGreaterThanOrEqual(Math.max(start, words[index - 1]?.start ?? 0));
          expect(word.end).toBeGreaterThan(word.start);
          expect(word.end).toBeLessThanOrEqual(end);
          expect(toSourceTime(clip, word.start)).toBeGreaterThan(word.sourceStart - 1e-6);
          expect(toSourceTime(clip, word.end)).toBeLessThan(word.sourceEnd + 1e-6);
        }
      }),
    );
  });

  it("a split loses no word and doubles none", () => {
    fc.assert(
      fc.property(timelineArbitrary, sourcesArbitrary, fc.integer({ min: 1, max: 99 }), (whole, sources, percent) => {
        const { clips } = whole.tracks[0] as Track;
        const pieces = clips.flatMap((clip) => {
          const at = (clip.duration * percent) / 100;
          const rest = { start: clip.start + at, duration: clip.duration - at };
          return [
            { ...clip, duration: at },
            { ...clip, ...rest, trimStart: clip.trimStart + at * clip.rate },
          ];
        });
        const [before, after] = [clips, pieces].map((list) =>
          projectTimeline(makeTimeline([makeTrack("main", list)]), sources).words.map((word) => word.sourceStart),
        );
        expect(after).toEqual(before);
      }),
    );
  });
});

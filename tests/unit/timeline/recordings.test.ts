import { describe, expect, it } from "vitest";
import type { RecordingChoices } from "@/lib/timeline/choices";
import { projectTimeline } from "@/lib/timeline/projection";
import type { Clip, Track } from "@/lib/timeline/snapshot";
import { toParagraphs } from "@/lib/transcript/paragraphs";
import type { RecordingKind } from "@/lib/transcript/recording-kind";
import { joinWords } from "@/lib/transcript/word";
import { makeClip, makeSource, makeTimeline, makeTrack, speak } from "@/tests/support/timeline";

const loud = (text: string) => makeSource(speak(text, { start: 7 }), { duration: 60, decibels: -12, floor: -16 });
const sources = new Map(
  Object.entries({
    a: makeSource(speak("zero one two three four five", { pace: 1 }), { duration: 10 }),
    b: makeSource(speak("red green blue", { pace: 1, start: 0.5 }), { duration: 10 }),
    tune: loud(""),
    song: loud("la la la la la"),
    overBed: loud("word ".repeat(130)),
    sparse: makeSource(speak("So", { pace: 10 }), { duration: 60, floor: -45 }),
    room: makeSource([], { duration: 60 }),
  }),
);
const project = (tracks: Track[], choices: Partial<RecordingChoices> = {}) =>
  projectTimeline(makeTimeline(tracks), sources, choices);
const talk = () => makeTrack("main", [makeClip()]);
const sound = (clip: Partial<Clip>) => makeClip({ kind: "audio", ...clip });
const all = (kind: RecordingKind, ...ids: string[]) => new Map(ids.map((id) => [id, kind]));

describe("kinds", () => {
  it.each<[RecordingKind, string, Partial<Clip>, RecordingKind?]>([
    ["music", "an instrumental", { assetId: "tune" }],
    ["music", "an instrumental that was taken for speech", { assetId: "tune" }, "speech"],
    ["music", "a song under speech", { assetId: "song" }],
    ["music", "a song that was transcribed all the same", { assetId: "song" }, "music"],
    ["music", "an instrumental in which a word was heard", { assetId: "sparse" }],
    ["music", "a long library sound", { assetId: undefined, duration: 40 }],
    ["music", "a jingle", { assetId: "new", duration: 6 }, "music"],
    ["effect", "a short library sound", { assetId: undefined, duration: 2 }],
    ["effect", "a microphone that nobody spoke into", { assetId: "room" }, "speech"],
    ["effect", "a video with music", { assetId: "new", kind: "video" }, "music"],
    ["speech", "what nothing is known of", { assetId: "new" }],
    ["speech", "talk over a bed of music", { assetId: "overBed" }, "speech"],
    ["speech", "talk that was taken for music", { assetId: "overBed" }, "music"],
    ["speech", "talk that was taken for an effect", { assetId: "b" }, "effect"],
  ])("guesses %s for %s", (kind, _, clip, detected) => {
    const choices = detected && { detected: all(detected, clip.assetId as string) };
    const { recordings } = project([talk(), makeTrack("other", [sound(clip)])], choices);
    expect(recordings[1]).toMatchObject({ kind, guessedKind: kind, trackIds: ["other"] });
  });

  it("belong to each recording on a track, and only speech is missing", () => {
    const clips = ["music", "effect", "speech"].map((assetId, index) => sound({ assetId, start: index * 10 }));
    const detected = new Map([...all("music", "music"), ...all("effect", "effect")]);
    const { clipKinds, missing, untried } = project([talk(), makeTrack("mixed", clips)], { detected });
    expect(clips.map(({ id }) => clipKinds.get(id))).toEqual(["music", "effect", "speech"]);
    expect([missing.map(({ assetId }) => assetId), untried]).toEqual([["speech"], []]);
  });

  it("leave a lone song to be tried for words, which are then the transcript", () => {
    const alone = (assetId: string) =>
      project([makeTrack("song", [sound({ assetId })])], { detected: all("music", assetId) });
    expect(alone("new")).toMatchObject({ missing: [], untried: [{ assetId: "new", ranges: [{ start: 0, end: 10 }] }] });
    expect(joinWords(alone("song").words)).toBe("la la la la la");
  });

  it("follow the user's word on a recording, then on its track", () => {
    const tracks = [talk(), makeTrack("mic", [sound({ assetId: "song" })])];
    const trackChoices = { main: { role: "ignore" }, mic: { role: "speech", speaker: "Ada" } } as const;
    const byTrack = project(tracks, { trackChoices });
    expect([joinWords(byTrack.words), byTrack.speakers]).toEqual(["la la la la la", ["Ada"]]);
    const { recordings } = project(tracks, { trackChoices, chosen: all("music", "song") });
    expect(recordings.map(({ kind }) => kind)).toEqual(["effect", "music"]);
  });
});

describe("speakers", () => {
  const read = (tracks: Track[], names: Record<string, string> = {}) =>
    toParagraphs(project(tracks, { speakerNames: new Map(Object.entries(names)) }).words).map(
      ({ speaker, words }) => `${speaker}: ${joinWords(words)}`,
    );
  const inTurn = (second: Partial<Clip> = {}) =>
    makeTrack("main", [makeClip({ duration: 2 }), makeClip({ assetId: "b", start: 2, duration: 2, ...second })]);

  it("are one for recordings that follow each other, until one is named", () => {
    expect(read([inTurn()])).toEqual(["Speaker 1: zero one red green"]);
    expect(read([inTurn()], { b: "Ada" })).toEqual(["Speaker 1: zero one", "Ada: red green"]);
  });

  it("stay the same when sound is separated, even in mid-sentence", () => {
    const middle = { start: 2, trimStart: 2, duration: 0.9 };
    const pictures = [{ duration: 2 }, { ...middle, audible: false }, { start: 2.9, trimStart: 2.9, duration: 3 }];
    const tracks = [makeTrack("main", pictures.map(makeClip)), makeTrack("sound", [sound(middle)])];
    expect(read(tracks)).toEqual(["Speaker 1: zero one two three four five"]);
    expect(read(tracks, { a: "Ada" })).toEqual(["Ada: zero one two three four five"]);
    const whole = makeTrack("sound", [sound({ assetId: "b", start: 2, duration: 2 })]);
    expect(read([inTurn({ audible: false }), whole])).toEqual(["Speaker 1: zero one red green"]);
  });

  it("are two for two microphones, also when their pictures take turns on one track", () => {
    const pictures = [makeClip({ duration: 2, audible: false }), makeClip({ assetId: "b", start: 2, audible: false })];
    const microphones = ["a", "b"].map((assetId) => makeTrack(assetId, [sound({ assetId })]));
    for (const tracks of [microphones, [makeTrack("main", pictures), ...microphones]]) {
      expect(project(tracks).speakers).toEqual(["Speaker 1", "Speaker 2"]);
    }
  });
});

import fc from "fast-check";
import { type Clip, type TimelineSnapshot, type Track, toTicks } from "@/lib/timeline/snapshot";
import type { RecordingKind } from "@/lib/transcript/recording-kind";
import type { SourceTranscripts } from "@/lib/transcript/source-transcript";
import type { Word } from "@/lib/transcript/word";
import { makeClip, makeSource, makeTimeline, makeTrack, speak } from "./timeline";

const ASSETS = ["a", "b", "c"];
const ASSET_SECONDS = 60;
const FRAME_TICKS = 4000;
const VOCABULARY = "a the we cut video, today. really? um, so pricing extraordinarily café Yes. and then".split(" ");

/** Words in order, with pauses of all lengths, inside a minute. */
export const wordsArbitrary: fc.Arbitrary<Word[]> = fc
  .array(
    fc.record({
      text: fc.constantFrom(...VOCABULARY),
      length: fc.integer({ min: 4, max: 90 }),
      pause: fc.oneof({ weight: 5, arbitrary: fc.integer({ min: 0, max: 15 }) }, fc.integer({ min: 15, max: 300 })),
    }),
    { maxLength: 120, size: "max" },
  )
  .map((spoken) => {
    let time = 0;
    return spoken
      .map(({ text, length, pause }) => {
        time += pause + length;
        return { ...(speak(text)[0] as Word), start: (time - length) / 100, end: time / 100 };
      })
      .filter((word) => word.end <= ASSET_SECONDS);
  });

const clipsArbitrary = fc.array(
  fc.record({
    assetId: fc.constantFrom(...ASSETS),
    gap: fc.oneof(fc.constant(0), fc.integer({ min: 0, max: 90 })),
    frames: fc.integer({ min: 1, max: 400 }),
    trimStart: fc.integer({ min: 0, max: toTicks(30) }),
    rate: fc.constantFrom(1, 1, 1, 0.5, 1.25, 2),
    audible: fc.constantFrom(true, true, true, false),
  }),
  { minLength: 1, maxLength: 6 },
);

/** One to three tracks of clips on frame boundaries, with gaps, trims, repeats, speed changes and mutes. */
export const timelineArbitrary: fc.Arbitrary<TimelineSnapshot> = fc
  .array(clipsArbitrary, { minLength: 1, maxLength: 3 })
  .map((tracks) =>
    makeTimeline(
      tracks.map((clips, trackIndex) => {
        let end = 0;
        return makeTrack(
          trackIndex ? `track-${trackIndex}` : "main",
          clips.map(({ gap, frames, ...rest }, index): Clip => {
            const duration = frames * FRAME_TICKS;
            end += gap * FRAME_TICKS + duration;
            return {
              ...makeClip({ id: `clip-${trackIndex}-${index}`, kind: trackIndex ? "audio" : "video" }),
              ...rest,
              start: end - duration,
              duration,
              trimEnd: toTicks(ASSET_SECONDS) - rest.trimStart - duration * rest.rate,
            };
          }),
        );
      }),
    ),
  );

/** What `musicTrackArbitrary`'s assets are. */
export const MUSIC_TRACK_KINDS = new Map<string, RecordingKind>([
  ["song", "music"],
  ["tune", "music"],
  ["bang", "effect"],
  ["voice", "speech"],
]);

/**
 * A track "music" of up to five clips: songs, a library sound, effects and speech, touching or apart. Some songs are
 * split and play on, and some have little or none of their recording to spare.
 */
export const musicTrackArbitrary: fc.Arbitrary<Track> = fc
  .array(
    fc.record({
      assetId: fc.constantFrom("song", "song", "tune", undefined, "bang", "voice"),
      playsOn: fc.boolean(),
      gap: fc.oneof(fc.constant(0), fc.integer({ min: 0, max: 60 })),
      frames: fc.integer({ min: 4, max: 300 }),
      trimStart: fc.oneof(fc.constant(0), fc.integer({ min: 0, max: toTicks(30) })),
      spare: fc.constantFrom(0, toTicks(0.5), toTicks(100)),
      rate: fc.constantFrom(1, 1, 1, 1.25),
    }),
    { minLength: 1, maxLength: 5 },
  )
  .map((specs) => {
    const clips: Clip[] = [];
    let split: Clip[] = [];
    for (const [index, { playsOn, gap, frames, spare, ...spec }] of specs.entries()) {
      const previous = clips.at(-1);
      const end = previous ? previous.start + previous.duration : 0;
      const clip = { ...makeClip({ id: `music-${index}`, kind: "audio" }), ...spec, start: end + gap * FRAME_TICKS };
      clip.duration = frames * FRAME_TICKS;
      if (previous && playsOn) {
        const { assetId, rate, trimStart, duration } = previous;
        Object.assign(clip, { assetId, rate, start: end, trimStart: trimStart + duration * rate });
      } else split = [];
      split.push(clip);
      // A library sound is music by its length.
      const length = clip.trimStart + clip.duration * clip.rate + (clip.assetId ? spare : toTicks(10));
      for (const piece of split) piece.trimEnd = length - piece.trimStart - piece.duration * piece.rate;
      clips.push(clip);
    }
    return makeTrack("music", clips);
  });

/** A transcript for each asset that `timelineArbitrary` uses. */
export const sourcesArbitrary: fc.Arbitrary<SourceTranscripts> = fc
  .tuple(...ASSETS.map(() => wordsArbitrary))
  .map((all) => new Map(ASSETS.map((id, index) => [id, makeSource(all[index] ?? [], { duration: ASSET_SECONDS })])));

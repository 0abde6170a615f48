import { expect, it } from "vitest";
import { projectTimeline } from "@/lib/timeline/projection";
import type { Clip } from "@/lib/timeline/snapshot";
import { toParagraphs } from "@/lib/transcript/paragraphs";
import type { SourceTranscript } from "@/lib/transcript/source-transcript";
import { joinWords, type Word } from "@/lib/transcript/word";
import { makeClip, makeSource, makeTimeline, makeTrack, speak } from "@/tests/support/timeline";

/** A recording of several voices, each at its own level, in which the recogniser found `words`. */
function record(words: Word[], ...voices: [Word[], number][]): SourceTranscript {
  const envelopes = voices.map(([said, decibels]) => makeSource(said, { duration: 10, decibels }).envelope);
  const source = makeSource(words, { duration: 10 });
  return { ...source, envelope: source.envelope.map((_, at) => Math.max(...envelopes.map((one) => one[at] ?? 0))) };
}

function read(sources: Record<string, SourceTranscript>, clips: Record<string, Partial<Clip>> = {}): string[] {
  const tracks = Object.keys(sources).map((id) => makeTrack(id, [makeClip({ assetId: id, ...clips[id] })]));
  const choices = { speakerNames: new Map(tracks.map(({ id }) => [id, id])) };
  const { words } = projectTimeline(makeTimeline(tracks), new Map(Object.entries(sources)), choices);
  return toParagraphs(words).map(({ speaker, words }) => `${speaker}: ${joinWords(words)}`);
}

const question = speak("How did you get started?");
const answer = speak("By accident, to be honest.", { start: 2.1 });
const both = [...question, ...answer];
const interview = ["host: How did you get started?", "guest: By accident, to be honest."];
const host = record(both, [question, -18], [answer, -33]);
const guest = record(both, [question, -35], [answer, -20]);

it("gives each turn to its own microphone, not to the other one or the camera", () => {
  expect(read({ camera: record(both, [both, -28]), host, guest })).toEqual(interview);
});

it("does so when the tracks are a little out of step", () => {
  expect(read({ host, guest }, { guest: { start: 0.2 } })).toEqual(interview);
});

it("drops bleed that was misheard", () => {
  const misheard = [...speak("How did Hugh bet started?"), ...answer];
  expect(read({ host, guest: { ...guest, words: misheard } })).toEqual(interview);
});

it("drops faint bleed of which no word was heard right", () => {
  const garbled = [...speak("Wow dead Hugh bet charted"), ...answer];
  expect(read({ host: { ...host, words: question }, guest: { ...guest, words: garbled } })).toEqual(interview);
});

it("keeps a remark made over the other's speech", () => {
  const remark = speak("Ha!", { start: 0.8 });
  const heard = question.with(2, remark[0] as Word);
  expect(
    read({ host: record(question, [question, -18]), guest: record(heard, [question, -35], [remark, -22]) }),
  ).toEqual(["host: How did you get started?", "guest: Ha!"]);
});

it("keeps a quiet speaker who talks at the same time, even where a word coincides", () => {
  const other = speak("Sorry, go on you first", { start: 0.1, pace: 0.27 });
  expect(read({ host: record(question, [question, -15]), guest: record(other, [other, -32]) })).toEqual([
    "host: How did you get started?",
    "guest: Sorry, go on you first",
  ]);
});

it("keeps someone whom only the camera heard", () => {
  expect(read({ host: record(both, [both, -30]), guest: record(answer, [answer, -20]) })).toEqual(interview);
});

it("does not alternate between two tracks that are about as loud", () => {
  const uneven = record(question, ...question.map((word, index): [Word[], number] => [[word], index % 2 ? -18 : -23]));
  expect(read({ camera: uneven, host: record(question, [question, -20]) })).toEqual([interview[0]]);
});

it("counts a clip's volume", () => {
  const sources = { camera: record(question, [question, -15]), host: record(question, [question, -20]) };
  expect(read(sources, { camera: { gainDecibels: -20 } })).toEqual([interview[0]]);
});

import { readFileSync } from "node:fs";
import fc from "fast-check";
import { describe, expect, test } from "vitest";
import type { RecordingChoices } from "@/lib/timeline/choices";
import { listCuts } from "@/lib/timeline/cuts/joins";
import { cutsAt, placeOf, toScript } from "@/lib/timeline/script";
import type { Clip } from "@/lib/timeline/snapshot";
import { joinWords, type Word } from "@/lib/transcript/word";
import { sourcesArbitrary, timelineArbitrary } from "@/tests/support/arbitraries";
import { CutScene } from "@/tests/support/cut-scene";
import { channel } from "@/tests/support/keyframes";
import { makeClip, makeSource, makeTimeline, makeTrack, speak } from "@/tests/support/timeline";

const NAMES = { speakerNames: new Map(Object.entries({ a: "Ada", b: "Ben" })) };
const sourcesOf = (voices: Record<string, Word[]>, duration = 10) =>
  new Map(Object.entries(voices).map(([id, words]) => [id, makeSource(words, { duration })]));

function talk(voices: Record<string, Word[]>, choices: Partial<RecordingChoices> = NAMES, ofB: Partial<Clip> = {}) {
  const tracks = [makeTrack("main", [makeClip()]), makeTrack("b", [makeClip({ assetId: "b", kind: "audio", ...ofB })])];
  return new CutScene(makeTimeline(tracks), sourcesOf(voices), choices);
}

/** Each row, with its struck words in brackets. */
const read = ({ transcript }: CutScene) =>
  toScript(transcript, listCuts(transcript)).rows.map(({ speaker, words, cuts }) => {
    const texts = words.map(({ text }) => text);
    for (const { position, cut } of cuts.toReversed()) texts.splice(position, 0, `[${joinWords(cut.words)}]`);
    return `${speaker}: ${texts.join(" ")}`;
  });

/** A word a second. */
const say = (text: string, start = 0) => speak(text, { pace: 1, start });

describe("struck words", () => {
  test("lie in their own speaker's paragraph, even when the other's is nearer", () => {
    const scene = talk({ a: say("How so?"), b: say("Um, [1] by accident.", 2) }).cut([1.9, 3]);
    expect(read(scene)).toEqual(["Ada: How so?", "Ben: [Um,] by accident."]);
  });

  test("stay inside their sentence while the other talks too", () => {
    const voices = { a: say("This is the acoustic corpus. [3] Next one."), b: say("Yes.", 1.2) };
    const [first] = read(talk(voices).cut([2.95, 3.9]));
    expect(first).toBe("Ada: This is the [acoustic] corpus.");
  });

  test("are shared out between speakers, and get a row where nothing else of a turn is left", () => {
    const voices = { a: say("One two. [2] Five six."), b: say("Three four.", 2) };
    const scene = talk(voices).cut([0.9, 4.9]);
    expect(read(scene)).toEqual(["Ada: One [two.]", "Ben: [Three four.]", "Ada: [Five] six."]);
    expect(cutsAt(toScript(scene.transcript, listCuts(scene.transcript)), { from: 0, to: 1 })).toHaveLength(1);
  });

  test("keep their speaker when all of the recording is cut", () => {
    const voices = { a: say("One two. [2] Five six."), b: say("Three four.") };
    const rows = (choices: Partial<RecordingChoices>) =>
      read(talk(voices, choices, { start: 2, duration: 2 }).cut([2, 4]));
    expect(rows(NAMES)).toEqual(["Ada: One two.", "Ben: [Three four.]", "Ada: Five six."]);
    expect(rows({})[1]).toBe("Speaker 2: [Three four.]");
  });

  test("are shown once when two microphones heard them", () => {
    const scene = talk({ a: say("One two three four five."), b: say("One two three four five.") }, NAMES, {
      gainDecibels: -12,
    });
    expect(read(scene.cut([0.9, 1.9]))).toEqual(["Ada: One [two] three four five."]);
  });

  test("follow a correction, and go with the transcript, of which the project holds no text", () => {
    const scene = talk({ a: say("Hello Andi there."), b: [] });
    scene.edit(({ tracks }) =>
      Object.assign(tracks.main.elements[0] ?? {}, { animations: { opacity: channel([0, 1], [5, 0]) } }),
    );
    expect(JSON.stringify(scene.cut([0.9, 1.9]).content)).not.toContain("Andi");
    scene.sources = sourcesOf({ a: say("Hello Andy there.") });
    expect(read(scene.edit(() => {}))).toEqual(["Ada: Hello [Andy] there."]);
    scene.sources = new Map();
    expect(listCuts(scene.edit(() => {}).transcript)).toMatchObject([{ words: [] }]);
  });

  test("are all in the script, under their speakers, and leave every other word its place", () => {
    const ranges = fc.array(fc.tuple(fc.nat(300), fc.integer({ min: 1, max: 60 })), { maxLength: 6 });
    fc.assert(
      fc.property(timelineArbitrary, sourcesArbitrary, ranges, (timeline, sources, tenths) => {
        const { transcript } = new CutScene(timeline, sources).cut(
          ...tenths.map(([at, length]): [number, number] => [at / 10, (at + length) / 10]),
        );
        const cuts = listCuts(transcript);
        const script = toScript(transcript, cuts);
        expect(script.tokens).toEqual(toScript(transcript, []).tokens);
        expect(script.tokens.map((word) => placeOf(script, word))).toEqual([...script.tokens.keys()]);
        const shown = script.rows.flatMap(({ speaker, cuts }) =>
          cuts.flatMap(({ cut }) => cut.words.map((word) => ({ word, speaker }))),
        );
        expect(shown.filter(({ word, speaker }) => word.speaker !== speaker)).toEqual([]);
        expect(shown).toHaveLength(cuts.flatMap(({ words }) => words).length);
      }),
      { numRuns: 50 },
    );
  });
});

describe("a scene that release 0.1.0 cut", () => {
  const { project, assets } = JSON.parse(readFileSync("tests/fixtures/stored-data/format-1-project.json", "utf8"));
  const assetId = assets[0].id;
  function open(): CutScene {
    const sources = sourcesOf(
      { [assetId]: [...speak("Uh,", { start: 2.8 }), ...speak("next month.", { start: 20.8 })] },
      22,
    );
    const clips = assets.map(({ id }: { id: string }) => makeClip({ assetId: id }));
    return new CutScene(makeTimeline([makeTrack("main", clips)]), sources).edit((content) => {
      Object.assign(
        content,
        structuredClone({ tracks: project.scenes[0].tracks, bookmarks: project.scenes[0].bookmarks }),
      );
    });
  }
  const struck = ({ transcript }: CutScene) => listCuts(transcript).map(({ words }) => joinWords(words));

  test("shows its cuts in the words of the present transcript, also those of a clip with keyframes", () => {
    expect(struck(open())).toEqual(["Uh,", "next month."]);
    const animated = open().edit(({ tracks }) => {
      const { records } = tracks.main.scribe.cuts;
      for (const { parts } of records) parts[0].origin = undefined;
    });
    expect(struck(animated)).toEqual(["Uh,", "next month."]);
  });

  test("gives up the text in its note at the next cut, and still restores", () => {
    const rewritten = open().cut([0, 0.2]);
    expect(JSON.stringify(rewritten.content.tracks.main)).not.toContain("week");
    expect(struck(rewritten).filter(Boolean)).toEqual(["Uh,", "next month."]);
    for (const scene of [open(), rewritten]) {
      expect(scene.restore().content.tracks.main.elements).toMatchObject([
        { startTime: 0, duration: 2_632_000, trimStart: 0 },
      ]);
    }
  });
});

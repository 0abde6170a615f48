import { expect, test } from "vitest";
import { findVoices } from "@/lib/speech/speakers/find-voices";
import { toRuns } from "@/lib/speech/speakers/segmentation";
import { linkVoices, voiceIn, voicesOfWords } from "@/lib/transcript/voices";
import { hearTurns, inRotation, type Turn } from "@/tests/support/speakers/made-up";
import { speak } from "@/tests/support/timeline";

const heard = (turns: Turn[], common = 0) => ({ covered: [], excerpts: hearTurns(turns, common) });
const labels = (turns: Turn[], count?: number, common = 0) => {
  const [found] = findVoices([heard(turns, common)], count);
  return turns.map((turn) => voiceIn(found, [turn]));
};
const people = (turns: Turn[]) => turns.map(({ person }) => person);

test.for([1, 2, 7])("an hour of %i people gives as many voices", (count) => {
  const turns = inRotation([...Array(count).keys()], 3600);
  expect(labels(turns)).toEqual(people(turns));
});

test("like voices are two when the segmentation hears them side by side, or when the user says so", () => {
  const talk = inRotation([0, 1], 120);
  expect(labels(talk, undefined, 0.72)).toEqual(people(talk));
  const speeches = inRotation([0, 0, 0, 1, 1, 1], 120);
  expect(new Set(labels(speeches, undefined, 0.72)).size).toBe(1);
  expect(labels(speeches, 2, 0.72)).toEqual(people(speeches));
});

test("a laugh is no person, and does not use up the count", () => {
  const talk = inRotation([0, 0, 0, 1, 1, 1], 1200);
  const laugh = { start: 1200, end: 1203, person: 5 };
  expect(new Set(labels([...talk, laugh])).size).toBe(2);
  expect(labels([...talk, laugh], 2, 0.72).slice(0, -1)).toEqual(people(talk));
});

test("a count joins the closest voices, and never divides one that is one", () => {
  expect(new Set(labels(inRotation([0, 1, 2], 90), 2)).size).toBe(2);
  expect(new Set(labels(inRotation([0], 90), 3)).size).toBe(1);
});

test("a person is the same in each recording, and those counted as two stay two", () => {
  const link = (found: ReturnType<typeof findVoices>) => [
    ...linkVoices(new Map(found.map((one, at) => [`${at}`, one]))).values(),
  ];
  const each = [[0, 1], [2, 1], [0]].flatMap((who) => findVoices([heard(inRotation(who, 30))]));
  const [[ada, ben], [cy, benAgain], [adaAgain]] = link(each);
  expect([adaAgain, benAgain, new Set([ada, ben, cy]).size]).toEqual([ada, ben, 3]);

  const twins = [0, 1].map((person) => heard(inRotation([person], 60), 0.72));
  expect(new Set(link(twins.flatMap((one) => findVoices([one]))).flat()).size).toBe(1);
  expect(new Set(link(findVoices(twins, 2)).flat()).size).toBe(2);
});

test("where two speak at once, the one who had the floor keeps it", () => {
  const scores = [2, 4, 4, 1, 0, 6, 3].flatMap((best) => Array.from({ length: 7 }, (_, at) => Number(at === best)));
  const runs = toRuns(Float32Array.from(scores)).map(({ voice, alone }) => `${voice}${alone ? "" : "+"}`);
  expect(runs).toEqual(["1", "1+", "0", "2+", "2"]);
});

test("a change of voice moves to the sentence's end, and a listener's sound takes no word", () => {
  const words = speak("One two three four. Five six seven eight.");
  const voicesWith = (spoken: typeof words, ...changes: number[]) => {
    const turns = [0, ...changes].map((start, at) => ({ start, end: changes[at] ?? 9, voice: at % 2 }));
    return voicesOfWords(spoken, { covered: [], voices: [], turns }).join("");
  };
  expect([1.2, 1.6, 2].map((time) => voicesWith(words, time))).toEqual(Array(3).fill("00001111"));
  expect(voicesWith(words, 0.8)).toBe("00111111");
  expect(voicesWith(words, 0.4, 0.8)).toBe("00000000");
  const untimed = words.map((word) => ({ ...word, measured: false }));
  expect(voicesWith(untimed, 1)).toBe("00001111");
});

import fc from "fast-check";
import { describe, expect, test } from "vitest";
import type { CueWord } from "@/lib/captions/cue";
import { buildCues } from "@/lib/captions/cues";
import { type CueRules, lengthOf, SHORTS_RULES, SUBTITLE_RULES } from "@/lib/captions/rules";
import { linesOf } from "@/lib/captions/text";
import { FILE_CLOCK } from "@/lib/captions/timing";
import { projectTimeline } from "@/lib/timeline/projection";
import { tokenize } from "@/lib/transcript/retype";
import { sourcesArbitrary, timelineArbitrary, wordsArbitrary } from "@/tests/support/arbitraries";
import { makeTranscript, speak } from "@/tests/support/timeline";

const build = (words: CueWord[], rules = SUBTITLE_RULES) => buildCues(words, rules, FILE_CLOCK);
const texts = (words: CueWord[], rules?: CueRules) => build(words, rules).map((cue) => linesOf(cue).join("\n"));
const say = (text: string, language: string) =>
  tokenize(text).map((word, index) => ({ ...word, language, start: index * 0.3, end: index * 0.3 + 0.3 }));

describe("where cues break", () => {
  test("at sentences, but not after a title", () => {
    expect(texts(speak("We met Dr. Jones at noon. She was very late."))).toEqual([
      "We met Dr. Jones at noon.",
      "She was very late.",
    ]);
  });

  test("at the clause, when a sentence is too long for one cue", () => {
    const sentence =
      "When the dough has rested for an hour in a warm place, you can shape it into two loaves and put them in the oven.";
    expect(texts(speak(sentence, { pace: 0.3 }))).toEqual([
      "When the dough has rested\nfor an hour in a warm place,",
      "you can shape it into two loaves\nand put them in the oven.",
    ]);
  });

  test("at a long pause, so that no word shows before its time", () => {
    expect(texts(speak("and the winner is [2] the blue team"))).toEqual(["and the winner is", "the blue team"]);
  });

  test("a reply too brief to read joins its neighbour", () => {
    expect(texts(speak("Yes. That is right.", { pace: 0.25 }))).toEqual(["Yes. That is right."]);
  });

  test("Chinese keeps to 16 characters, gains no spaces, and breaks at its punctuation", () => {
    const text = "今天我们来做面包，需要面粉、黄油和蜂蜜。整个过程大约需要一个小时，请大家耐心等待。";
    expect(texts(say(text, "zh"))).toEqual([
      "今天我们来做面包，\n需要面粉、黄油和蜂蜜。",
      "整个过程大约需要一个小时，\n请大家耐心等待。",
    ]);
  });

  test("no Japanese line starts with a particle or a closing mark, or ends with an opening one", () => {
    const text = "今日は「天然酵母」を使って美味しいパンを焼く方法を皆さんに紹介したいと思います。";
    for (const rules of [SUBTITLE_RULES, SHORTS_RULES]) {
      const lines = texts(say(text, "ja"), rules).flatMap((cue) => cue.split("\n"));
      expect(lines.join("")).toBe(text);
      expect(lines.filter((line) => /^[をはにと」。っ]|「$/.test(line))).toEqual([]);
    }
  });

  test("Hebrew and Arabic lines carry their direction, even one that starts with a Latin word", () => {
    expect(texts(say("OpenCut הוא עורך וידאו.", "he"))).toEqual(["\u202bOpenCut הוא עורך וידאו.\u202c"]);
    expect(texts(say("كيف حالك؟", "ar"))).toEqual(["\u202bكيف حالك؟\u202c"]);
    expect(texts(say("The word שלום means peace.", "en"))).toEqual(["The word שלום means peace."]);
  });

  test("two people who talk at once get a line each", () => {
    const { words } = makeTranscript(speak("I think we should leave now."), speak("No, not yet.", { start: 0.9 }));
    expect(texts(words)).toEqual(["- I think we should leave now.\n- No, not yet."]);
  });
});

describe("how long cues show", () => {
  test("one word stays long enough to read", () => {
    expect(build(speak("Hi.", { start: 2, pace: 0.2 }))).toMatchObject([{ start: 2, end: 2.834 }]);
  });

  test("fast speech stays up for its reading time where there is room", () => {
    const [cue] = build(speak("Absolutely extraordinary circumstances", { pace: 0.3 }));
    expect(38 / (cue?.end ?? 0)).toBeLessThanOrEqual(17);
  });

  test("a short blank is closed to the gap, and a long one is left", () => {
    const cues = build(speak("This is the first. [0.6] This is the second. [4] This is the third."));
    expect(cues.map(({ start, end }) => [start, end])).toEqual([
      [0, 2.117],
      [2.2, 4.12],
      [7.8, 9.72],
    ]);
  });
});

const rulesArbitrary = fc
  .tuple(fc.constantFrom(SUBTITLE_RULES, SHORTS_RULES), fc.constantFrom(Infinity, 1, 3))
  .map(([rules, words]) => ({ ...rules, words }));

test("on any timeline, cues never overlap, lose no word and keep to their rules", () => {
  fc.assert(
    fc.property(timelineArbitrary, sourcesArbitrary, rulesArbitrary, (timeline, sources, rules) => {
      const { words, speakers } = projectTimeline(timeline, sources);
      const cues = buildCues(words, rules, { rate: 30, end: Infinity });
      const shown = cues.flatMap((cue) => cue.lines.flat());
      for (const speaker of speakers) {
        const own = (all: typeof words) => all.filter((word) => word.speaker === speaker).map(({ start }) => start);
        expect(own(shown)).toEqual(own(words));
      }
      for (const [index, cue] of cues.entries()) {
        expect(cue.start).toBeGreaterThanOrEqual(cues[index - 1]?.end ?? 0);
        expect(cue.end).toBeGreaterThan(cue.start);
        expect(cue.end - cue.start).toBeLessThanOrEqual(rules.maxDuration + 1e-6);
        expect(cue.lines.length).toBeLessThanOrEqual(rules.lines);
        expect(Math.max(...linesOf(cue).map(lengthOf))).toBeLessThanOrEqual(rules.lineLength);
      }
    }),
  );
});

test("one speaker's cue appears with its first word, and is brief only when the next one is due", () => {
  fc.assert(
    fc.property(wordsArbitrary, rulesArbitrary, (words, rules) => {
      const cues = build(words, rules);
      for (const [index, cue] of cues.entries()) {
        expect(cue.start).toBeCloseTo(cue.lines[0]?.[0]?.start ?? Number.NaN, 2);
        expect(cue.lines.flat().length).toBeLessThanOrEqual(rules.words);
        const room = (cues[index + 1]?.start ?? Infinity) - rules.gap - cue.start;
        expect(cue.end - cue.start).toBeGreaterThan(Math.min(rules.minDuration, room) - 0.002);
      }
    }),
  );
});

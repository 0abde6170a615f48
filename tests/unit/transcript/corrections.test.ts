import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { applyCorrections, correctPassage, isDoubtful } from "@/lib/transcript/corrections";
import { findPlaces } from "@/lib/transcript/places";
import { replacePlaces } from "@/lib/transcript/replace";
import { joinWords, type Word } from "@/lib/transcript/word";
import { wordsArbitrary } from "@/tests/support/arbitraries";
import { speak } from "@/tests/support/timeline";

const correct = (words: readonly Word[], indexes: number[], text: string) =>
  correctPassage(
    indexes.map((index) => ({ assetId: "a", words, index })),
    text,
  );
const times = (words: readonly Word[]) => words.map(({ start, end }) => [start, end]);
const shift = (words: Word[], by: number) => words.map((w) => ({ ...w, start: w.start + by, end: w.end + by }));

describe("a correction", () => {
  const words = speak("We use open cut every day.", { start: 1 });

  it("keeps each word's times when it goes word for word", () => {
    const corrected = applyCorrections(words, correct(words, [0, 1, 2], "They love open"));
    expect(joinWords(corrected)).toBe("They love open cut every day.");
    expect(times(corrected)).toEqual(times(words));
  });

  it("joins words into their whole stretch, and leaves the rest of the passage alone", () => {
    const corrected = applyCorrections(words, correct(words, [0, 1, 2, 3, 4, 5], "We use OpenCut every day."));
    expect(corrected[2]).toMatchObject({ text: "OpenCut", start: words[2]?.start, end: words[3]?.end, measured: true });
    expect(corrected.toSpliced(2, 1)).toEqual(words.toSpliced(2, 2));
  });

  it("does not claim to have measured the edges between added words", () => {
    const corrected = applyCorrections(words, correct(words, [4, 5], "every single day."));
    expect(corrected.slice(4).map(({ text, measured }) => [text, measured])).toEqual([
      ["every", false],
      ["single", false],
      ["day.", true],
    ]);
  });

  it("leaves alone the words that were cut out of the passage", () => {
    const corrected = applyCorrections(words, correct(words, [1, 4], "edit each"));
    expect(joinWords(corrected)).toBe("We edit open cut each day.");
  });

  it.each([-0.2, -0.1, 0.1, 0.2])("outlives a transcription whose times differ by %d s", (drift) => {
    const again = shift(speak("We use Oak and Kurt every day.", { start: 1 }), drift).map((word, index) => {
      const [start, end] = index < 2 ? [0, 0] : index < 5 ? [-0.13 * (index - 2), -0.13 * (index - 1)] : [-0.4, -0.4];
      return { ...word, start: word.start + start, end: word.end + end };
    });
    expect(joinWords(applyCorrections(again, correct(words, [2, 3], "OpenCut")))).toBe("We use OpenCut every day.");
  });

  it("goes into the gap when a later transcription has no word there", () => {
    const again = speak("We use [0.8] every day.", { start: 1 });
    expect(joinWords(applyCorrections(again, correct(words, [2, 3], "OpenCut")))).toBe("We use OpenCut every day.");
  });

  it("confirms a doubtful word that is typed again", () => {
    const doubted = words.with(2, { ...(words[2] as Word), confidence: 0.2 });
    expect(doubted.filter(isDoubtful)).toHaveLength(1);
    expect(applyCorrections(doubted, correct(doubted, [1, 2], "use open")).filter(isDoubtful)).toEqual([]);
  });

  it("gives the typed text with ordered times, however many are stacked", () => {
    const typed = fc.array(fc.constantFrom("a", "the", "Kubernetes", "so,"), { maxLength: 5 });
    const edits = fc.array(fc.tuple(fc.nat(), fc.integer({ min: 1, max: 4 }), typed), { maxLength: 6 });
    fc.assert(
      fc.property(wordsArbitrary, edits, (original, changes) => {
        const corrections = [];
        let current: readonly Word[] = original;
        for (const [at, length, text] of changes) {
          const from = at % (current.length || 1);
          const indexes = current.slice(from, from + length).map((_, offset) => from + offset);
          if (indexes.length === 0) break;
          const expected = current.map((word) => word.text).toSpliced(from, length, ...text);
          corrections.push(...correct(current, indexes, text.join(" ")));
          current = applyCorrections(original, corrections);
          expect(current.map((word) => word.text)).toEqual(expected);
          expect(times(current).flat()).toEqual(
            times(current)
              .flat()
              .toSorted((a, b) => a - b),
          );
        }
      }),
    );
  });
});

describe("replacing everywhere", () => {
  function replace(words: Word[], phrase: string, replacement: string) {
    const sure = findPlaces(words, phrase).filter(({ sure }) => sure);
    return joinWords(applyCorrections(words, replacePlaces("a", words, sure, replacement).corrections));
  }

  it.each([
    ['Open cut, or "open cut"? Not open cutter.', "open cut", "OpenCut", 'OpenCut, or "OpenCut"? Not open cutter.'],
    ["Their it is. Over their.", "their", "there", "There it is. Over there."],
    ["I eat an Apple.", "apple", "apple", "I eat an apple."],
    ["Ask (Zoë), please.", "zoe", "Chloe", "Ask (Chloe), please."],
    ["I write C++ daily.", "C++", "C#", "I write C# daily."],
    ["Thanks Bob, bye.", "bob", "Rob.", "Thanks Rob. bye."],
    ["no no no", "no", "not so", "not so not so not so"],
    ["It is, like, fine", "like", "", "It is, fine"],
    ["Andi left, and I think Andi knew.", "Andi", "Andy", "Andy left, and I think Andy knew."],
    ["Andi and I", "and I", "and me", "Andi and me"],
    [
      "Catherine's aunt, Catherine’s. (Catherine-like)",
      "Catherine",
      "Kathryn",
      "Kathryn's aunt, Kathryn’s. (Kathryn-like)",
    ],
    ["Le chien d'Andi, pas O'Andi.", "Andi", "Andy", "Le chien d'Andy, pas O'Andi."],
    ["Andi/Andi said", "Andi", "Andy", "Andy/Andy said"],
    ["I can, you can't.", "can", "may", "I may, you can't."],
    ["Take 3, not 3.5 or 1,3.", "3", "three", "Take three, not 3.5 or 1,3."],
    ["In C, not C++.", "C", "Go", "In Go, not C++."],
    ["In C, not C++.", "C++", "Rust", "In C, not Rust."],
    ["An open-cut mine", "open cut", "OpenCut", "An OpenCut mine"],
    ["I told Will he will.", "Will", "Wil", "I told Wil he will."],
    ["ask andi", "Andi", "Andy", "ask Andy"],
    ["Pay the fee.", "fee", "$& <b>", "Pay the $& <b>."],
  ])("%s: %s becomes %s", (text, phrase, replacement, expected) => {
    expect(replace(speak(text), phrase, replacement)).toBe(expected);
  });

  it.each([
    ["Catherines Buch", "Catherine", "Kathryn", "Kathryns Buch"],
    ["It is open. Cut it.", "open cut", "OpenCut", "It is OpenCut it."],
    ["Send an e-mail.", "mail", "post", "Send an e-post."],
  ])("%s may hold %s, which is replaced only when the user says so", (text, phrase, replacement, expected) => {
    const words = speak(text);
    expect(replace(words, phrase, replacement)).toBe(text);
    const { corrections } = replacePlaces("a", words, findPlaces(words, phrase), replacement);
    expect(joinWords(applyCorrections(words, corrections))).toBe(expected);
  });

  it("replaces part of a Chinese word and adds no spaces", () => {
    const words = speak("我们 在北京 工作。", { language: "zh" }).map((word) => ({ ...word, spaceBefore: false }));
    expect(replace(words, "北京", "上海")).toBe("我们在上海工作。");
  });
});

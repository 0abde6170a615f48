import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { formatClock, parseClock } from "@/lib/transcript/clock";
import { splitSegments, toSegments } from "@/lib/transcript/segments";
import { wordsArbitrary } from "@/tests/support/arbitraries";
import { speak } from "@/tests/support/timeline";

describe("segments", () => {
  it.each([
    ["en", "Hello there. | Is it on? | Yes!"],
    ["en", "Dr. Smith met J. R. Tolkien at 5 p.m. on Monday. | So did I. | It cost 3.50 in all."],
    ["en", 'She said "stop." | Then she left. | "Why?" he asked.'],
    ["en", "Well... maybe. | 20 people came."],
    ["de", "Am 3. Mai kam z.B. Herr Müller. | Gut."],
    ["ar", "كيف حالك؟ | بخير."],
    ["hi", "यह घर है। | वह पेड़ है।"],
  ])("are the sentences of %s: %s", (language, text) => {
    const words = speak(text.replaceAll(" | ", " "), { language });
    expect(toSegments(words).map(({ text }) => text)).toEqual(text.split(" | "));
  });

  it("end at Chinese and Japanese full stops, and get no spaces", () => {
    const words = speak("今天 天气 很好。 「行こう！」 はい。").map((word) => ({ ...word, spaceBefore: false }));
    expect(toSegments(words).map(({ text }) => text)).toEqual(["今天天气很好。", "「行こう！」", "はい。"]);
  });

  it("split a long sentence at its pause, and are timed by their words", () => {
    const segments = toSegments(speak(`${"one ".repeat(10)} [1] ${"two ".repeat(25)}`, { start: 2 }));
    expect(segments.map(({ text }) => text)).toEqual(["one ".repeat(10).trim(), "two ".repeat(25).trim()]);
    expect(segments[0]).toMatchObject({ start: 2, end: expect.closeTo(5.92) });
    expect(segments[1]?.start).toBeCloseTo(7);
  });

  it("split hours without punctuation into readable lengths", () => {
    const lengths = toSegments(speak("word ".repeat(30_000))).map(({ start, end }) => end - start);
    expect(Math.min(...lengths)).toBeGreaterThan(5);
    expect(Math.max(...lengths)).toBeLessThanOrEqual(12);
  });

  it("hold every word once, in order", () => {
    fc.assert(fc.property(wordsArbitrary, (words) => void expect(splitSegments(words).flat()).toEqual(words)));
  });
});

describe("a clock", () => {
  it("shows hours only when there are some", () => {
    expect([0, 59.9, 247, 3847].map(formatClock)).toEqual(["00:00", "00:59", "04:07", "1:04:07"]);
  });

  it("is read back, and nothing else is", () => {
    const read = ["1:04:07", "4:07.5", "247", "1:75", "soon", ""].map(parseClock);
    expect(read).toEqual([3847, 247.5, 247, undefined, undefined, undefined]);
  });
});

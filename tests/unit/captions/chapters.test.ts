import fc from "fast-check";
import { expect, test } from "vitest";
import { fitChapters, formatChapters, parseChapters } from "@/lib/captions/chapters";

test("chapters are read from the lists that models write", () => {
  const reply =
    "Here you go:\n- **0:00** Intro\n2. [01:30] - The recipe, step by step\n* (1:02:03): Tasting\n12:99 No time";
  expect(parseChapters(reply)).toEqual([
    { time: 0, title: "Intro" },
    { time: 90, title: "The recipe, step by step" },
    { time: 3723, title: "Tasting" },
  ]);
});

test("what would make YouTube ignore the list is mended or left out by name", () => {
  const wanted = parseChapters(
    "0:45 Dough\n0:03 Intro <live>\n0:50 Too soon\n1:20 Oven\n1:55 Too late\n9:00 Past the end",
  );
  const { chapters, dropped } = fitChapters(wanted, 120);
  expect(formatChapters(chapters)).toBe("00:00 Intro ‹live›\n00:45 Dough\n01:20 Oven");
  expect(dropped.map(({ title }) => title)).toEqual(["Too soon", "Too late", "Past the end"]);
});

test("any list comes out starting at zero, with ten seconds for each chapter", () => {
  const chapter = fc.record({ time: fc.double({ min: 0, max: 200, noNaN: true }), title: fc.string() });
  fc.assert(
    fc.property(fc.array(chapter), (wanted) => {
      const { chapters, dropped } = fitChapters(wanted, 150);
      expect(chapters.length + dropped.length).toBe(wanted.length);
      expect(chapters[0]?.time ?? 0).toBe(0);
      for (const [index, { time }] of chapters.entries()) {
        expect((chapters[index + 1]?.time ?? 150) - time).toBeGreaterThanOrEqual(10);
      }
    }),
  );
});

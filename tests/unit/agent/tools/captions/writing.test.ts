import { describe, expect, test } from "vitest";
import { outline } from "@/lib/agent/tools/captions/outline";
import { translateTexts } from "@/lib/project/writing/translate-texts";

function scripted(reply: (lines: string[], instructions: string) => string, maxInputCharacters = 4000) {
  const inputs: string[] = [];
  async function write({ input, instructions }: { input: string; instructions: string }) {
    inputs.push(input);
    return reply(input.split("\n"), instructions);
  }
  return { inputs, writer: { write, maxInputCharacters }, progress() {}, signal: new AbortController().signal };
}

describe("chapters by a model", () => {
  const sentences = (seconds: number) =>
    Array.from({ length: seconds / 5 }, (_, index) => ({ time: index * 5 + 0.4, title: `This is sentence ${index}.` }));
  const evenly = (lines: string[], instructions: string) => {
    const step = Math.ceil(lines.length / Number(/about (\d+)/.exec(instructions)?.[1]));
    return lines.filter((_, index) => index % step === 0).join("\n");
  };

  test("three hours are all read through a small context, and merged to a list of fitting length", async () => {
    const model = scripted(evenly, 1000);
    const chapters = await outline(sentences(10_800), 10_800, model);
    expect(Math.max(...model.inputs.map(({ length }) => length))).toBeLessThanOrEqual(1000);
    expect(new Set(model.inputs.join("\n").match(/sentence \d+/g)).size).toBe(2160);
    expect(chapters.length).toBeGreaterThan(20);
    expect(chapters.length).toBeLessThan(38);
    expect(chapters.at(-1)?.time).toBeGreaterThan(10_000);
  });

  test("a time moves to the nearest sentence, and an invented one is left out", async () => {
    const model = scripted(() => "00:00 Intro\n00:31 Dough\n45:00 Invented");
    expect(await outline(sentences(120), 120, model)).toEqual([
      { time: 0.4, title: "Intro" },
      { time: 30.4, title: "Dough" },
    ]);
  });

  test("a part that gets no chapters is an error that names it", async () => {
    const model = scripted(() => "I am sorry.");
    await expect(outline(sentences(120), 120, model)).rejects.toThrow("no chapters for 00:00 to 01:55");
    expect(model.inputs).toHaveLength(2);
  });
});

describe("translation by a model", () => {
  const texts = Array.from({ length: 40 }, (_, index) => `line ${index}`);
  const expected = new Map(texts.map((text) => [text, text.toUpperCase()]));
  const shout = (lines: string[]) => lines.join("\n").toUpperCase();

  test("goes in parts that fit, and past the model's chatter", async () => {
    const model = scripted((lines) => `Sure!\n\n${shout(lines)}\nAnything else?`, 150);
    const done = new Map();
    await translateTexts(texts, "Spanish", done, model);
    expect(done).toEqual(expected);
    expect(Math.max(...model.inputs.map(({ length }) => length))).toBeLessThanOrEqual(150);
  });

  test("never takes a reply in which lines were merged", async () => {
    const renumber = (lines: string[]) => lines.map((line, index) => line.replace(/^\d+/, `${index + 1}`));
    const model = scripted((lines) => shout(lines.length > 10 ? renumber(lines.slice(1)) : lines));
    const done = new Map();
    await translateTexts(texts, "Spanish", done, model);
    expect(done).toEqual(expected);
  });

  test("names a line that the model will not translate, and goes on from there next time", async () => {
    const done = new Map();
    const stubborn = scripted((lines) => shout(lines.filter((line) => !line.endsWith("line 39"))));
    await expect(translateTexts(texts, "Spanish", done, stubborn)).rejects.toThrow("no translation of “line 39”");
    const model = scripted(shout);
    await translateTexts(texts, "Spanish", done, model);
    expect(model.inputs).toEqual(["1. line 39"]);
    expect(done).toEqual(expected);
  });
});

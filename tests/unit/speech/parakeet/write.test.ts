import { expect, test } from "vitest";
import type { Decoder } from "@/lib/speech/parakeet/decoder";
import { addHesitations } from "@/lib/speech/parakeet/hesitations";
import type { ParakeetModel } from "@/lib/speech/parakeet/model";
import { scriptBias } from "@/lib/speech/parakeet/scripts";
import { readLater, Step } from "@/lib/speech/parakeet/step";
import { Writer } from "@/lib/speech/parakeet/write";

/** A model that gives each frame these log-probabilities, whatever the text. "" is the blank. */
function scripted(frames: Record<string, number>[], language?: string) {
  const pieces = [...new Set(frames.flatMap(Object.keys))].filter(Boolean);
  const config = { blank_token_id: pieces.length, max_symbols_per_step: 10 } as ParakeetModel["config"];
  const predict = async (_, [frame]) => ({
    scores: Float32Array.from([...pieces, ""], (piece) => frames[frame][piece] ?? -30),
    duration: 1,
  });
  const decoder = { read: async () => ({}), predict } as unknown as Decoder;
  const rows = { data: Float32Array.from(frames.keys()), width: 1 };
  const stepAt = (frame: number) =>
    new Step({ config, decoder, frames: rows, bias: scriptBias(pieces, language) }, readLater(decoder), frame);
  const write = (terms: string[] = []) => new Writer({ config, pieces, tensors: new Map() }, terms).write(stepAt(0));
  return { write, probe: { pieces, stepAt, frameCount: frames.length, language: "en", hasSound: () => true } };
}

const textOf = (tokens: { text: string }[]) => tokens.map(({ text }) => text).join("");
const OTHERS = Array.from({ length: 199 }, (_, at) => `Cathedral ${at}`);

test("a term is written where the model nearly wrote it, however long the list", async () => {
  const { write } = scripted([
    { " Cath": 0, " Kath": -3 },
    { erine: 0, ryn: -3 },
    { " will": 0 },
    { " open": 0 },
    { " cut": 0 },
  ]);
  expect(textOf(await write())).toBe(" Catherine will open cut");
  expect(textOf(await write([...OTHERS, "Kathryn", "Will", "OpenCut"]))).toBe(" Kathryn will OpenCut");
});

test("a term that is only begun, or is only the start of a word, changes nothing", async () => {
  const { write } = scripted([{ " can": 0, " Kan": -1 }, { dle: 0 }, { " mark": 0, " Marc": -1 }, { et: 0 }]);
  expect(textOf(await write(["Kanban", "Marc"]))).toBe(" candle market");
});

test("a named language keeps to its script", async () => {
  const frames = [{ " так": 0, " tak": -2 }];
  expect(textOf(await scripted(frames).write())).toBe(" так");
  expect(textOf(await scripted(frames, "pl").write())).toBe(" tak");
});

test.each([
  [" Um", " And um so"],
  [" the", " And so"],
])("between words that lie apart, a sound like%s gives%s", async (sound, text) => {
  const { write, probe } = scripted([{ " And": 0 }, ...Array(6).fill({ "": 0, [sound]: -5 }), { " so": 0 }]);
  expect(textOf(await addHesitations(await write(), probe))).toBe(text);
});

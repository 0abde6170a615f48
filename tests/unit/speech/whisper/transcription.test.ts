import { beforeAll, expect, test, vi } from "vitest";
import { SAMPLE_RATE } from "@/lib/audio/speech-window";
import type { Pool } from "@/lib/inference/cpu/pool";
import { passageOf } from "@/lib/speech/passage";
import { Transcription } from "@/lib/speech/whisper/transcription";
import { TUNING } from "@/lib/speech/whisper/tuning";
import { Whisper } from "@/lib/speech/whisper/whisper";
import { joinWords, type Word } from "@/lib/transcript/word";
import { countErrors } from "../../../bench/error-rate";
import { nodePool } from "../../../support/inference/node-pool";
import { speech } from "../../../support/speech";
import { readHubModel } from "../../../support/whisper/hub-model";
import { readAudio } from "../../../support/whisper/read-audio";
import { transcribeSamples } from "../../../support/whisper/transcribe-samples";

let pool: Pool;
let whisper: Whisper;
beforeAll(async () => {
  pool = await nodePool();
  whisper = new Whisper(await readHubModel("whisper-base", "int8"), TUNING["whisper-base"], pool);
}, 600_000);

const said = (name: Parameters<typeof speech>[0], gain = 1) =>
  readAudio("-i", speech(name).audio).map((value) => value * gain);
const made = (source: string, seconds: number) => readAudio("-f", "lavfi", "-i", source, "-t", String(seconds));
const silence = (seconds: number) => new Float32Array(seconds * SAMPLE_RATE);
const joined = (...parts: Float32Array[]) => Float32Array.from(parts.flatMap((part) => [...part]));
/** Plucked notes over a bass, with a drum. */
const tune = (seconds: number) =>
  made(
    "aevalsrc='0.15*sin(2*PI*262*pow(2,mod(floor(4*t)*7,12)/12)*t)*exp(-6*mod(t,0.25))+0.08*sin(2*PI*98*pow(2,mod(floor(t)*5,12)/12)*t)+0.1*(random(0)-0.5)*exp(-30*mod(t,0.5))'",
    seconds,
  );
const errorsIn = (words: Word[], text: string, language = "en") => countErrors(text, joinWords(words), language).errors;

test("a recording of several windows comes out whole, with every word inside its sentence", async () => {
  const { text, sentences, duration } = speech("long");
  const words = await transcribeSamples(whisper, said("long"));
  expect(errorsIn(words, text)).toBeLessThanOrEqual(4);
  expect(words.filter(({ filler }) => filler)).toEqual([]);
  for (const [index, word] of words.entries()) {
    expect(word.end).toBeGreaterThan(word.start);
    expect(word.start).toBeGreaterThanOrEqual(words[index - 1]?.end ?? 0);
    expect(word.end).toBeLessThanOrEqual(duration);
    expect(word.confidence).toBeGreaterThan(0);
    expect(sentences.some(({ start, end }) => word.start >= start - 0.1 && word.end <= end + 0.1)).toBe(true);
  }
});

test("windows give the same words together as alone, and leave no memory behind", async () => {
  const samples = joined(said("long"), said("guest"), said("short"));
  const together = await transcribeSamples(whisper, samples);
  const { usedBytes } = pool.heap;
  expect(await transcribeSamples(whisper, samples, {}, 1)).toEqual(together);
  expect(pool.heap.usedBytes).toBe(usedBytes);
});

test("frames are merged in English alone, and a merged window in another language is encoded again", async () => {
  const encode = vi.spyOn(whisper, "withEncoded");
  const merges = async (samples: Float32Array, language: string) => {
    encode.mockClear();
    const options = { translate: false, terms: [] };
    await new Transcription(whisper, options, { language, hesitations: [] }).transcribe(
      passageOf({ start: 0, samples }),
    );
    return encode.mock.calls.map(([, merge]) => merge);
  };
  const german = joined(said("german"), silence(5));
  expect(await merges(said("long").subarray(0, 20 * SAMPLE_RATE), "en")).toEqual([true]);
  expect(await merges(german, "de")).toEqual([false]);
  expect(await merges(german, "en")).toEqual([true, false]);
  encode.mockRestore();
});

test.each([
  ["silence", silence(40)],
  ["hiss", made("anoisesrc=color=pink:amplitude=0.1:seed=1", 12)],
  ["hum", made("sine=100", 12)],
  ["music", tune(40)],
])("%s gives no words, with or without a language or terms", async (_, samples) => {
  expect(await transcribeSamples(whisper, samples)).toEqual([]);
  expect(await transcribeSamples(whisper, samples, { language: "pl", terms: ["Scribe", "OpenCut"] })).toEqual([]);
});

test("a speaker 36 dB under another is not lost", async () => {
  const words = await transcribeSamples(whisper, joined(said("short", 1 / 64), said("guest"), said("short", 1 / 64)));
  expect(
    errorsIn(words, [speech("short").text, speech("guest").text, speech("short").text].join(" ")),
  ).toBeLessThanOrEqual(2);
});

test("speech after a long pause, and under music, is found at its time", async () => {
  const voice = joined(silence(18), said("short"));
  const music = tune(27);
  for (const samples of [voice, voice.map((value, at) => value + 0.3 * music[at])]) {
    const words = await transcribeSamples(whisper, samples);
    expect(errorsIn(words, speech("short").text)).toBeLessThanOrEqual(1);
    expect(Math.abs(words[0].start - 18.5)).toBeLessThan(0.25);
  }
});

test("the language comes from the speech, and each part of a window is written in its own", async () => {
  const words = await transcribeSamples(whisper, joined(tune(35), said("german"), said("short")));
  const inLanguage = (code: string) => words.filter(({ language }) => language === code);
  expect(errorsIn(inLanguage("de"), speech("german").text, "de")).toBeLessThanOrEqual(3);
  expect(errorsIn(inLanguage("en"), speech("short").text)).toBeLessThanOrEqual(1);
  expect(words).toEqual([...inLanguage("de"), ...inLanguage("en")]);
});

test("a hesitation is marked, at its time", async () => {
  const [um] = (await transcribeSamples(whisper, said("rough"))).filter(({ filler }) => filler);
  const { start, end } = speech("rough").sentences[1];
  expect(um.text).toMatch(/^um/i);
  expect(Math.abs(um.start - start)).toBeLessThan(0.2);
  expect(Math.abs(um.end - end)).toBeLessThan(0.2);
});

test("terms steer the spelling", async () => {
  const spelling = async (terms: string[]) =>
    joinWords(await transcribeSamples(whisper, said("long").subarray(0, 12 * SAMPLE_RATE), { terms }));
  expect(await spelling([])).toContain("the great lamp");
  expect(await spelling(["Harbour", "The Keeper", "Great Lamp"])).toContain("the Great Lamp");
});

test("a translation is English, and not offered for cutting by word", async () => {
  const words = await transcribeSamples(whisper, said("german"), { translate: true });
  expect(joinWords(words)).toMatch(/good morning.*weather/i);
  expect(words.every(({ language, measured }) => language === "en" && !measured)).toBe(true);
});

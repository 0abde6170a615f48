import { afterEach, expect, test } from "vitest";
import { SAMPLE_RATE } from "@/lib/audio/speech-window";
import { ServerRecognizer } from "@/lib/jobs/server/recognizer";
import type { RecognizeOptions, WindowResult } from "@/lib/speech/recognizer";
import { type Answer, oneWord, startTranscriptionServer } from "../../support/transcription-server";

const KEY = "sk-not-a-real-key";
let server: Awaited<ReturnType<typeof startTranscriptionServer>>;
afterEach(() => server.close());

const bursts = (seconds: number) =>
  Float32Array.from({ length: seconds * SAMPLE_RATE }, (_, at) => (at % 8000 < 4000 ? Math.sin(at / 9) / 4 : 0));
const refuse = (status: number, message: string, headers = {}) =>
  Response.json({ error: { message } }, { status, headers });

async function recognize(answer: Answer, options: Partial<RecognizeOptions> = {}, audio = [bursts(1)]) {
  server = await startTranscriptionServer(answer);
  async function* windows() {
    for (const [index, samples] of audio.entries()) yield { start: index * 30, samples };
  }
  const recognizer = new ServerRecognizer({ address: server.address, model: "whisper-1", key: KEY }, 1);
  const results: WindowResult[] = [];
  const all = { translate: false, terms: [], ...options };
  for await (const result of recognizer.recognize(windows(), all, new AbortController().signal)) results.push(result);
  return results;
}

test("it sends OpenAI's fields, the key, and audio without a telling name", async () => {
  await recognize((upload) => oneWord(upload), { language: "de", terms: ["OpenCut", "Scribe"] });
  const [upload] = server.uploads;
  expect(upload).toMatchObject({ path: "/v1/audio/transcriptions", authorization: `Bearer ${KEY}` });
  expect([...(upload?.form ?? [])]).toEqual([
    ["model", "whisper-1"],
    ["prompt", "OpenCut, Scribe."],
    ["response_format", "verbose_json"],
    ["timestamp_granularities[]", "word"],
    ["timestamp_granularities[]", "segment"],
    ["language", "de"],
    ["file", expect.objectContaining({ name: "audio.wav" })],
  ]);
});

test("four windows are under way at once, and the answers keep their order", async () => {
  const held: (() => void)[] = [];
  const results = await recognize(
    async (upload) => {
      await new Promise<void>((resolve) => {
        if (held.unshift(resolve) >= 4) for (const release of held) release();
      });
      return oneWord(upload, `w${upload.samples.length / SAMPLE_RATE}`);
    },
    {},
    [1, 2, 3, 4, 5].map(bursts),
  );
  expect(results.map(({ start, words }) => `${start} ${words[0]?.text}`)).toEqual([
    "0 w1.",
    "30 w2.",
    "60 w3.",
    "90 w4.",
    "120 w5.",
  ]);
});

test("silence and hum are not sent", async () => {
  const hum = Float32Array.from({ length: SAMPLE_RATE }, (_, at) => Math.sin((at * Math.PI) / 80) / 4);
  const results = await recognize((upload) => oneWord(upload), {}, [new Float32Array(SAMPLE_RATE), hum]);
  expect(results.map(({ words }) => words)).toEqual([[], []]);
  expect(server.uploads).toEqual([]);
});

test("a rate limit is waited out", async () => {
  const [result] = await recognize((upload) =>
    server.uploads.length === 1 ? refuse(429, "Slow down.", { "Retry-After": "0.1" }) : oneWord(upload),
  );
  expect(result?.words).toMatchObject([{ text: "Hello.", language: "en", measured: true }]);
});

test("a model that has only plain JSON still gives words, without measured times", async () => {
  const [result] = await recognize(({ form }) =>
    form.get("response_format") === "json"
      ? { text: "Hello." }
      : refuse(400, "response_format 'verbose_json' is not compatible with this model."),
  );
  expect(result?.words).toMatchObject([{ text: "Hello.", measured: false }]);
});

test("translation uses its own address, and is refused where a server would ignore it", async () => {
  await recognize((upload) => oneWord(upload), { translate: true });
  expect(server.uploads.map(({ path }) => path)).toEqual(["/v1/audio/translations"]);
  server.close();
  const ignoring: Answer = (upload) => (upload.path.endsWith("translations") ? refuse(404, "") : oneWord(upload));
  await expect(recognize(ignoring, { translate: true })).rejects.toThrow(/cannot translate/);
});

test.each<[() => Response, RegExp, number]>([
  [() => refuse(401, `Incorrect key: ${KEY}`), /refused the key/, 1],
  [() => refuse(400, `No such model for ${KEY}`), /Check the model's name.*No such model/, 1],
  [() => refuse(404, "Not found"), /usually ends in \/v1/, 1],
  [() => refuse(429, "Daily limit", { "Retry-After": "3600" }), /limiting your requests/, 1],
  [() => refuse(503, "Busy"), /failed \(503\)/, 2],
  [() => new Response("<html>Welcome</html>"), /not a transcript/, 1],
  [() => Response.redirect(`${server.address}/elsewhere`, 307), /did not answer/, 2],
])("a fault says what to do, and never shows the key (%#)", async (answer, message, tries) => {
  const error = await recognize(answer).catch((error) => error);
  expect(error.message).toMatch(message);
  expect(error.message).not.toContain(KEY);
  expect(server.uploads.map(({ path }) => path)).toEqual(Array(tries).fill("/v1/audio/transcriptions"));
});

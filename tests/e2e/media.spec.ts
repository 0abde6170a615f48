import { mkdtemp, rm, writeFile } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { expect, test } from "@playwright/test";
import { type HeadlessSession, startHeadless } from "@/scripts/lib/headless";
import { findStretch } from "../support/alignment";
import { cutOff, damage, makeRecording, prepareRecordings, RECORDINGS } from "../support/recordings";
import { seedSettings } from "../support/stored-data";
import { oneWord, startTranscriptionServer } from "../support/transcription-server";
import { readAudio } from "../support/whisper/read-audio";

/** "Today we are" and "Thank you for", on either side of the gaps and the damage. */
const STRETCHES = [
  { start: 2.3, end: 2.8 },
  { start: 7.3, end: 7.8 },
] as const;
const TOLERANCE = 0.05;

let folder: string;
let session: HeadlessSession;
let server: Awaited<ReturnType<typeof startTranscriptionServer>>;
let clean: Float32Array;

test.beforeAll(async () => {
  folder = await mkdtemp(join(tmpdir(), "scribe-media-"));
  [session, server] = await Promise.all([
    startHeadless({ profile: "", keepDownloads: true }),
    startTranscriptionServer((upload) => oneWord(upload)),
    prepareRecordings(folder),
  ]);
  clean = readAudio("-i", join(folder, "clean.wav"));
  await seedSettings(session.page, "transcription-server", { enabled: true, address: server.address });
});

test.afterAll(async () => {
  server.close();
  await session.close();
  await rm(folder, { recursive: true });
});

/** A server is sent the very window that Whisper would hear, which shows the decoding at little cost. */
async function hear(path: string) {
  server.uploads.length = 0;
  const result = await session.transcribe(path);
  return { ...result, samples: server.uploads[0]?.samples ?? new Float32Array() };
}

function expectInPlace(name: string, samples: Float32Array, index: 0 | 1, shift = 0) {
  const { late, likeness } = findStretch(clean, samples, STRETCHES[index], shift);
  expect.soft(likeness, `${name} sounds the same`).toBeGreaterThan(0.85);
  expect.soft(Math.abs(late), `${name} is in time`).toBeLessThan(TOLERANCE);
}

test("every kind of file gives the sound of the clean one, at the same times", async () => {
  for (const [name, { shift = [0, 0] }] of Object.entries(RECORDINGS)) {
    const { samples, notices } = await hear(await makeRecording(folder, name));
    expectInPlace(name, samples, 0, shift[0]);
    expectInPlace(name, samples, 1, shift[1]);
    const track = { "two-tracks.mp4": 1, "second-is-default.mkv": 2 }[name];
    expect
      .soft(notices, name)
      .toEqual(track ? [expect.stringContaining(`2 audio tracks, and only track ${track}`)] : []);
  }
});

test("a cut-off or damaged file gives what can be read, and says where", async () => {
  for (const name of ["aac.mp4", "aac.mkv", "opus.webm", "vorbis.ogg", "constant.mp3", "24-bit.flac", "16-bit.wav"]) {
    const { samples, notices } = await hear(await cutOff(await makeRecording(folder, name), 0.6));
    expectInPlace(`cut-off ${name}`, samples, 0);
    expect.soft(notices, name).toEqual([expect.stringMatching(/cut off or damaged.* only up to 00:0[3-6]/)]);
  }
  for (const name of ["aac.mp4", "aac.mkv", "vorbis.ogg", "opus.ogg"]) {
    const { samples, notices } = await hear(await damage(await makeRecording(folder, name)));
    expectInPlace(`damaged ${name}`, samples, 0);
    expectInPlace(`damaged ${name}`, samples, 1);
    expect.soft(notices, name).toEqual([expect.stringMatching(/damaged at 00:0[2-5]/)]);
  }
  for (const name of ["constant.mp3", "24-bit.flac"]) {
    const { samples, notices } = await hear(await damage(await makeRecording(folder, name)));
    expectInPlace(`damaged ${name}`, samples, 0);
    expect.soft(notices, name).toEqual([expect.stringMatching(/cut off or damaged/)]);
  }
});

test("a file that cannot be used gets its cause and the way out", async () => {
  const written = (name: string, text: string) => writeFile(join(folder, name), text).then(() => join(folder, name));
  const cases: [string, RegExp][] = [
    [await written("empty.mp4", ""), /file is empty/],
    [await written("notes.mp3", "Not a recording.\n".repeat(500)), /not audio or video.*Convert it/],
    [await makeRecording(folder, "ac3.mkv", "-i clean.wav -c:a ac3"), /AC-3.*Convert the sound to AAC/],
    [await makeRecording(folder, "alac.m4a", "-i clean.wav -c:a alac"), /ALAC.*Convert the sound to AAC/],
    [await makeRecording(folder, "adpcm.wav", "-i clean.wav -c:a adpcm_ms"), /cannot decode.*Convert/],
    [join(folder, "picture.mp4"), /has no sound/],
    [await cutOff(await makeRecording(folder, "index-at-end.mov"), 0.6), /cut off or damaged/],
    [await cutOff(await makeRecording(folder, "aac.mp4"), 0.065), /cut off or damaged/],
    [await makeRecording(folder, "day.mkv", "-itsoffset 90000 -i clean.wav -copyts -c:a flac"), /longer than 24 hours/],
  ];
  for (const [path, message] of cases) await expect.soft(session.transcribe(path), path).rejects.toThrow(message);

  const speechOnSecond = "-f lavfi -i anullsrc=d=9 -i clean.wav -map 0 -map 1";
  const { words, notices } = await hear(await makeRecording(folder, "wrong-track.mp4", speechOnSecond));
  expect(words).toEqual([]);
  expect(notices).toEqual([expect.stringMatching(/no speech, so the speech is probably on another.*0:a:1/)]);
});

test("a file deleted during its job says so", async () => {
  const path = await makeRecording(folder, "deleted.wav", "-stream_loop 70 -i clean.wav -c copy");
  server.answer = (upload) => rm(path, { force: true }).then(() => oneWord(upload));
  await expect(session.transcribe(path)).rejects.toThrow(/deleted, moved or changed/);
});

test("Whisper gives the same words at the same times from awkward files", async () => {
  const transcribe = async (path: string) => (await session.transcribe(path, { modelId: "whisper-tiny" })).words;
  const spelling = (text: string) => text.toLowerCase().replace(/\W/g, "");
  const expected = await transcribe(join(folder, "clean.wav"));
  expect(expected.map(({ text }) => spelling(text))).toContain("honey");
  for (const name of ["opposite-phase.wav", "opus.webm", "aac.mp4"]) {
    const words = await transcribe(await makeRecording(folder, name));
    expect(words.map(({ text }) => spelling(text))).toEqual(expected.map(({ text }) => spelling(text)));
    const errors = words.map(({ start }, index) => Math.abs(start - (expected[index]?.start ?? Number.NaN)));
    expect(Math.max(...errors), name).toBeLessThanOrEqual(TOLERANCE);
  }
});

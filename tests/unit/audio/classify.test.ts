import { mkdtemp, readFile, rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { afterAll, beforeAll, expect, test } from "vitest";
import { judgeSound } from "@/lib/audio/classify/judge";
import { listen } from "@/lib/audio/classify/listen";
import { RATE } from "@/lib/audio/classify/spectrogram";
import network from "@/lib/audio/classify/weights.json";
import { ffmpeg } from "@/tests/support/ffmpeg";
import { makeBang, makeSong } from "@/tests/support/music";
import { readSound } from "@/tests/support/sound";
import { speech } from "@/tests/support/speech";

let folder: string;

beforeAll(async () => {
  folder = await mkdtemp(join(tmpdir(), "scribe-kinds-"));
  const talk = ffmpeg(folder, `-i ${speech("rough").audio} -ar 16000 talk.wav`);
  await Promise.all([talk, makeSong(folder, "song.wav", 20), makeBang(folder, "bang.wav")]);
}, 30_000);

afterAll(() => rm(folder, { recursive: true }));

// Node decodes only PCM. tests/e2e/music.spec.ts has compressed files.
test.each([
  ["speech", "talk", "-i talk.wav"],
  ["speech", "talk at -60 dB", "-i talk.wav -af volume=-40dB"],
  ["speech", "two seconds of talk", "-i talk.wav -ss 0.5 -t 2"],
  ["speech", "talk in opposite phase", "-i talk.wav -af pan=stereo|c0=c0|c1=-1*c0"],
  ["speech", "talk over a song", "-i talk.wav -i song.wav -filter_complex amix=weights=1|0.4"],
  ["speech", "talk after a long song", "-stream_loop 5 -i song.wav -i talk.wav -filter_complex concat=v=0:a=1"],
  ["music", "a song", "-i song.wav -ar 44100 -ac 2"],
  ["music", "a jingle", "-i song.wav -t 6"],
  ["effect", "a bang", "-i bang.wav"],
  ["effect", "two notes", "-i song.wav -t 0.5"],
  ["effect", "a click", "-i bang.wav -t 0.01"],
  ["effect", "silence", "-f lavfi -i anullsrc=d=5"],
  ["soundless", "a video with no sound", "-f lavfi -i color=s=64x36:d=1 -f mov"],
])("hears %s in %s", async (kind, _, make) => {
  await ffmpeg(folder, `${make} made.wav`);
  expect(await listen(new Blob([await readFile(join(folder, "made.wav"))]))).toBe(kind);
});

test("a file that cannot be read is refused with the cause", async () => {
  await expect(listen(new Blob(["no sound in here"]))).rejects.toThrow(/not audio or video/);
});

test("a day of sound is judged by two minutes of it at most, and a silent microphone may yet speak", async () => {
  const song = await readSound(join(folder, "song.wav"));
  const hum = song.map((_, at) => 0.001 * Math.sin((2 * Math.PI * 120 * at) / RATE));
  for (const [sound, kind] of [
    [song, "music"],
    [hum, "speech"],
  ] as const) {
    let heard = 0;
    const read = async ({ start, end }: { start: number; end: number }) => {
      heard += end - start;
      return sound.subarray((start % 16) * RATE).subarray(0, (end - start) * RATE);
    };
    expect(await judgeSound(read, 24 * 3600, network)).toBe(kind);
    expect(heard).toBeLessThanOrEqual(120);
  }
});

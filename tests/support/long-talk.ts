import fc from "fast-check";
import type { Word } from "@/lib/transcript/word";
import { speak } from "./timeline";

const SUBJECTS = "I|We|My editor|The client|Everyone here|Our small team|The new camera|That first draft".split("|");
const VERBS = "rebuilt|forgot about|really liked|argued over|recorded|kept changing|finally fixed|borrowed".split("|");
const OBJECTS = "the lighting|a café scene|the opening shot|the old logo|every interview|the soundtrack".split("|");
const ENDINGS = "last spring|in the kitchen|before the deadline|without any help|on the train|for a week".split("|");

/** The same made-up talk every time, at 150 words a minute, with fillers, pauses and doubtful words. */
export function longTalk(seconds: number, seed = 1): Word[] {
  const parts = [SUBJECTS, VERBS, OBJECTS, ENDINGS, ENDINGS].map((list) => fc.constantFrom(...list));
  const sentence = fc
    .tuple(...parts)
    .map(([who, did, what, when, where]) => `${who} ${did} ${what} ${when}, ${where}.`);
  const text = fc
    .sample(fc.noBias(sentence), { numRuns: Math.ceil(seconds / 3), seed })
    .map((said, index) => `${index % 2 === 1 ? "Um, " : ""}${said} [${index % 5 === 4 ? 1.6 : 0.3}]`);
  return speak(text.join(" "), { start: 0.5, pace: 0.35 })
    .filter(({ end }) => end < seconds)
    .map((word, index) => ({
      ...word,
      ...(word.text === "Um," && { filler: true as const }),
      ...(index % 47 === 20 && { confidence: 0.3 }),
    }));
}

/** An empty recording of that length, small enough to import at once: 8-bit WAV at 3 kHz, the least a browser plays. */
export function silentWav(name: string, seconds: number): { name: string; mimeType: string; buffer: Buffer } {
  const rate = 3000;
  const buffer = Buffer.alloc(44 + rate * seconds, 128);
  buffer.write("RIFF____WAVEfmt \x10\0\0\0\x01\0\x01\0________\x01\0\x08\0data", "latin1");
  buffer.writeUInt32LE(buffer.length - 8, 4);
  buffer.writeUInt32LE(rate, 24);
  buffer.writeUInt32LE(rate, 28);
  buffer.writeUInt32LE(buffer.length - 44, 40);
  return { name, mimeType: "audio/wav", buffer };
}

import { readFileSync } from "node:fs";
import { join } from "node:path";
import type { TimeRange } from "@/lib/transcript/time-range";

const FOLDER = join(import.meta.dirname, "../fixtures/speech");

export interface SpeechFixture {
  /** The path of its Ogg file. */
  audio: string;
  /** The path of its MP4 file, which only "short" and "rough" have. */
  video: string;
  language: string;
  duration: number;
  sentences: (TimeRange & { text: string })[];
  text: string;
}

export function speech(name: "short" | "guest" | "rough" | "long" | "german"): SpeechFixture {
  const reference: Omit<SpeechFixture, "audio" | "video" | "text"> = JSON.parse(
    readFileSync(join(FOLDER, `${name}.json`), "utf8"),
  );
  return {
    ...reference,
    audio: join(FOLDER, `${name}.ogg`),
    video: join(FOLDER, `${name}.mp4`),
    text: reference.sentences.map(({ text }) => text).join(" "),
  };
}

import { readdirSync, readFileSync } from "node:fs";
import { basename, extname, join, resolve } from "node:path";
import type { TimeRange } from "@/lib/transcript/time-range";

export interface Recording {
  name: string;
  path: string;
  language: string;
  duration: number;
  text: string;
  utterances: (TimeRange & { text: string })[];
  words?: (TimeRange & { text: string })[];
}

/** Each audio file that has a NAME.json beside it: see docs/performance.md. */
export function readSpeechFolder(folder: string, only = ""): Recording[] {
  const files = readdirSync(folder).sort();
  const recordings = files.flatMap((file) => {
    const name = basename(file, extname(file));
    if (file.endsWith(".json") || !files.includes(`${name}.json`) || !new RegExp(only).test(name)) return [];
    const reference = JSON.parse(readFileSync(join(folder, `${name}.json`), "utf8"));
    const text = reference.utterances.map((utterance: { text: string }) => utterance.text).join(" ");
    return [{ ...reference, name, path: resolve(folder, file), text }];
  });
  if (recordings.length === 0)
    throw new Error(`${folder} has no recording with a reference transcript that matches /${only}/.`);
  return recordings;
}

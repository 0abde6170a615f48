import { openAsBlob } from "node:fs";
import { formatClock } from "@/lib/transcript/clock";
import { toSegments } from "@/lib/transcript/segments";
import { joinWords } from "@/lib/transcript/word";
import { applyScript } from "@/lib/user-script/apply-script";
import { parseScript, type UserScript } from "@/lib/user-script/parse";
import { readScriptFile } from "@/lib/user-script/read-file";
import type { FileTranscript } from "./headless";

export const loadScript = async (path: string): Promise<UserScript> =>
  parseScript(await readScriptFile(await openAsBlob(path)));

/** A transcript as its script writes it. What was not heard is in `unsaid`, and among the notices. */
export function withScript(transcript: FileTranscript, script: UserScript): FileTranscript & { unsaid: object[] } {
  if (transcript.words.length === 0) throw new Error("No speech was found, so the script has no words to go onto.");
  const { words, unsaid } = applyScript(transcript.words, script);
  const turns = words.flatMap(({ speaker }, index) =>
    index === 0 || speaker !== words[index - 1]?.speaker ? index : [],
  );
  const segments = turns.flatMap((from, turn) =>
    toSegments(words.slice(from, turns[turn + 1])).map((segment) => ({ ...segment, speaker: words[from]?.speaker })),
  );
  return {
    ...transcript,
    fullText: joinWords(words),
    segmentCount: segments.length,
    segments,
    notices: [
      ...transcript.notices,
      ...unsaid.map(({ text, time }) => `In the script, but not heard at ${formatClock(time)}: ${text}`),
    ],
    unsaid: unsaid.map(({ text, time }) => ({ text, time })),
    words,
  };
}

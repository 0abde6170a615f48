import type { Models } from "@/lib/speech/models";
import type { RecognizeOptions } from "@/lib/speech/recognizer";
import { Transcriber } from "@/lib/speech/transcriber";
import type { Whisper } from "@/lib/speech/whisper/whisper";
import type { Word } from "@/lib/transcript/word";
import { transcribeWindows } from "../speech-models";

/** A recording's words, by a Whisper that is loaded already. */
export async function transcribeSamples(
  whisper: Whisper,
  samples: Float32Array,
  given: Partial<RecognizeOptions> = {},
  atOnce = 6,
): Promise<Word[]> {
  const transcriber = new Transcriber("whisper-tiny", { whisper: async () => whisper } as unknown as Models);
  return (await transcribeWindows(transcriber, samples, given, atOnce)).flatMap(({ words }) => words);
}

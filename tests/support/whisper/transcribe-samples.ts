import { cutWindows } from "@/lib/audio/windows";
import type { RecognizeOptions } from "@/lib/speech/recognizer";
import { inOrder } from "@/lib/speech/whisper/habits";
import { Transcription } from "@/lib/speech/whisper/transcription";
import type { Whisper } from "@/lib/speech/whisper/whisper";
import type { Word } from "@/lib/transcript/word";

/** What a job does with a recording, without the workers around it. */
export async function transcribeSamples(
  whisper: Whisper,
  samples: Float32Array,
  given: Partial<RecognizeOptions> = {},
  atOnce = 6,
): Promise<Word[]> {
  const options = { translate: false, terms: [], ...given };
  const windows = cutWindows(
    (async function* () {
      yield { start: 0, samples };
    })(),
  );
  const words: Word[] = [];
  const results = inOrder(windows, options, atOnce, (window, habits) =>
    new Transcription(whisper, options, habits).transcribe(window),
  );
  for await (const result of results) words.push(...result.words);
  return words;
}

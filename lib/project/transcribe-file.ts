import type { RunJob } from "@/lib/jobs/client";
import type { RecipeChoice } from "@/lib/jobs/recipe";
import { Failure } from "@/lib/results/failure";
import type { Source } from "@/lib/storage/project-key";
import { readTranscripts } from "@/lib/storage/transcripts";
import type { Word } from "@/lib/transcript/word";
import { explainFileFault } from "./ensure";
import { type RecordingSummary, summariseRecording } from "./recording-summary";
import type { Task } from "./tasks";
import { type FileOutcome, rethrow, transcribeFiles } from "./transcribe";

export type FileTranscript = RecordingSummary & { words: readonly Word[] };

/** Transcribes a file that is in no editor. Naming the file is the consent to download the model. */
export async function transcribeLoneFile(
  file: File,
  source: Source,
  choice: RecipeChoice,
  { runJob, progress }: Pick<Task, "progress"> & { runJob: RunJob },
): Promise<FileTranscript> {
  const asset = { id: source.assetId, name: file.name, type: "video" } as const;
  const [{ failure, backend }] = (await transcribeFiles(
    {
      project: source,
      editor: { getAssetFile: async () => file },
      runJob,
      signal: new AbortController().signal,
      progress,
      ask: async ({ options: [recommended] }) => recommended?.value ?? Promise.reject(new Error("Nothing to choose.")),
    },
    [{ ...choice, asset }],
  )) as [FileOutcome];
  if (failure) rethrow(explainFileFault(asset, failure));
  const transcript = (await readTranscripts(source))[choice.translate ? "translation" : "spoken"];
  if (!transcript) throw new Failure("deleted", "The transcript was deleted while it was being made.");
  return { ...summariseRecording(file.name, transcript, backend), words: transcript.words };
}

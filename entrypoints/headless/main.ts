// The page through which the scripts drive the extension. A file chosen in its input is a handle, not a copy.
import { type TranscriptionArguments, toChoice } from "@/lib/agent/tools/transcription-arguments";
import { runJob } from "@/lib/jobs/client";
import type { TaskProgress } from "@/lib/project/tasks";
import { type FileTranscript, type SpeakersChoice, transcribeLoneFile } from "@/lib/project/transcribe-file";
import { toFailed } from "@/lib/results/failure";
import { type Done, done, type Failed } from "@/lib/results/result";
import { deleteProjectData } from "@/lib/storage/stored-data";
import { transcriptionSettings } from "@/lib/storage/transcription-settings";

export type TranscribeArguments = Omit<TranscriptionArguments, "again"> & { speakers?: SpeakersChoice };

const PROJECT = { origin: location.origin, projectId: "files" };

const scribe = {
  settings: transcriptionSettings,
  async transcribe(
    args: TranscribeArguments,
    progress: (update: TaskProgress) => void,
  ): Promise<Done<FileTranscript> | Failed> {
    const file = document.querySelector("input")?.files?.[0];
    if (!file) throw new Error("No file has been chosen.");
    // A name and a date do not prove that the bytes are the same, so each file is a new source.
    const source = { ...PROJECT, assetId: crypto.randomUUID() };
    try {
      return done(
        "",
        await transcribeLoneFile(file, source, { ...toChoice(args), speakers: args.speakers }, { runJob, progress }),
      );
    } catch (error) {
      return toFailed(error);
    } finally {
      await deleteProjectData(PROJECT);
    }
  },
};

export type HeadlessPage = { scribe: typeof scribe };
Object.assign(window, { scribe });

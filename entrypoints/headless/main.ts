// The page through which the scripts drive the extension. A file chosen in its input is a handle, not a copy.
import type { ToolProgress } from "@/lib/agent/tool";
import { transcribeFile } from "@/lib/agent/transcribe-file";
import { transcriber } from "@/lib/jobs/client";
import { deleteProjectData } from "@/lib/storage/stored-data";
import { transcriptionSettings } from "@/lib/storage/transcription-settings";

export type TranscribeArguments = Parameters<typeof transcribeFile>[2];

const PROJECT = { origin: location.origin, projectId: "files" };

const scribe = {
  settings: transcriptionSettings,
  async transcribe(args: TranscribeArguments, onProgress: (progress: ToolProgress) => void) {
    const file = document.querySelector("input")?.files?.[0];
    if (!file) throw new Error("No file has been chosen.");
    // A name and a date do not prove that the bytes are the same, so each file is a new source.
    const source = { ...PROJECT, assetId: crypto.randomUUID() };
    const result = await transcribeFile(file, source, args, transcriber, onProgress);
    await deleteProjectData(PROJECT);
    return result;
  },
};

export type HeadlessPage = { scribe: typeof scribe };
Object.assign(window, { scribe });

import type { z } from "zod";
import type { Transcriber } from "@/lib/jobs/transcriber";
import type { Editor, ProjectContext } from "@/lib/opencut/editor";
import type { Source } from "@/lib/storage/run";
import { transcriptionSettings } from "@/lib/storage/transcription-settings";
import type { Word } from "@/lib/transcript/word";
import { callTool } from "./call-tool";
import type { ToolResult } from "./result";
import type { ToolProgress } from "./tool";
import { type TranscriptData, transcribeVideo } from "./tools/transcribe-video";

/**
 * Runs `transcribe_video` on a file, as the only asset of a project of its own, and adds the words to the result.
 * Naming the file is the consent to download the model.
 */
export async function transcribeFile(
  file: File,
  /** The same source for the same bytes answers from storage. */
  source: Source,
  args: z.input<typeof transcribeVideo.parameters>,
  transcriber: Transcriber,
  progress: (update: ToolProgress) => void,
): Promise<ToolResult<TranscriptData & { words: readonly Word[] }>> {
  const project: ProjectContext = {
    origin: source.origin,
    projectId: source.projectId,
    projectName: "Files from the command line",
    version: null,
    writable: false,
    assets: [{ id: source.assetId, name: file.name, type: "video" }],
  };
  // Transcribing asks nothing else of an editor.
  const editor: Pick<Editor, "getContext" | "getAssetFile"> = {
    getContext: async () => project,
    getAssetFile: async () => file,
  };
  const result = await callTool(transcribeVideo, args, {
    editor: editor as Editor,
    transcriber,
    settings: await transcriptionSettings.read(),
    caller: "user",
    signal: new AbortController().signal,
    progress,
    ask: async ({ options: [recommended] }) => recommended?.value ?? Promise.reject(new Error("Nothing to choose.")),
  });
  if (!result.ok) return result;
  return { ...result, data: { ...result.data, words: (await transcriber.read(source))?.words ?? [] } };
}

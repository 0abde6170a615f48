import type { RunJob } from "@/lib/jobs/client";
import type { RecipeChoice } from "@/lib/jobs/recipe";
import { Failure, toFailed } from "@/lib/results/failure";
import type { Source } from "@/lib/storage/project-key";
import { type RecordingTranscript, readTranscripts } from "@/lib/storage/transcripts";
import { readVoices } from "@/lib/storage/voices";
import { NO_CHOICES } from "@/lib/timeline/choices";
import { spanOf } from "@/lib/timeline/cuts/spoken";
import { type Line, sentencesOf } from "@/lib/timeline/lines";
import { projectAsset } from "@/lib/timeline/projection";
import { castAlone } from "@/lib/timeline/speakers";
import { labelsOf } from "@/lib/timeline/voice-stretches";
import { joinWords, type Word } from "@/lib/transcript/word";
import { explainFileFault } from "./ensure";
import { requireSpeakerModels, runSpeakerJobs } from "./hear-speakers";
import { type RecordingSummary, summariseRecording } from "./recording-summary";
import type { Task } from "./tasks";
import { type FileOutcome, rethrow, type TranscribeContext, transcribeFiles } from "./transcribe";

export interface FileTranscript extends RecordingSummary {
  /** These and the segments have a `speaker` when speakers were asked for and found. */
  words: readonly (Word & { speaker?: string })[];
  segments: Line[];
  /** Why the speakers that were asked for are missing. */
  speakersFailure?: string;
}

/** How many people speak, or "auto" to find that too. */
export type SpeakersChoice = number | "auto";

async function withSpeakers(
  context: TranscribeContext,
  assetId: string,
  source: RecordingTranscript,
  speakers: SpeakersChoice,
) {
  await requireSpeakerModels(context, true);
  const count = speakers === "auto" ? undefined : speakers;
  await runSpeakerJobs(context, [{ recordings: [{ assetId, wanted: source.covered }], count }]);
  const [sources, choices] = [
    new Map([[assetId, source]]),
    { ...NO_CHOICES, found: await readVoices(context.project) },
  ];
  const cast = { ...castAlone(assetId, sources, choices), labels: labelsOf(assetId, source, choices) };
  const transcript = projectAsset(assetId, source.duration, sources, cast);
  const segments = sentencesOf(transcript).map((words) => ({
    text: joinWords(words),
    ...spanOf(words),
    speaker: words[0]?.speaker,
  }));
  const found = transcript.speakers.length;
  const notices = count && found < count ? [`Only ${found} of the ${count} speakers could be told apart.`] : [];
  return { words: transcript.words, segments, segmentCount: segments.length, notices: [...source.notices, ...notices] };
}

/** Transcribes a file that is in no editor. Naming the file is the consent to download the model. */
export async function transcribeLoneFile(
  file: File,
  source: Source,
  { speakers, ...choice }: RecipeChoice & { speakers?: SpeakersChoice },
  { runJob, progress }: Pick<Task, "progress"> & { runJob: RunJob },
): Promise<FileTranscript> {
  const asset = { id: source.assetId, name: file.name, type: "video" } as const;
  const context: TranscribeContext = {
    project: source,
    editor: { getAssetFile: async () => file },
    runJob,
    signal: new AbortController().signal,
    progress,
    ask: async ({ options: [recommended] }) => recommended?.value ?? Promise.reject(new Error("Nothing to choose.")),
  };
  const [{ failure, backend }] = (await transcribeFiles(context, [{ ...choice, asset }])) as [FileOutcome];
  if (failure) rethrow(explainFileFault(asset, failure));
  const transcript = (await readTranscripts(source))[choice.translate ? "translation" : "spoken"];
  if (!transcript) throw new Failure("deleted", "The transcript was deleted while it was being made.");
  const result = { ...summariseRecording(file.name, transcript, backend), words: transcript.words };
  if (!speakers || transcript.words.length === 0) return result;
  const attributed = await withSpeakers(context, asset.id, transcript, speakers).catch((error) => ({
    speakersFailure: toFailed(error).text,
  }));
  return { ...result, ...attributed };
}

import type { SpeakersOrder } from "@/lib/messaging/job-protocol";
import type { CatalogueEntry } from "@/lib/models/catalogue";
import { installModel } from "@/lib/models/install";
import { isModelStored } from "@/lib/models/model-store";
import { SPEAKER_MODELS } from "@/lib/models/speaker-models";
import { Failure, toFailed } from "@/lib/results/failure";
import type { Choice } from "@/lib/results/result";
import { formatBytes } from "@/lib/results/wording";
import { modelAddress, transcriptionSettings } from "@/lib/storage/transcription-settings";
import type { TimelineTranscript } from "@/lib/timeline/projection";
import { subtractRanges, totalLength } from "@/lib/transcript/ranges";
import { NEGLIGIBLE_SECONDS } from "@/lib/transcript/source-transcript";
import type { TimeRange } from "@/lib/transcript/time-range";
import type { ReadContext } from "./context";
import type { Task } from "./tasks";
import type { TranscribeContext } from "./transcribe";
import type { ProjectWords } from "./transcripts";

export const sizeOf = (models: readonly CatalogueEntry[]): number =>
  models.reduce((sum, { downloadBytes }) => sum + downloadBytes, 0);

export async function missingSpeakerModels(): Promise<CatalogueEntry[]> {
  const stored = await Promise.all(SPEAKER_MODELS.map(({ id }) => isModelStored(id)));
  return SPEAKER_MODELS.filter((_, index) => !stored[index]);
}

/** It downloads outside the job queue, so that a host that is slow or down keeps no transcription waiting. */
export async function requireSpeakerModels({ ask, signal, progress }: Task, agreed = false): Promise<void> {
  const missing = await missingSpeakerModels();
  if (missing.length === 0) return;
  const address = modelAddress(await transcriptionSettings.read());
  if (!address) {
    const text = "The models that tell speakers apart are not stored. Add them in the settings.";
    throw new Failure("model-missing", text, "settings");
  }
  const total = sizeOf(missing);
  if (!agreed) {
    progress({ stage: "The speaker models are needed" });
    await ask({
      text: `Telling speakers apart needs a ${formatBytes(total)} download, once. Your audio stays on this computer.`,
      options: [{ value: "download", label: `Download (${formatBytes(total)})` }],
    });
  }
  for (const [index, { id }] of missing.entries()) {
    const before = sizeOf(missing.slice(0, index));
    const onProgress = (done: number, _: number, detail?: string) =>
      progress({ stage: "Downloading the speaker models", fraction: (before + done) / total, detail });
    onProgress(0, total);
    await installModel(id, address, { signal, onProgress });
  }
}

/** Recordings whose voices are told apart together. */
export interface SpeakersRequest {
  recordings: { assetId: string; wanted: readonly TimeRange[] }[];
  count?: number;
}

/** Queues all the jobs at once, so that they go on when the panel closes. It throws the first failure when all have ended. */
export async function runSpeakerJobs(context: TranscribeContext, requests: readonly SpeakersRequest[]): Promise<void> {
  const { origin, projectId } = context.project;
  const sizes = requests.map(({ recordings }) => Math.max(1, totalLength(recordings.flatMap(({ wanted }) => wanted))));
  const left = [...sizes];
  const sum = (values: number[]) => values.reduce((total, value) => total + value, 0);
  const ends = requests.map(async ({ recordings, count }, index) => {
    const withFiles = recordings.map(async (recording) => ({
      ...recording,
      // A recording that has left the project still counts among the others.
      file: await context.editor.getAssetFile(recording.assetId).catch((error) => {
        if (recordings.length === 1 || toFailed(error).code !== "missing-file") throw error;
        return undefined;
      }),
    }));
    const id = JSON.stringify([origin, projectId, recordings, count]);
    const order: SpeakersOrder = {
      id,
      project: { origin, projectId },
      recordings: await Promise.all(withFiles),
      count,
    };
    await context.runJob(order, context.signal, (job) => {
      if (job.stage !== "listening") return;
      left[index] = (sizes[index] as number) * (1 - job.fraction);
      const secondsLeft = job.secondsLeft && (job.secondsLeft * sum(left)) / (left[index] || 1);
      context.progress({ stage: "Finding the speakers", fraction: 1 - sum(left) / sum(sizes), secondsLeft });
    });
    left[index] = 0;
  });
  context.progress({ stage: "Finding the speakers" });
  await Promise.allSettled(ends);
  await Promise.all(ends);
}

const wantedOf = ({ spoken }: ProjectWords, assetId: string) => {
  const source = spoken.get(assetId);
  return source?.words.length ? source.covered : [];
};

/** Whether some of a recording's words lie where nobody has listened for voices. */
export function isUnheard(words: ProjectWords, assetId: string): boolean {
  const rest = subtractRanges(wantedOf(words, assetId), words.voices.get(assetId)?.covered ?? []);
  return totalLength(rest) > NEGLIGIBLE_SECONDS;
}

export const speechIn = ({ recordings }: Pick<TimelineTranscript, "recordings">): string[] =>
  recordings.flatMap(({ assetId, kind }) => (kind === "speech" ? assetId : []));

/** Finds the voices in all that is transcribed of these recordings, with the counts that the user gave. */
export async function hearSpeakers(context: ReadContext, assetIds: readonly string[]): Promise<void> {
  const words = await context.transcripts.words();
  const { speakerCounts } = words.edits;
  const requests = new Map<string, SpeakersRequest>();
  for (const assetId of assetIds) {
    const given = speakerCounts.get(assetId);
    const isSame = (id: string) => JSON.stringify(speakerCounts.get(id)) === JSON.stringify(given);
    const recordings = (given?.assetIds.filter(isSame) ?? [assetId])
      .map((id) => ({ assetId: id, wanted: wantedOf(words, id) }))
      .filter(({ wanted }) => wanted.length > 0);
    // The count was for them all, and says nothing of some.
    const count = recordings.length === given?.assetIds.length ? given.count : undefined;
    for (const together of count
      ? [recordings]
      : recordings.filter((one) => one.assetId === assetId).map((one) => [one])) {
      requests.set(JSON.stringify(together), { recordings: together, count });
    }
  }
  if (requests.size === 0) return;
  await runSpeakerJobs(context, [...requests.values()]).finally(() => context.transcripts.rereadVoices());
}

/**
 * Follows each transcription, once the user has the models. It never downloads, and the transcript stands whatever
 * goes wrong: the view then offers to find the speakers, which gives the cause.
 */
export async function hearNewSpeakers(context: ReadContext, assetIds: readonly string[]): Promise<void> {
  try {
    if (!(await transcriptionSettings.read()).findSpeakers || (await missingSpeakerModels()).length > 0) return;
    const words = await context.transcripts.words();
    await hearSpeakers(
      context,
      assetIds.filter((assetId) => isUnheard(words, assetId)),
    );
  } catch {
    context.signal.throwIfAborted();
  }
}

/** The button to put under a transcript whose voices have not been told apart, unless the user has turned that down. */
export async function offerSpeakers({ transcripts }: ReadContext, assetId?: string): Promise<Choice[]> {
  const words = await transcripts.words();
  const assetIds = assetId ? [assetId] : speechIn(await transcripts.timeline());
  if (!assetIds.some((id) => isUnheard(words, id)) || !(await transcriptionSettings.read()).findSpeakers) return [];
  return [{ label: "Tell the speakers apart", tool: "find_speakers", args: assetId ? { assetId } : {} }];
}

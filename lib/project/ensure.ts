import type { Asset } from "@/lib/opencut/editor";
import { Failure } from "@/lib/results/failure";
import { sourceOf } from "@/lib/storage/project-key";
import { type AssetRanges, speechInUse, type TimelineTranscript, type Transcript } from "@/lib/timeline/projection";
import type { ReadContext } from "./context";
import { hearNewSpeakers } from "./hear-speakers";
import { planRun, type RunRequest } from "./run-plan";
import { type FileOutcome, type FileRequest, rethrow, transcribeFiles } from "./transcribe";
import type { Scope } from "./transcripts";

/** The recordings whose present words these requests would replace. */
export async function replacedBy({ project }: ReadContext, requests: readonly FileRequest[]): Promise<Asset[]> {
  const plans = await Promise.all(requests.map((request) => planRun(sourceOf(project, request.asset.id), request)));
  return requests.flatMap(({ asset }, index) => (plans[index]?.replaces ? asset : []));
}

/** Transcribes, and has the project's words show the result. */
export async function transcribe(context: ReadContext, requests: FileRequest[]): Promise<FileOutcome[]> {
  const { transcripts } = context;
  const work = transcribeFiles(context, requests);
  if (requests.some(({ model, language, again, terms }) => model || language || again || terms)) {
    transcripts.replacing.add(work);
  }
  const outcomes = await work.finally(() => {
    transcripts.replacing.delete(work);
    for (const { asset } of requests) transcripts.reread(asset.id);
  });
  for (const { asset, failure } of outcomes) {
    if (failure?.code === "no-sound") transcripts.detection.set(asset.id, "soundless");
  }
  await hearNewSpeakers(
    context,
    requests.map(({ asset }) => asset.id),
  );
  return outcomes;
}

/** Transcribes one whole file. It throws the cause of a failure. */
export async function transcribeAsset(context: ReadContext, request: FileRequest): Promise<FileOutcome> {
  const [outcome] = (await transcribe(context, [request])) as [FileOutcome];
  return outcome.failure ? rethrow(explainFileFault(outcome.asset, outcome.failure)) : outcome;
}

export function explainFileFault({ name }: Asset, failure: NonNullable<FileOutcome["failure"]>) {
  const text = `“${name}” has no sound, so there is nothing to transcribe.`;
  return failure.code === "no-sound" ? { ...failure, text } : failure;
}

async function requestsFor(context: ReadContext, parts: readonly AssetRanges[], request: RunRequest) {
  const { assets } = await context.editor.getContext();
  // A clip whose asset is gone plays nothing.
  return parts.flatMap(({ assetId, ranges }): FileRequest[] =>
    assets.filter(({ id }) => id === assetId).map((asset) => ({ ...request, asset, ranges })),
  );
}

/** What it takes to transcribe all the speech on the timeline in this way. */
export async function timelineRequests(context: ReadContext, request: RunRequest): Promise<FileRequest[]> {
  const { tracks, untried } = await context.transcripts.timeline();
  const speech = [...speechInUse(tracks)].map(([assetId, ranges]) => ({ assetId, ranges }));
  return requestsFor(context, [...speech, ...untried], request);
}

/** Transcribes recordings that are on the timeline. A video without sound is no fault there. */
export async function transcribeInUse(context: ReadContext, requests: FileRequest[]): Promise<void> {
  for (const { asset, failure } of await transcribe(context, requests)) {
    if (!failure || failure.code === "no-sound") continue;
    const text = `“${asset.name}” was not transcribed. To go on without it, mute its clips. ${failure.text}`;
    rethrow({ ...failure, text });
  }
}

/** Someone who asks for a transcript in German and then for captions means the German words. */
async function awaitReplacements({ transcripts, progress, signal }: ReadContext): Promise<void> {
  if (transcripts.replacing.size === 0) return;
  progress({ stage: "Waiting until the new transcript that you asked for is made or cancelled" });
  await new Promise((resolve, reject) => {
    signal.addEventListener("abort", () => reject(signal.reason));
    void Promise.allSettled(transcripts.replacing).then(resolve);
  });
}

/** What the timeline says as it is now, after each recording's chosen run has done whatever of it was missing. */
export async function ensureTimeline(
  context: ReadContext,
  { translation }: Pick<Scope, "translation"> = {},
): Promise<TimelineTranscript> {
  await awaitReplacements(context);
  const tried = new Set<string>();
  // The user can add a clip while another is being transcribed.
  for (;;) {
    const transcript = await context.transcripts.timeline({ translation });
    const parts = [...transcript.missing, ...transcript.untried].filter((part) => !tried.has(JSON.stringify(part)));
    if (parts.length === 0) return transcript;
    for (const part of parts) tried.add(JSON.stringify(part));
    await transcribeInUse(context, await requestsFor(context, parts, { translate: translation }));
  }
}

async function ensureAsset(context: ReadContext, asset: Asset, translation?: boolean): Promise<Transcript> {
  await awaitReplacements(context);
  const read = () => context.transcripts.read({ asset, translation });
  if ((await read()).missing.length > 0) await transcribeAsset(context, { asset, translate: translation });
  return read();
}

export function noSpeech(asset?: Asset): Failure {
  const onTimeline = "There is no speech on the timeline. Drag a recording onto it, or unmute its track.";
  return new Failure("no-speech", asset ? `“${asset.name}” has no speech.` : onTimeline);
}

/** All the words of a file, or else of the timeline. It throws when there are none to work with. */
export async function requireWords(context: ReadContext, { asset, translation }: Scope = {}): Promise<Transcript> {
  const transcript = await (asset
    ? ensureAsset(context, asset, translation)
    : ensureTimeline(context, { translation }));
  if (transcript.words.length === 0) throw noSpeech(asset);
  return transcript;
}

import type { Need } from "@/lib/jobs/model-needed";
import type { JobOrder, JobProgress } from "@/lib/messaging/job-protocol";
import type { Asset, Editor } from "@/lib/opencut/editor";
import { Failure, toFailed } from "@/lib/results/failure";
import { type Failed, failed } from "@/lib/results/result";
import { lastBackend } from "@/lib/storage/last-backend";
import { type ProjectKey, sourceOf } from "@/lib/storage/project-key";
import { openRun, readWindows, withdrawRun } from "@/lib/storage/runs";
import { serverSettings, transcriptionSettings } from "@/lib/storage/transcription-settings";
import { mergeRanges, totalLength } from "@/lib/transcript/ranges";
import type { TimeRange } from "@/lib/transcript/time-range";
import type { ReadContext } from "./context";
import { type DownloadAnswer, downloadQuestion } from "./download-question";
import { describeProgress, type FileProgress } from "./job-progress";
import { planRun, type RunPlan, type RunRequest } from "./run-plan";
import type { Task } from "./tasks";

/** From this share in use, a recording is transcribed whole, so that no later edit has to wait. */
const WHOLE_SHARE = 0.5;

/** These concern one file, so the others go on. */
const FILE_FAULTS = ["bad-media", "no-sound", "missing-file"];

export interface FileRequest extends RunRequest {
  asset: Asset;
  /** The source seconds that are needed. When absent, all. */
  ranges?: readonly TimeRange[];
}

export interface FileOutcome {
  asset: Asset;
  /** Absent when the words were stored already. */
  backend?: JobProgress["backend"];
  /** A fault of the file itself. */
  failure?: Failed;
}

export type TranscribeContext = Task &
  Pick<ReadContext, "runJob"> & { project: ProjectKey; editor: Pick<Editor, "getAssetFile"> };

/**
 * Transcribes files, or finds that done, with one progress for all and the user's consent before a download. All the
 * jobs are queued at once, so they go on when the panel closes.
 */
export async function transcribeFiles(context: TranscribeContext, requests: FileRequest[]): Promise<FileOutcome[]> {
  const others = new AbortController();
  const signal = AbortSignal.any([context.signal, others.signal]);
  const consent = consentOnce(context);
  const files: FileProgress[] = requests.map(({ asset, ranges, passages }) => {
    const whole = [{ start: 0, end: asset.duration ?? 0 }];
    const seconds = totalLength(passages ?? (ranges && !isMostOf(asset, ranges) ? ranges : whole));
    return { name: asset.name, seconds: Math.max(1, seconds) };
  });

  const ends = requests.map(async (request, index): Promise<FileOutcome> => {
    const [file, { asset }] = [files[index] as FileProgress, request];
    let backend: FileOutcome["backend"];
    const onProgress = (job: JobProgress) => {
      // A download's share is not the file's.
      file.job = job.stage === "queued" && file.job?.stage === "downloading" ? { ...job, fraction: 0 } : job;
      backend = job.backend ?? backend;
      const progress = describeProgress(files);
      if (progress) context.progress(progress);
    };
    try {
      await transcribeFile({ ...context, signal }, request, consent, onProgress);
      if (backend) await lastBackend.update({ backend });
      return { asset, backend };
    } catch (error) {
      const failure = toFailed(error);
      if (FILE_FAULTS.includes(failure.code)) return { asset, failure };
      others.abort(error);
      throw error;
    } finally {
      file.ended = true;
    }
  });
  await Promise.allSettled(ends);
  others.signal.throwIfAborted();
  return Promise.all(ends);
}

export function rethrow({ code, text, remedy }: Failed): never {
  throw new Failure(code, text, remedy);
}

const isMostOf = (asset: Asset, ranges: readonly TimeRange[]) =>
  totalLength(mergeRanges(ranges)) >= (asset.duration ?? 0) * WHOLE_SHARE;

type Consent = (need: Need, isBegun: boolean) => Promise<DownloadAnswer>;

/** Asks about each model once, however many files wait for it, and one question at a time. */
function consentOnce({ ask }: Task): Consent {
  const answers = new Map<string, Promise<DownloadAnswer>>();
  return (need, isBegun) => {
    const key = `${need.model} ${need.listens} ${isBegun}`;
    const answer =
      answers.get(key) ?? Promise.all(answers.values()).then(async () => ask(await downloadQuestion(need, isBegun)));
    answers.set(key, answer);
    return answer;
  };
}

type Answers = Pick<JobOrder, "agreed" | "declined">;

async function transcribeFile(
  context: TranscribeContext,
  request: FileRequest,
  consent: Consent,
  onProgress: (progress: JobProgress) => void,
): Promise<void> {
  const source = sourceOf(context.project, request.asset.id);
  let plan = await planRun(source, request);
  const answers: Answers = { agreed: [], declined: [] };
  for (;;) {
    try {
      return await fill(context, request, plan, answers, onProgress);
    } catch (error) {
      // After Cancel the choice stands, so that whatever next needs words goes on with it.
      if (!context.signal.aborted) await withdrawRun(plan.run.id).catch(() => {});
      const { code, data } = toFailed(error);
      const need = data as Need;
      if (code !== "model-needed" || answers.agreed.includes(need.model)) throw error;
      const isBegun =
        !plan.run.recipe.passages && (await readWindows(plan.run.id)).some(({ words }) => words.length > 0);
      const model = await consent(need, isBegun);
      if (model === "without") answers.declined = [...answers.declined, need.model];
      else answers.agreed = [...answers.agreed, model];
      if (model === need.model || model === "without") continue;
      // Someone who turns the default down should not be offered it again for every file.
      const { language, translate } = plan.run.recipe;
      const isDefault = ["auto", need.model].includes((await transcriptionSettings.read()).model);
      if (!request.model && !translate && isDefault) await transcriptionSettings.update({ model });
      plan = await planRun(source, { language, ...request, model });
    }
  }
}

async function fill(
  { editor, runJob, signal }: TranscribeContext,
  { asset, ranges }: FileRequest,
  plan: RunPlan,
  answers: Answers,
  onProgress: (progress: JobProgress) => void,
): Promise<void> {
  const file = await editor.getAssetFile(asset.id);
  signal.throwIfAborted();
  const { id: runId, recipe, complete, draft } = await openRun(plan.run);
  if (recipe.passages ? !draft : complete) return;
  const server = await serverSettings.read();
  if (recipe.server && !(server.enabled && server.address === recipe.server)) rethrow(serverOff(asset, recipe.server));

  // A run that takes over must leave no stretch without words that has some now.
  const needed = ranges && onGrid([...ranges, ...(plan.replaces ? plan.covered : [])]);
  const scope = needed && !isMostOf(asset, needed) ? { wanted: needed, first: [] } : { first: needed ?? [] };
  const id = JSON.stringify([runId, scope.wanted]);
  await runJob({ id, runId, recipe, file, ...scope, ...answers }, signal, onProgress);
}

function serverOff(asset: Asset, address: string): Failed {
  const text = `The transcript of “${asset.name}” was begun on ${new URL(address).host}, which is no longer switched on. Switch it on in the settings to go on, or start anew.`;
  const args = { assetId: asset.id, again: true };
  return failed("server-off", text, [{ label: "Transcribe it again", tool: "transcribe_video", args }]);
}

/** Windows start on a whole 10 ms. */
export function onGrid(ranges: readonly TimeRange[]): TimeRange[] {
  const round = (seconds: number) => Math.max(0, Math.round(seconds * 100) / 100);
  const rounded = ranges.map(({ start, end }) => ({ start: round(start), end: round(end) }));
  return mergeRanges(rounded.filter(({ start, end }) => end > start));
}

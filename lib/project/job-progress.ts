import type { JobProgress } from "@/lib/messaging/job-protocol";
import { formatBytes } from "@/lib/results/wording";
import type { TaskProgress } from "./tasks";

export const BACKEND_NAMES = { wasm: "CPU", webgpu: "GPU", server: "server" } as const;

/** One file of a request. */
export interface FileProgress {
  name: string;
  /** How much of it is to be transcribed. */
  seconds: number;
  job?: JobProgress;
  ended?: boolean;
}

/** What the file at work is doing, with the share done and the time left of all the files together. */
export function describeProgress(files: readonly FileProgress[]): TaskProgress | undefined {
  const open = files.filter(({ job, ended }) => job && !ended);
  const file = open.find(({ job }) => job?.stage !== "queued") ?? open[0];
  if (!file?.job) return undefined;
  const { stage, download, text, backend } = file.job;
  if (stage === "queued") return { stage: `${file.name} is waiting its turn` };
  if (stage === "downloading") {
    const { fraction, secondsLeft } = file.job;
    const bytes = download && `${formatBytes(download.doneBytes)} of ${formatBytes(download.totalBytes)}`;
    return { stage: "Downloading the speech model", fraction, secondsLeft, detail: download?.waiting ?? bytes };
  }

  const leftOf = ({ seconds, job, ended }: FileProgress) => (ended ? 0 : seconds * (1 - (job?.fraction ?? 0)));
  const sum = (size: (file: FileProgress) => number) => files.reduce((total, file) => total + size(file), 0);
  const fraction = 1 - sum(leftOf) / sum(({ seconds }) => seconds);
  const secondsLeft = file.job.secondsLeft && (file.job.secondsLeft * sum(leftOf)) / leftOf(file);
  const isFirst = !files.some(({ ended }) => ended);
  if (stage === "loading" && isFirst) return { stage: "Loading the speech model", secondsLeft };
  const count = files.length > 1 && `${files.filter(({ ended }) => ended).length} of ${files.length} files done`;
  const detail = [count, backend && `on the ${BACKEND_NAMES[backend]}`].filter(Boolean).join(" · ");
  return { stage: `Transcribing ${file.name}`, fraction, secondsLeft, detail, text };
}

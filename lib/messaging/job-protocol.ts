import type { Recipe, Source } from "@/lib/storage/run";
import type { TimeRange } from "@/lib/transcript/time-range";
import { defineChannel } from "./channel";

/** A request with the user's settings filled in. */
export interface JobOrder {
  /** The id of the run that it fills, so the same request is the same job. */
  id: string;
  source: Source;
  file: File;
  assetName: string;
  projectName: string;
  recipe: Recipe;
  first: readonly TimeRange[];
  allowDownload: boolean;
}

export interface JobProgress {
  stage: "queued" | "downloading" | "loading" | "transcribing";
  /** From 0 to 1: of the download while downloading, otherwise of the transcription. */
  fraction: number;
  /** Of the same. Absent while unknown. */
  secondsLeft?: number;
  download?: { doneBytes: number; totalBytes: number };
  /** The latest few hundred characters heard. */
  text: string;
  backend?: "wasm" | "webgpu" | "server";
}

export type JobEnd = { stage: "done" | "cancelled" | "needs-model" | "no-sound" } | { stage: "failed"; error: string };

export type JobCommand = { type: "start"; order: JobOrder } | { type: "cancel"; id: string };

/** From the pages to the offscreen document. */
export const jobCommands = defineChannel<JobCommand>("scribe:job-commands");

/** From the offscreen document to the pages. */
export const jobUpdates = defineChannel<{ id: string; state: JobProgress | JobEnd }>("scribe:job-updates");

/** Held by the offscreen document while it takes commands. The browser frees it however that document ends. */
export const HOST_LOCK = "scribe:host";

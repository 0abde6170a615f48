import type { ModelId } from "@/lib/models/catalogue";
import type { Failed } from "@/lib/results/result";
import type { ProjectKey } from "@/lib/storage/project-key";
import type { Recipe } from "@/lib/storage/run";
import type { TimeRange } from "@/lib/transcript/time-range";
import { defineChannel } from "./channel";

/** Work on a stored run. */
export interface JobOrder {
  /** The same for the same work, so that a second request joins the first. */
  id: string;
  runId: string;
  recipe: Recipe;
  file: File;
  /** The source seconds that are needed. When absent, all that the recipe covers. */
  wanted?: readonly TimeRange[];
  /** Source seconds to do before the rest. After them the job lets others that wait go first. */
  first: readonly TimeRange[];
  /** The models that the user has agreed to download, and those to go on without. */
  agreed: readonly ModelId[];
  declined: readonly ModelId[];
}

/** Work on who speaks in some recordings. The models must be stored. */
export interface SpeakersOrder {
  id: string;
  project: ProjectKey;
  /** Several are told apart together, which only a `count` calls for. Without a file, what is stored has to do. */
  recordings: { assetId: string; file?: File; wanted: readonly TimeRange[] }[];
  count?: number;
}

export type Order = JobOrder | SpeakersOrder;

export interface JobProgress {
  stage: "queued" | "downloading" | "loading" | "transcribing" | "listening";
  /** From 0 to 1: of the download while downloading, otherwise of the work. */
  fraction: number;
  /** Of the same. Absent while unknown. */
  secondsLeft?: number;
  /** `waiting` says why nothing arrives for now. */
  download?: { doneBytes: number; totalBytes: number; waiting?: string };
  /** The latest few hundred characters heard. */
  text: string;
  backend?: "wasm" | "webgpu" | "server";
}

export type JobEnd = { stage: "done" } | { stage: "failed"; failure: Failed };

export type JobCommand = { type: "start"; order: Order } | { type: "cancel"; id: string };

/** From the pages to the offscreen document. */
export const jobCommands = defineChannel<JobCommand>("scribe:job-commands");

/** From the offscreen document to the pages. */
export const jobUpdates = defineChannel<{ id: string; state: JobProgress | JobEnd }>("scribe:job-updates");

/** Held by the offscreen document while it takes commands. The browser frees it however that document ends. */
export const HOST_LOCK = "scribe:host";

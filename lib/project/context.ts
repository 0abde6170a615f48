import type { RunJob } from "@/lib/jobs/client";
import type { Editor, ProjectContext } from "@/lib/opencut/editor";
import type { Done } from "@/lib/results/result";
import type { ChangeQueue } from "./change-queue";
import type { Task } from "./tasks";
import type { Transcripts } from "./transcripts";
import type { Writer } from "./writing/writer";

/** What work is given that may read a project and transcribe what it needs, but change nothing. */
export interface ReadContext extends Task {
  /** As it was when the work began. */
  project: ProjectContext;
  editor: Pick<Editor, "getContext" | "getTimeline" | "getAssetFile">;
  transcripts: Transcripts;
  runJob: RunJob;
  /** Undefined until the user sets up a language model. */
  writer(): Promise<Writer | undefined>;
}

/** Only the user's own request or click leads to one of these. */
export interface ActionContext extends ReadContext {
  queue: ChangeQueue;
  /** Stored with the change, so that a card can tell afterwards whether it was made. */
  changeId?: string;
}

/** Something that the user can do to a project. Buttons and tools call the same ones. What it throws is its failure. */
export type Action<Input, Data = null> = (input: Input, context: ActionContext) => Promise<Done<Data>>;

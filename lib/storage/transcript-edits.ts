import { z } from "zod";
import { TRACK_ROLES } from "@/lib/timeline/choices";
import { defineRecords } from "./records";
import { rangeSchema } from "./run";

const stepSchema = z.object({
  /** Such as `“open cut” to “OpenCut”`. */
  summary: z.string(),
  /** Of the timeline when it was made. While that stands, this is the user's latest action, and the one to undo. */
  revision: z.string(),
  corrections: z.array(
    rangeSchema.extend({
      assetId: z.string(),
      text: z.string(),
      before: z.string(),
      after: z.string(),
      language: z.string(),
    }),
  ),
});
export type CorrectionStep = z.infer<typeof stepSchema>;

const editsSchema = z.object({
  /** Oldest first. */
  done: z.array(stepSchema).default([]),
  /** The last is the next to redo. */
  undone: z.array(stepSchema).default([]),
  /** By track id. */
  tracks: z
    .record(z.string(), z.object({ role: z.enum(TRACK_ROLES).optional(), speaker: z.string().optional() }))
    .default({}),
  /** Videos that turned out to have no sound, which OpenCut cannot tell after a reload. */
  soundless: z.array(z.string()).default([]),
});
export type TranscriptEdits = z.infer<typeof editsSchema>;

export const NO_EDITS: TranscriptEdits = editsSchema.parse({});

/** What a project's transcript has besides the recognised words. It is kept here, so the project is not changed. */
export const transcriptEdits = defineRecords("transcript-edits", editsSchema);

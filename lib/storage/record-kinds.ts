import { z } from "zod";
import { RECORDING_KINDS } from "@/lib/transcript/recording-kind";
import { messageSchema } from "./message";
import { rangeSchema } from "./run";

/** Values of one sort, kept by project and id. They must be plain JSON, since they are exported. */
export interface RecordKind<Value> {
  name: string;
  schema: z.ZodType<Value>;
}

const defineKind = <Value>(name: string, schema: z.ZodType<Value>): RecordKind<Value> => ({ name, schema });

export type ValueOf<Kind> = Kind extends RecordKind<infer Value> ? Value : never;

export const CHAT = defineKind("chat", messageSchema);

/** What was really said in a stretch of a recording. They apply in the order of their ids. */
export const CORRECTION = defineKind(
  "correction",
  rangeSchema.extend({
    assetId: z.string(),
    /** Set when it corrects the translation. */
    translation: z.literal(true).optional(),
    text: z.string(),
    before: z.string(),
    after: z.string(),
    language: z.string(),
    /** The id of the step that made it. */
    step: z.string(),
  }),
);

/** The undo history. A step that is dropped can no longer be redone, and stays so that an import cannot revive it. */
export const STEP = defineKind(
  "correction-step",
  z.object({
    state: z.enum(["done", "undone", "dropped"]),
    /** Of the timeline when it was made. While that stands, this is the user's latest action, and the one to undo. */
    revision: z.string(),
  }),
);

export const SPEAKER = defineKind("speaker", z.object({ name: z.string() }));

/** Who speaks in a recording. Without a `range`, in all of it, and the id is then the recording's. */
export const TURN = defineKind(
  "turn",
  z.object({ assetId: z.string(), speakerId: z.string(), range: rangeSchema.optional() }),
);

/** What the user said that a recording is, by its id. */
export const RECORDING = defineKind("recording", z.object({ kind: z.enum(RECORDING_KINDS) }));

/** What the user said of a whole track, by its id. It counts where nothing is said of the recording. */
export const TRACK = defineKind(
  "track",
  z.object({ role: z.enum(["speech", "music", "ignore"]).optional(), speaker: z.string().optional() }),
);

const sourceRangeSchema = rangeSchema.extend({ assetId: z.string() });

/** The passages that the user has collected in a scene, by its id, in the order in which they should play. */
export const COLLECTION = defineKind(
  "collection",
  z.array(z.object({ id: z.string(), excerpt: z.array(sourceRangeSchema), near: z.number() })),
);

/** What the user has ticked or unticked among Clean up's marks in a scene, by its id. */
export const TICKS = defineKind(
  "ticks",
  z.array(sourceRangeSchema.extend({ kind: z.enum(["filler", "pause", "retake"]), ticked: z.boolean() })),
);

/** What Scribe has seen of a project. There is one, with an empty id, and it holds no work of the user's. */
export const PROJECT = defineKind(
  "project",
  z.object({
    name: z.string().optional(),
    usedAt: z.number().optional(),
    /** By asset id. */
    names: z.record(z.string(), z.string()),
    detected: z.record(z.string(), z.enum([...RECORDING_KINDS, "soundless"])),
  }),
);

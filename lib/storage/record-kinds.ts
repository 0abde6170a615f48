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

/** The message that the user has begun to type. There is at most one, with an empty id. */
export const DRAFT = defineKind("draft", z.string());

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
    /** Set on a passage of an imported script. */
    script: z.literal(true).optional(),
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
    /** The runs of the passages that it heard again. */
    runs: z.array(z.string()).optional(),
  }),
);

export const SPEAKER = defineKind("speaker", z.object({ name: z.string() }));

/** Set on a record that counts only while this step of the undo history is done. Such records apply in order of id. */
const step = z.string().optional();

/** Who speaks in a recording. Without a `range`, in all of it, and the id is then the recording's. */
export const TURN = defineKind(
  "turn",
  z.object({ assetId: z.string(), speakerId: z.string(), range: rangeSchema.optional(), step }),
);

/** Whose a voice is. The voice is whichever speaks most in `sample`, so this holds however often they are found anew. */
export const VOICE_OWNER = defineKind(
  "voice-owner",
  z.object({
    assetId: z.string(),
    speakerId: z.string(),
    sample: z.array(rangeSchema),
    /** Whether the recording's voices had been told apart. If not, it stands for the whole recording until they are. */
    toldApart: z.boolean(),
    step,
  }),
);

/** All that was given to one speaker goes to another. A new name is a new speaker. */
export const MERGE = defineKind("speaker-merge", z.object({ from: z.string(), to: z.string(), step }));

export const MAX_SPEAKERS = 20;

/** How many people the user said there are in these recordings together. Each of them has this, under its id. */
export const SPEAKER_COUNT = defineKind(
  "speaker-count",
  z.object({ count: z.int().min(1).max(MAX_SPEAKERS), assetIds: z.array(z.string()) }),
);

/** 192 signed bytes. */
const printSchema = z.base64().length(256);

/** What the machine heard in one window of a recording, kept so that another count needs no second hearing. */
export const PHRASES = defineKind(
  "phrases",
  rangeSchema.extend({
    excerpts: z.array(
      z.array(
        z.object({
          ranges: z.array(rangeSchema),
          voice: z.int().min(0).max(2),
          seconds: z.number().positive(),
          print: printSchema,
        }),
      ),
    ),
  }),
);

/** The voices that the machine found in a recording, by its id. */
export const VOICES = defineKind(
  "voices",
  z
    .object({
      covered: z.array(rangeSchema),
      voices: z.array(
        z.object({
          print: printSchema,
          seconds: z.number(),
          counted: z.object({ id: z.string(), number: z.int() }).optional(),
        }),
      ),
      turns: z.array(rangeSchema.extend({ voice: z.int().nonnegative() })),
    })
    .refine(({ voices, turns }) => turns.every(({ voice }) => voice < voices.length)),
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

/** Words that the user deleted in a scene, by their keys, while the cut waits its turn. */
export const DELETION = defineKind(
  "deletion",
  z.object({ sceneId: z.string(), keys: z.array(z.string()), near: z.number() }),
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

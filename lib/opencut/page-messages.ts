import { z } from "zod";
import type { TimelineSnapshot } from "@/lib/timeline/snapshot";
import { TICKS_PER_SECOND } from "@/lib/timeline/snapshot";
import { EDITOR_ERROR_CODES, EditorError } from "./editor-error";
import { MAX_NAME_LENGTH } from "./protocol";

const UNUSABLE = "This page sent data that Scribe cannot use";
const MAX_SECONDS = 1000 * 3600;

const id = z.string().min(1).max(200);
const name = z.string().max(MAX_NAME_LENGTH);
const text = z.string().max(100_000);
const seconds = z.number().min(0).max(MAX_SECONDS);
const ticks = z
  .int()
  .min(0)
  .max(MAX_SECONDS * TICKS_PER_SECOND);
const positive = z.number().positive().max(1_000_000);
const note = z.record(z.string(), z.unknown()).optional();

/** Has no origin, because the page's word for it is worth nothing. */
export const contextSchema = z.object({
  projectId: id,
  projectName: name,
  version: z.number().nullable(),
  writable: z.boolean(),
  assets: z
    .array(z.object({ id, name, type: z.enum(["video", "audio", "image"]), duration: seconds.optional() }))
    .max(10_000),
});

const look = z.object({
  fontFamily: name,
  fontSize: z.number(),
  bold: z.boolean(),
  color: name,
  x: z.number(),
  y: z.number(),
  box: z.object({ color: name, paddingX: z.number(), paddingY: z.number(), cornerRadius: z.number() }).nullable(),
});

const clip = z.object({
  id,
  kind: z.enum(["video", "audio", "image", "text", "other"]),
  name: text,
  start: ticks,
  duration: ticks,
  trimStart: ticks,
  trimEnd: ticks,
  rate: positive,
  assetId: id.optional(),
  audible: z.boolean(),
  gainDecibels: z.number(),
  animated: z.boolean(),
  style: id,
  text: z.object({ content: text, look }).optional(),
  note,
});

const track = z.object({
  id,
  name,
  kind: z.enum(["video", "audio", "text", "other"]),
  isMain: z.boolean(),
  clips: z.array(clip).max(100_000),
  note,
});

export const timelineSchema: z.ZodType<TimelineSnapshot> = z.object({
  projectId: id,
  sceneId: id,
  sceneName: name,
  revision: id,
  canvas: z.object({ width: positive, height: positive }),
  fps: z.object({ numerator: positive, denominator: positive }),
  tracks: z.array(track).max(5000),
  bookmarks: z.array(z.object({ time: ticks, duration: ticks.optional(), note: text.optional() })).max(100_000),
  applied: z.array(id).max(100_000),
});

/** The page can report and reply. No message of its asks the extension for anything. */
const pageMessageSchema = z.discriminatedUnion("type", [
  z.object({ type: z.literal("absent"), reason: z.enum(["not-editor", "no-project", "loading", "unsupported"]) }),
  z.object({ type: z.literal("context"), context: contextSchema }),
  // It is checked apart: with a timeline that we cannot use, the project's files can still be transcribed.
  z.object({ type: z.literal("timeline"), timeline: z.unknown().optional() }),
  z.object({ type: z.literal("too-large") }),
  z.object({ type: z.literal("playback"), time: seconds, playing: z.boolean() }),
  z.object({ type: z.literal("progress"), id: z.int(), fraction: z.number().min(0).max(1) }),
  z.object({ type: z.literal("shown"), id: z.int() }),
  z.object({
    type: z.literal("reply"),
    id: z.int(),
    value: z.unknown().optional(),
    error: z.object({ code: z.enum(EDITOR_ERROR_CODES), message: name }).optional(),
  }),
]);

export type PageMessage = z.infer<typeof pageMessageSchema>;

/** Throws an error that names the first thing wrong. */
export function checkFromPage<Value>(schema: z.ZodType<Value>, value: unknown): Value {
  const { data, error } = schema.safeParse(value);
  if (!error) return data;
  const issue = error.issues[0];
  throw new EditorError("unsupported", `${UNUSABLE} (${issue?.path.join(".")}: ${issue?.message}).`);
}

export function parsePageMessage(json: string): PageMessage {
  try {
    return checkFromPage(pageMessageSchema, JSON.parse(json));
  } catch (error) {
    throw error instanceof SyntaxError ? new EditorError("unsupported", `${UNUSABLE} (not JSON).`) : error;
  }
}

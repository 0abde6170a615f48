import { z } from "zod";
import { HUB_URL, MODEL_CHOICES } from "@/lib/models/catalogue";
import { LANGUAGE_CHOICES } from "@/lib/speech/languages";
import { defineSettings } from "./settings";

export const MAX_TERMS = 200;
export const MAX_TERM_LENGTH = 100;

export const termsSchema = z
  .array(z.string().max(MAX_TERM_LENGTH, `A name or term can have at most ${MAX_TERM_LENGTH} characters.`))
  .max(MAX_TERMS, `The list can hold at most ${MAX_TERMS} names and terms.`);

const address = z.union([z.literal(""), z.url({ protocol: /^https?$/, error: "Give an http or https address." })]);

export const transcriptionSettings = defineSettings(
  "transcription",
  z.object({
    model: z.enum(MODEL_CHOICES).default("auto"),
    /** Of Automatic, to someone who had a model before it came: see `settleDefaultModel`. */
    offer: z.enum(["unsettled", "due", "done"]).default("unsettled"),
    /** A code, or "auto" to detect it. */
    language: z.enum(["auto", ...LANGUAGE_CHOICES]).default("auto"),
    terms: termsSchema.default([]),
    /** Whether voices are told apart after each transcription. Until the models for it are stored, that is offered. */
    findSpeakers: z.boolean().default(true),
    backend: z.enum(["auto", "wasm"]).default("auto"),
    /** With "folder" a job never downloads: the user adds models on the settings page. */
    modelSource: z.enum(["hub", "mirror", "folder"]).default("hub"),
    mirrorUrl: address.default(""),
  }),
);
export type TranscriptionSettings = typeof transcriptionSettings.defaults;

/** Where models are downloaded from. Empty when they come from a folder, or the mirror has no address yet. */
export function modelAddress({
  modelSource,
  mirrorUrl,
}: Pick<TranscriptionSettings, "modelSource" | "mirrorUrl">): string {
  return { hub: HUB_URL, mirror: mirrorUrl, folder: "" }[modelSource];
}

export const serverSettings = defineSettings(
  "transcription-server",
  z.object({
    enabled: z.boolean().default(false),
    /** What comes before `/audio/transcriptions`. */
    address: address.default(""),
    model: z.string().default("whisper-1"),
  }),
);
export type ServerSettings = typeof serverSettings.defaults;

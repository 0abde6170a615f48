import { z } from "zod";
import { ENGINE_VERSION } from "@/lib/speech/recognizer";
import { digest } from "@/lib/transcript/digest";
import { type Source, sourceSchema } from "./project-key";

/** Twice the longest recording. An envelope is allocated by such times, so an imported one must not be wild. */
export const secondsSchema = z
  .number()
  .nonnegative()
  .max(48 * 3600);

export const rangeSchema = z.object({ start: secondsSchema, end: secondsSchema });

export const languageSchema = z.string().regex(/^[a-z]{2,3}$/);

/** All that changes the words of a source. */
export const recipeSchema = z.object({
  /** The catalogue's id of a model of any family, "auto", or the server's name for its model. */
  model: z.string(),
  /** The address of the transcription server, when one is used. */
  server: z.string().optional(),
  /** Detected when absent. A region chooses the characters of Chinese. */
  language: z
    .string()
    .regex(/^[a-z]{2,3}(-[A-Z]{2})?$/)
    .optional(),
  terms: z.array(z.string()),
  /** Writes English, whatever is spoken. Such runs make a recording's translation, never its transcript. */
  translate: z.boolean(),
  /** Set when the user asked to hear these stretches again. Their words lie over the transcript's. */
  passages: z.array(rangeSchema).optional(),
});
export type Recipe = z.infer<typeof recipeSchema>;

/** One recipe's work on one recording, in however many sittings. */
export const runSchema = z.object({
  id: z.string(),
  source: sourceSchema,
  recipe: recipeSchema,
  /** Of the whole source, in seconds. An estimate until the run is complete. */
  duration: secondsSchema,
  /** What its windows cover, in order. */
  covered: z.array(rangeSchema),
  /** Whether that is all of the recording that can be read. */
  complete: z.boolean(),
  /** Until a request for it has run to its end. A draft replaces nothing. */
  draft: z.boolean(),
  /** When the user last asked for this very recipe. Not above 0 when Scribe only needed some words. */
  askedAt: z.number(),
  /** What the user should know about the file, such as where it is damaged. */
  notices: z.array(z.string()),
});
export type Run = z.infer<typeof runSchema>;

export function runIdOf({ origin, projectId, assetId }: Source, recipe: Recipe): string {
  const { model, server, language, terms, translate, passages } = recipe;
  const stretches = passages?.map(({ start, end }) => [start, end]);
  const identity = [origin, projectId, assetId, model, server, language, terms, translate, stretches, ENGINE_VERSION];
  return digest(JSON.stringify(identity), 32);
}

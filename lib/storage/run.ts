import { sha256 } from "@noble/hashes/sha2.js";
import { bytesToHex, utf8ToBytes } from "@noble/hashes/utils.js";
import { z } from "zod";
import { ENGINE_VERSION } from "@/lib/whisper/recognizer";

export const projectSchema = z.object({ origin: z.string(), projectId: z.string() });
/** A `ProjectContext` is one. */
export type Project = z.infer<typeof projectSchema>;

export const sourceSchema = projectSchema.extend({ assetId: z.string() });
export type Source = z.infer<typeof sourceSchema>;

/** Twice the longest recording. An envelope is allocated by such times, so an imported one must not be wild. */
const seconds = z
  .number()
  .nonnegative()
  .max(48 * 3600);

export const rangeSchema = z.object({ start: seconds, end: seconds });

export const languageSchema = z.string().regex(/^[a-z]{2,3}$/);

/** All that changes the words of a source. */
export const recipeSchema = z.object({
  /** A `ModelId`, or the server's name for its model. */
  model: z.string(),
  /** The address of the transcription server, when one is used. */
  server: z.string().optional(),
  /** Detected when absent. */
  language: languageSchema.optional(),
  terms: z.array(z.string()),
  translate: z.boolean(),
  /** Set when only these stretches are transcribed. */
  passages: z.array(rangeSchema).optional(),
});
export type Recipe = z.infer<typeof recipeSchema>;

export const runSchema = z.object({
  id: z.string(),
  source: sourceSchema,
  recipe: recipeSchema,
  assetName: z.string(),
  projectName: z.string(),
  /** Of the whole source, in seconds. An estimate until the run is complete. */
  duration: seconds,
  complete: z.boolean(),
  /** What the user should know about the file, such as where it is damaged. */
  notices: z.array(z.string()),
  /** Where two runs cover the same time, the words of the later one count. */
  chosenAt: z.number(),
});
export type Run = z.infer<typeof runSchema>;

export function runIdOf({ origin, projectId, assetId }: Source, recipe: Recipe): string {
  const { model, server, language, terms, translate, passages } = recipe;
  const stretches = passages?.map(({ start, end }) => [start, end]);
  const identity = [origin, projectId, assetId, model, server, language, terms, translate, stretches, ENGINE_VERSION];
  return bytesToHex(sha256(utf8ToBytes(JSON.stringify(identity)))).slice(0, 32);
}

export function sameProject(a: Project, b: Project): boolean {
  return a.origin === b.origin && a.projectId === b.projectId;
}

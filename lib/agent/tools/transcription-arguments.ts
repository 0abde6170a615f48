import { z } from "zod";
import type { RecipeChoice } from "@/lib/jobs/recipe";
import { findModelChoice, MODEL_CHOICES } from "@/lib/models/catalogue";
import { Failure } from "@/lib/results/failure";
import { findLanguageChoice } from "@/lib/speech/languages";
import { termsSchema } from "@/lib/storage/transcription-settings";

export const transcriptionArguments = z.object({
  language: z.string().optional().describe("The spoken language, such as de or German. Detected when left out."),
  modelId: z
    .string()
    .optional()
    .describe("auto, parakeet, whisper-tiny, -base, -small or -large-v3-turbo. Only if the user names one."),
  translate: z.boolean().optional().describe("Write an English translation, kept beside the transcript."),
  terms: termsSchema.optional().describe("Names and terms to spell right, besides those in the settings."),
  again: z.boolean().optional().describe("Replace an existing transcript by one made with the present settings."),
});

export type TranscriptionArguments = z.infer<typeof transcriptionArguments>;

/** Reads the language and the model as the user wrote them. */
export function toChoice({ language, modelId, ...rest }: TranscriptionArguments): RecipeChoice & { again?: boolean } {
  const model = modelId === undefined ? undefined : findModelChoice(modelId);
  if (modelId !== undefined && !model) {
    throw new Failure("bad-argument", `There is no model “${modelId}”. The models are ${MODEL_CHOICES.join(", ")}.`);
  }
  const code = language !== undefined && (/^auto(matic)?$/i.test(language) ? "auto" : findLanguageChoice(language));
  if (language !== undefined && !code) {
    const message = `No speech model has the language “${language}”. Give a name or a code, such as German or de, or none.`;
    throw new Failure("bad-argument", message);
  }
  return { ...rest, ...(model && { model }), ...(code && { language: code }) };
}

import { labelOf, MODEL_CHOICES } from "@/lib/models/catalogue";
import { LANGUAGE_CHOICES, languageName } from "@/lib/speech/languages";

const option = (value: string, label: string) => (
  <option key={value} value={value}>
    {label}
  </option>
);

export const MODEL_OPTIONS = MODEL_CHOICES.map((choice) => option(choice, labelOf(choice)));

export const LANGUAGE_OPTIONS = LANGUAGE_CHOICES.map((code) => [code, languageName(code)] as const)
  .sort(([, a], [, b]) => a.localeCompare(b))
  .map(([code, name]) => option(code, name));

import { MODELS } from "@/lib/models/catalogue";
import { LANGUAGES, languageName } from "@/lib/speech/languages";

const option = (value: string, label: string) => (
  <option key={value} value={value}>
    {label}
  </option>
);

export const MODEL_OPTIONS = Object.values(MODELS).map(({ id, label }) => option(id, label));

export const LANGUAGE_OPTIONS = LANGUAGES.map((code) => [code, languageName(code)] as const)
  .sort(([, a], [, b]) => a.localeCompare(b))
  .map(([code, name]) => option(code, name));

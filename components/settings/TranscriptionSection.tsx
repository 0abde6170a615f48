import { useEffect, useState } from "react";
import { Field, Select, TextArea } from "@/components/ui/Field";
import { settleDefaultModel } from "@/lib/jobs/default-model";
import { MODELS, type ModelChoice } from "@/lib/models/catalogue";
import { BACKEND_NAMES } from "@/lib/project/job-progress";
import { lastBackend } from "@/lib/storage/last-backend";
import { type TranscriptionSettings, transcriptionSettings } from "@/lib/storage/transcription-settings";
import { useSettings } from "@/lib/stores/use-settings";
import { notifyError } from "@/lib/stores/view";
import { splitTerms } from "@/lib/transcript/split-terms";
import { LANGUAGE_OPTIONS, MODEL_OPTIONS } from "./catalogue-options";
import { Columns, Section } from "./Section";

const AUTOMATIC = {
  summary: "Parakeet for its 25 European languages, and Whisper Small for the others and to translate.",
  warning: "",
};

const save = (patch: Partial<TranscriptionSettings>) => transcriptionSettings.update(patch).catch(notifyError);

export function TranscriptionSection() {
  const settings = useSettings(transcriptionSettings);
  const ranOn = useSettings(lastBackend)?.backend;
  useEffect(() => void settleDefaultModel().catch(notifyError), []);
  if (!settings) return null;
  const { summary, warning = "" } = settings.model === "auto" ? AUTOMATIC : MODELS[settings.model];
  const lastRun = ranOn ? `The last transcription ran on the ${BACKEND_NAMES[ranOn]}.` : "";

  return (
    <Section title="Transcription" description="Used unless a request says otherwise. Changes are saved at once.">
      <Columns>
        <Field label="Default model" hint={`${summary} ${warning}`}>
          <Select
            value={settings.model}
            onChange={({ target }) => save({ model: target.value as ModelChoice, offer: "done" })}
          >
            {MODEL_OPTIONS}
          </Select>
        </Field>
        <Field label="Spoken language" hint="Detection also follows a recording that changes language.">
          <Select value={settings.language} onChange={({ target }) => save({ language: target.value })}>
            <option value="auto">Detect automatically</option>
            {LANGUAGE_OPTIONS}
          </Select>
        </Field>
      </Columns>
      <Terms saved={settings.terms} />
      <Field label="Run on" hint={`The GPU is used only after a short check shows it right and faster. ${lastRun}`}>
        <Select value={settings.backend} onChange={({ target }) => save({ backend: target.value as "auto" | "wasm" })}>
          <option value="auto">Automatic: GPU or CPU</option>
          <option value="wasm">CPU only</option>
        </Select>
      </Field>
    </Section>
  );
}

function Terms({ saved }: { saved: string[] }) {
  /** What is being typed, with its blank lines and spaces. */
  const [draft, setDraft] = useState<string>();
  const [error, setError] = useState<string>();

  function edit(text: string) {
    setDraft(text);
    transcriptionSettings.update({ terms: splitTerms(text) }).then(
      () => setError(undefined),
      ({ message }) => setError(`Not saved. ${message}`),
    );
  }

  return (
    <Field label="Names and terms" hint="People, brands and jargon to spell your way, one a line." error={error}>
      <TextArea
        rows={3}
        dir="auto"
        spellCheck={false}
        value={draft ?? saved.join("\n") + (saved.length === 1 && /[,，、]/.test(saved.join()) ? "\n" : "")}
        onChange={({ target }) => edit(target.value)}
        onBlur={() => error || setDraft(undefined)}
      />
    </Field>
  );
}

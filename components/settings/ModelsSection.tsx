import { useState } from "react";
import { Button } from "@/components/ui/Button";
import { Field, Input, Select } from "@/components/ui/Field";
import { Hint } from "@/components/ui/Layout";
import { HUB_URL, MODELS } from "@/lib/models/catalogue";
import { type TranscriptionSettings, transcriptionSettings } from "@/lib/storage/transcription-settings";
import { useSettings } from "@/lib/stores/use-settings";
import { notify, notifyError } from "@/lib/stores/view";
import { allowAddress } from "./allow-address";
import { ModelRow } from "./ModelRow";
import styles from "./ModelsSection.module.css";
import { Section } from "./Section";

const SOURCE_HINTS = {
  hub: "Only the model's files are fetched.",
  mirror: "A server with the same paths as the hub.",
  folder: "Nothing is downloaded. Add each model from a copy of its repository, such as openai/whisper-small.",
};

export function ModelsSection() {
  const settings = useSettings(transcriptionSettings);
  if (!settings) return null;

  return (
    <Section
      title="Speech models"
      description="A model is downloaded once, made smaller and kept, so it works offline."
    >
      <ul className={styles.models}>
        {Object.values(MODELS).map((model) => (
          <ModelRow
            key={model.id}
            model={model}
            label={model.label}
            summary={[model.summary, model.warning].join(" ")}
            settings={settings}
          />
        ))}
      </ul>
      <Hint>
        {[...new Set(Object.values(MODELS).map(({ credit }) => credit))].join(" ")} See{" "}
        <a href={`${HUB_URL}/${MODELS.parakeet.repository}`} target="_blank" rel="noreferrer">
          Parakeet's page
        </a>{" "}
        and{" "}
        <a href="https://creativecommons.org/licenses/by/4.0/" target="_blank" rel="noreferrer">
          its licence
        </a>
        .
      </Hint>
      <Field label="Model source" hint={SOURCE_HINTS[settings.modelSource]}>
        <Select
          value={settings.modelSource}
          onChange={({ target }) =>
            transcriptionSettings
              .update({ modelSource: target.value as TranscriptionSettings["modelSource"] })
              .catch(notifyError)
          }
        >
          <option value="hub">The Hugging Face hub ({new URL(HUB_URL).host})</option>
          <option value="mirror">A mirror</option>
          <option value="folder">A folder on this computer</option>
        </Select>
      </Field>
      {settings.modelSource === "mirror" && <Mirror key={settings.mirrorUrl} saved={settings.mirrorUrl} />}
    </Section>
  );
}

function Mirror({ saved }: { saved: string }) {
  const [draft, setDraft] = useState(saved);
  const [error, setError] = useState<string>();
  const save = () =>
    allowAddress(draft)
      .then((mirrorUrl) => transcriptionSettings.update({ mirrorUrl }))
      .then(
        () => notify("The mirror is saved."),
        ({ message }) => setError(message),
      );

  return (
    <form
      className={styles.mirror}
      onSubmit={(event) => {
        event.preventDefault();
        setError(undefined);
        void save();
      }}
    >
      <Field label="Mirror address" error={error}>
        <Input inputMode="url" placeholder="https://" value={draft} onChange={({ target }) => setDraft(target.value)} />
      </Field>
      <Button type="submit" disabled={draft === saved}>
        Save
      </Button>
    </form>
  );
}

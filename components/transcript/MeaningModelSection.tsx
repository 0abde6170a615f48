import { ModelRow } from "@/components/settings/ModelRow";
import styles from "@/components/settings/ModelsSection.module.css";
import { Section } from "@/components/settings/Section";
import { MEANING_MODEL } from "@/lib/models/catalogue";
import { transcriptionSettings } from "@/lib/storage/transcription-settings";
import { useSettings } from "@/lib/stores/use-settings";

export function MeaningModelSection() {
  const settings = useSettings(transcriptionSettings);
  if (!settings) return null;

  return (
    <Section
      title="Search by meaning"
      description="A small model lets “pricing” find “ten dollars a month”, in English."
    >
      <ul className={styles.models}>
        <ModelRow model={MEANING_MODEL} label={MEANING_MODEL.repository} settings={settings} />
      </ul>
    </Section>
  );
}

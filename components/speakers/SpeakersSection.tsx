import { ModelRow } from "@/components/settings/ModelRow";
import styles from "@/components/settings/ModelsSection.module.css";
import { Section } from "@/components/settings/Section";
import { Checkbox } from "@/components/ui/Field";
import { SEGMENTATION_MODEL, VOICE_MODEL } from "@/lib/models/speaker-models";
import { transcriptionSettings } from "@/lib/storage/transcription-settings";
import { useSettings } from "@/lib/stores/use-settings";
import { notifyError } from "@/lib/stores/view";

export function SpeakersSection() {
  const settings = useSettings(transcriptionSettings);
  if (!settings) return null;

  return (
    <Section
      title="Speakers"
      description="Two small models tell voices apart on this computer, whatever writes the words."
    >
      <Checkbox
        checked={settings.findSpeakers}
        onChange={({ target }) => transcriptionSettings.update({ findSpeakers: target.checked }).catch(notifyError)}
      >
        Find the speakers with each transcript, once both models are here
      </Checkbox>
      <ul className={styles.models}>
        <ModelRow
          model={SEGMENTATION_MODEL}
          label="pyannote segmentation"
          summary="Who speaks when."
          settings={settings}
        />
        <ModelRow
          model={VOICE_MODEL}
          label="CAM++"
          summary="Which voice is whose. Its makers serve it at modelscope.cn."
          settings={settings}
        />
      </ul>
    </Section>
  );
}

import { useEffect } from "react";
import { Button } from "@/components/ui/Button";
import { Row } from "@/components/ui/Layout";
import { Notice } from "@/components/ui/Notice";
import { settleDefaultModel } from "@/lib/jobs/default-model";
import { AUTOMATIC_OFFER, labelOf, type ModelChoice } from "@/lib/models/catalogue";
import { transcriptionSettings } from "@/lib/storage/transcription-settings";
import { useSettings } from "@/lib/stores/use-settings";
import { notifyError } from "@/lib/stores/view";

const choose = (model: ModelChoice) => transcriptionSettings.update({ model, offer: "done" }).catch(notifyError);

/** Shown to someone who kept their Whisper model, until they have answered. */
export function AutomaticOffer() {
  const settings = useSettings(transcriptionSettings);
  useEffect(() => void settleDefaultModel().catch(notifyError), []);
  if (settings?.offer !== "due") return null;
  return (
    <Notice>
      <p>{AUTOMATIC_OFFER} Your transcripts stay as they are.</p>
      <Row wrap>
        <Button small variant="primary" onClick={() => choose("auto")}>
          Use Automatic
        </Button>
        <Button small onClick={() => choose(settings.model)}>
          Keep {labelOf(settings.model)}
        </Button>
      </Row>
    </Notice>
  );
}

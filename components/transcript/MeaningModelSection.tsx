import { Download, FolderOpen, Trash2 } from "lucide-react";
import { useEffect, useRef, useState } from "react";
import { Section } from "@/components/settings/Section";
import { Button } from "@/components/ui/Button";
import { FolderInput } from "@/components/ui/FolderInput";
import { Hint, Row } from "@/components/ui/Layout";
import { formatBytes } from "@/lib/agent/wording";
import * as files from "@/lib/models/model-files";
import { modelAddress, transcriptionSettings } from "@/lib/storage/transcription-settings";
import { useSettings } from "@/lib/stores/use-settings";
import { notifyError } from "@/lib/stores/view";

export function MeaningModelSection() {
  const settings = useSettings(transcriptionSettings);
  /** Undefined while that is being found out or changed. */
  const [isStored, setStored] = useState<boolean>();
  const picker = useRef<HTMLInputElement>(null);
  useEffect(() => void files.isMeaningModelStored().then(setStored, notifyError), []);
  if (!settings) return null;

  function change(work: Promise<void>) {
    setStored(undefined);
    work.catch(notifyError).then(files.isMeaningModelStored).then(setStored, notifyError);
  }
  const address = modelAddress(settings);
  const action = isStored
    ? { icon: Trash2, children: "Delete", onClick: () => change(files.deleteMeaningModel()) }
    : address
      ? { icon: Download, children: "Download", onClick: () => change(files.installMeaningModel(address)) }
      : { icon: FolderOpen, children: "Choose folder", onClick: () => picker.current?.click() };

  return (
    <Section
      title="Search by meaning"
      description="A small model lets “pricing” find “ten dollars a month”, in English."
    >
      <Row spread>
        <div>
          <b>{files.MEANING_MODEL.repository}</b>
          <Hint>
            {formatBytes(files.MEANING_MODEL_BYTES)} {isStored ? "on disk" : "from the model source"}
          </Hint>
        </div>
        <Button disabled={isStored === undefined} {...action} />
      </Row>
      <FolderInput ref={picker} onChoose={(folder) => change(files.installMeaningModel(folder))} />
    </Section>
  );
}

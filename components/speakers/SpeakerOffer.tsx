import { X } from "lucide-react";
import { useEffect, useState } from "react";
import { useOpenProject, useProject, useTasks, useTranscriptView } from "@/components/shell/project-context";
import { Button, IconButton } from "@/components/ui/Button";
import { isUnheard, missingSpeakerModels, sizeOf, speechIn } from "@/lib/project/hear-speakers";
import { formatBytes } from "@/lib/results/wording";
import { transcriptionSettings } from "@/lib/storage/transcription-settings";
import { searchForSpeakers } from "@/lib/stores/speaker-commands";
import { useSettings } from "@/lib/stores/use-settings";
import { notify, notifyError } from "@/lib/stores/view";
import styles from "./SpeakerList.module.css";

/** Shown over words whose voices have not been told apart, until the user takes it or turns it down. */
export function SpeakerOffer() {
  const isWanted = useSettings(transcriptionSettings)?.findSpeakers;
  const assetId = useTranscriptView(({ shown }) => shown.assetId);
  const isBusy = useTasks((tasks) => [...tasks.values()].some(({ progress }) => progress));
  const isDue = useProject(
    ({ words, transcript }) =>
      words && (assetId ? [assetId] : transcript ? speechIn(transcript) : []).some((id) => isUnheard(words, id)),
  );
  return isWanted && isDue && !isBusy ? <Offer /> : null;
}

function Offer() {
  const open = useOpenProject();
  const [bytes, setBytes] = useState<number>();
  useEffect(() => void missingSpeakerModels().then((missing) => setBytes(sizeOf(missing)), notifyError), []);
  if (bytes === undefined) return null;
  const decline = () =>
    transcriptionSettings
      .update({ findSpeakers: false })
      .then(() => notify("You can still find them under Speakers and recordings."), notifyError);
  return (
    <section aria-label="Several people?" className={styles.offer}>
      <p>Several people?{bytes > 0 && ` It takes one download of ${formatBytes(bytes)}.`}</p>
      <Button small onClick={() => searchForSpeakers(open, { agreed: bytes > 0, keepsCounts: true })}>
        Tell them apart
      </Button>
      <IconButton small icon={X} label="Do not look for speakers" onClick={decline} />
    </section>
  );
}

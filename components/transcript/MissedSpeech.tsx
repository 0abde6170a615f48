import { useMemo, useState } from "react";
import { useOpenProject, useProject } from "@/components/shell/project-context";
import { Button } from "@/components/ui/Button";
import { Row } from "@/components/ui/Layout";
import { Notice } from "@/components/ui/Notice";
import { labelOf } from "@/lib/models/catalogue";
import { retranscribe } from "@/lib/project/actions/retranscribe";
import { sourcesOf } from "@/lib/project/transcripts";
import { languageName } from "@/lib/speech/languages";
import { betterModel } from "@/lib/speech/missed-speech";
import { goTo, runAction } from "@/lib/stores/run";
import { findMissed } from "@/lib/timeline/missed";
import type { Transcript } from "@/lib/timeline/projection";
import { formatClock } from "@/lib/transcript/clock";
import styles from "./TranscriptView.module.css";

/** The voices that have no words, one at a time, each with a way to hear it and to try another model on it. */
export function MissedSpeech({ transcript }: { transcript: Transcript }) {
  const open = useOpenProject();
  const all = useMemo(() => findMissed(transcript), [transcript]);
  const [skipped, setSkipped] = useState(0);
  const missed = all[skipped % all.length];
  const recording = useProject(({ words }) => words && missed && sourcesOf(words, false).get(missed.assetId));
  if (!missed || !recording) return null;

  const { assetId, source } = missed;
  const model = betterModel(recording.model, source.language ?? recording.language ?? "en");
  const retry = () => runAction(open, retranscribe, { model, language: "auto", stretches: [{ ...source, assetId }] });
  return (
    <div className={styles.banner}>
      <Notice tone="warning">
        <p>
          {source.language ? `Speech in ${languageName(source.language)}` : "A voice"} from {formatClock(missed.start)}{" "}
          to {formatClock(missed.end)} has no words.
        </p>
        <Row wrap>
          <Button small onClick={() => goTo(open, missed, transcript.assetId)}>
            Go there
          </Button>
          <Button small onClick={retry}>
            {model ? `Try ${labelOf(model)}` : "Try again"}
          </Button>
          {all.length > 1 && (
            <Button small onClick={() => setSkipped(skipped + 1)}>
              Next ({(skipped % all.length) + 1} of {all.length})
            </Button>
          )}
        </Row>
      </Notice>
    </div>
  );
}

import { Virtualizer } from "virtua";
import { CopyButton } from "@/components/ui/CopyButton";
import { Hint, Row } from "@/components/ui/Layout";
import { Notice } from "@/components/ui/Notice";
import type { TranscriptData } from "@/lib/agent/tools/transcribe-video";
import { BACKEND_NAMES } from "@/lib/agent/transcribe-asset";
import { findModel } from "@/lib/models/catalogue";
import { goTo } from "@/lib/stores/editor";
import { formatClock } from "@/lib/transcript/clock";
import { languageName } from "@/lib/whisper/languages";
import type { CardProps } from "./card";
import styles from "./TranscriptCard.module.css";

export function TranscriptCard({ data }: CardProps<TranscriptData>) {
  const { assetId, assetName, language, duration, segments, model, backend, notices } = data;
  const engine = `${findModel(model)?.label ?? model} model${backend ? ` on the ${BACKEND_NAMES[backend]}` : ""}`;
  return (
    <>
      <Row spread>
        <div className={styles.heading}>
          <h3 dir="auto">{assetName}</h3>
          <Hint>{[language && languageName(language), formatClock(duration), engine].filter(Boolean).join(" · ")}</Hint>
        </div>
        {segments.length > 0 && <CopyButton text={data.fullText} label="Copy the text" />}
      </Row>
      {notices.map((notice) => (
        <Notice key={notice} tone="warning">
          {notice}
        </Notice>
      ))}
      {segments.length === 0 ? (
        <p>No speech was found in this file.</p>
      ) : (
        <div className={styles.rows} aria-live="off">
          <Virtualizer data={segments}>
            {(segment, index) => (
              <button key={index} type="button" className={styles.row} onClick={() => goTo(segment, assetId)}>
                <span className={styles.time}>[{formatClock(segment.start)}]</span>{" "}
                <span dir="auto">{segment.text}</span>
              </button>
            )}
          </Virtualizer>
        </div>
      )}
    </>
  );
}

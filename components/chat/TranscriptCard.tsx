import { Captions, Download } from "lucide-react";
import { useMemo } from "react";
import { Virtualizer } from "virtua";
import { ExportMenu } from "@/components/captions/ExportMenu";
import { useOpenProject, useProject } from "@/components/shell/project-context";
import { Button } from "@/components/ui/Button";
import { CopyButton } from "@/components/ui/CopyButton";
import { Hint, Row } from "@/components/ui/Layout";
import { Notice } from "@/components/ui/Notice";
import { translateCaptions } from "@/lib/agent/tools/captions/translate-captions";
import type { TranscriptReference } from "@/lib/agent/tools/transcribe-video";
import { findModel, labelOf } from "@/lib/models/catalogue";
import { BACKEND_NAMES } from "@/lib/project/job-progress";
import { summariseRecording } from "@/lib/project/recording-summary";
import { sourcesOf } from "@/lib/project/transcripts";
import { languageName } from "@/lib/speech/languages";
import { goTo, showInChat } from "@/lib/stores/run";
import { type Line, toLines } from "@/lib/timeline/lines";
import { formatClock } from "@/lib/transcript/clock";
import type { CardProps } from "./card";
import styles from "./TranscriptCard.module.css";

/** The card holds no words of its own, so it shows every later correction, and nothing once they are deleted. */
export function TranscriptCard({ data }: CardProps<TranscriptReference>) {
  const { assetId } = data;
  return assetId ? <FileTranscript {...data} assetId={assetId} /> : <TimelineTranscript />;
}

function FileTranscript({ assetId, assetName = "", translation, backend }: TranscriptReference & { assetId: string }) {
  const open = useOpenProject();
  const asset = useProject(({ project }) => project.assets.find(({ id }) => id === assetId));
  const transcript = useProject(({ words }) => words && sourcesOf(words, translation).get(assetId));
  const summary = useMemo(() => transcript && summariseRecording("", transcript), [transcript]);
  const spoken = useProject(
    ({ words }) => words && asset && open.session.transcripts.ofAsset(words, asset, translation),
  );
  const lines = useMemo(() => (spoken ? toLines(spoken) : []), [spoken]);
  if (summary === null) return null;
  if (!asset) return <Hint>“{assetName}” is no longer in the project.</Hint>;
  if (!summary)
    return (
      <Hint>
        The {translation ? "translation" : "transcript"} of “{asset.name}” was deleted.
      </Hint>
    );

  const { language, duration, segments, model, notices, fullText } = summary;
  const facts = [
    translation ? "English translation" : language && languageName(language),
    formatClock(duration),
    !transcript?.complete && "in part",
    `${model === "auto" ? labelOf(model) : (findModel(model)?.label ?? model)} model${backend ? ` on the ${BACKEND_NAMES[backend]}` : ""}`,
  ];
  return (
    <>
      <Row spread>
        <div className={styles.heading}>
          <h3 dir="auto">{asset.name}</h3>
          <Hint>{facts.filter(Boolean).join(" · ")}</Hint>
        </div>
        {segments.length > 0 && <CopyButton text={fullText} label="Copy the text" />}
      </Row>
      {notices.map((notice) => (
        <Notice key={notice} tone="warning">
          {notice}
        </Notice>
      ))}
      {segments.length > 0 ? (
        <Rows lines={lines} assetId={assetId} />
      ) : (
        !transcript?.unwritten?.length && <p>No speech was found in this file.</p>
      )}
      {translation && segments.length > 0 && (
        <Row wrap>
          <Button
            small
            icon={Captions}
            onClick={() => showInChat(open, translateCaptions, { language: "en", fromSpeech: true })}
          >
            Add English captions
          </Button>
          <ExportMenu
            scope={{ asset, translation }}
            trigger={
              <Button small icon={Download}>
                Export
              </Button>
            }
          />
        </Row>
      )}
    </>
  );
}

function TimelineTranscript() {
  const transcript = useProject((state) => state.transcript);
  if (!transcript) return null;
  return transcript.words.length > 0 ? (
    <Rows lines={toLines(transcript)} />
  ) : (
    <Hint>The timeline has no words now.</Hint>
  );
}

function Rows({ lines, assetId }: { lines: Line[]; assetId?: string }) {
  const open = useOpenProject();
  return (
    <div className={styles.rows} aria-live="off">
      <Virtualizer data={lines}>
        {(line, index) => (
          <button key={index} type="button" className={styles.row} onClick={() => goTo(open, line, assetId)}>
            <span className={styles.time}>[{formatClock(line.start)}]</span>{" "}
            <span dir="auto">
              {line.speaker && <b>{line.speaker}: </b>}
              {line.text}
            </span>
          </button>
        )}
      </Virtualizer>
    </div>
  );
}

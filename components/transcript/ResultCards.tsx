import { TextQuote } from "lucide-react";
import type { ReactNode } from "react";
import type { CardProps } from "@/components/chat/card";
import styles from "@/components/chat/TranscriptCard.module.css";
import { Button } from "@/components/ui/Button";
import { Hint, Row } from "@/components/ui/Layout";
import { Notice } from "@/components/ui/Notice";
import { transcribeVideo } from "@/lib/agent/tools/transcribe-video";
import type { Line } from "@/lib/agent/tools/transcript/lines";
import type { ReadData } from "@/lib/agent/tools/transcript/read-transcript";
import type { SearchData } from "@/lib/agent/tools/transcript/search-transcript";
import type { TimelineData } from "@/lib/agent/tools/transcript/transcribe-timeline";
import { runTool } from "@/lib/stores/agent";
import { goTo } from "@/lib/stores/editor";
import { showAsset } from "@/lib/stores/transcript";
import { showTab } from "@/lib/stores/view";
import { formatClock } from "@/lib/transcript/clock";

export function TimelineCard({ data }: CardProps<TimelineData>) {
  function open() {
    showAsset(null);
    showTab("transcript");
  }
  return (
    <>
      <p>{data.summary}</p>
      <Hint>{data.tracks.join(" ")}</Hint>
      {data.notices.map((notice) => (
        <Notice key={notice} tone="warning">
          {notice}
        </Notice>
      ))}
      <Row wrap>
        <Button variant="primary" icon={TextQuote} onClick={open}>
          Open the transcript
        </Button>
        {data.partial.map(({ name, args }) => (
          <Button key={args.assetId} onClick={() => runTool(transcribeVideo, args)}>
            Transcribe all of {name}
          </Button>
        ))}
      </Row>
    </>
  );
}

export function SearchCard({ data: { summary, matches, assetId } }: CardProps<SearchData>) {
  return (
    <>
      <p>{summary}</p>
      <Lines lines={matches} assetId={assetId}>
        {({ before, text, after }) => (
          <>
            {before}
            {before || after ? <mark>{text}</mark> : text}
            {after}
          </>
        )}
      </Lines>
    </>
  );
}

export function ReadCard({ data }: CardProps<ReadData>) {
  return <Lines {...data}>{({ text }) => text}</Lines>;
}

function Lines<L extends Line>(props: { lines: L[]; assetId?: string; children(line: L): ReactNode }) {
  if (props.lines.length === 0) return null;
  return (
    <div className={styles.rows} aria-live="off">
      {props.lines.map((line) => (
        <button
          key={`${line.start} ${line.speaker}`}
          type="button"
          className={styles.row}
          onClick={() => goTo(line, props.assetId)}
        >
          <span className={styles.time}>[{formatClock(line.start)}]</span>{" "}
          <span dir="auto">
            {line.speaker && <b>{line.speaker}: </b>}
            {props.children(line)}
          </span>
        </button>
      ))}
    </div>
  );
}

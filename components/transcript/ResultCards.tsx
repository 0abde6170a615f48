import { TextQuote } from "lucide-react";
import { type ReactNode, useMemo } from "react";
import { Virtualizer } from "virtua";
import type { CardProps } from "@/components/chat/card";
import styles from "@/components/chat/TranscriptCard.module.css";
import { useOpenProject, useProject } from "@/components/shell/project-context";
import { Button } from "@/components/ui/Button";
import { Hint, Row } from "@/components/ui/Layout";
import { Notice } from "@/components/ui/Notice";
import { transcribeVideo } from "@/lib/agent/tools/transcribe-video";
import type { CardLine, ReadData } from "@/lib/agent/tools/transcript/read-transcript";
import type { SearchData } from "@/lib/agent/tools/transcript/search-transcript";
import type { TimelineData } from "@/lib/agent/tools/transcript/transcribe-timeline";
import type { Replaced } from "@/lib/project/actions/corrections";
import { sourcesOf } from "@/lib/project/transcripts";
import { goTo, showInChat } from "@/lib/stores/run";
import { updateSearch } from "@/lib/stores/transcript-view";
import { showTab } from "@/lib/stores/view";
import { locateOnTimeline } from "@/lib/timeline/locate";
import { speakerAt } from "@/lib/timeline/speakers";
import { formatClock } from "@/lib/transcript/clock";
import type { Quote } from "@/lib/transcript/excerpt";
import { isLost, Quoted } from "./Quoted";

export function TimelineCard({ data }: CardProps<TimelineData>) {
  const open = useOpenProject();
  function show() {
    open.view.setState({ shown: {} });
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
        <Button variant="primary" icon={TextQuote} onClick={show}>
          Open the transcript
        </Button>
        {data.partial.map(({ name, args: { assetId } }) => (
          <Button key={assetId} onClick={() => showInChat(open, transcribeVideo, { assetId })}>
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
      <Lines lines={matches} assetId={assetId} />
    </>
  );
}

export function ReadCard({ data }: CardProps<ReadData>) {
  return <Lines {...data} />;
}

export function ReplaceCard({ data: { summary, places, left, find, replace } }: CardProps<Replaced>) {
  const open = useOpenProject();
  function review() {
    updateSearch(open.view, { query: find, replacement: replace, byMeaning: false });
    showTab("transcript");
  }
  return (
    <>
      <p>{summary}</p>
      <Places places={places} />
      {left.length > 0 && (
        <>
          <Row spread>
            <Hint>These may be another word, and were left as they are.</Hint>
            <Button small onClick={review}>
              Choose
            </Button>
          </Row>
          <Places places={left} />
        </>
      )}
    </>
  );
}

/** Each at its time on the timeline, or else with its file's name and time. */
function Places({ places }: { places: Replaced["places"] }) {
  const timeline = useProject((state) => state.timeline);
  const assets = useProject(({ project }) => project.assets);
  const lines = useMemo(
    () =>
      places.map(({ assetId, ...place }): CardRow => {
        const start = timeline ? locateOnTimeline(timeline, assetId, place) : undefined;
        if (start !== undefined) return { ...place, start };
        return { ...place, assetId, file: assets.find(({ id }) => id === assetId)?.name };
      }),
    [places, timeline, assets],
  );
  return <Lines lines={lines} />;
}

/** Its times are the timeline's as it was then, unless it has an `assetId`. */
type CardRow = CardLine & Partial<Quote> & { assetId?: string; file?: string };

function Lines({ lines, assetId }: { lines: CardRow[]; assetId?: string }): ReactNode {
  const isGone = useProject(({ words }) => words !== null && lines.every(({ text }) => isLost(text, sourcesOf(words))));
  if (lines.length === 0) return null;
  if (isGone) return <Hint>These words are no longer stored.</Hint>;
  return (
    <div className={styles.rows} aria-live="off">
      <Virtualizer data={lines}>{(line, index) => <LineRow key={index} line={{ assetId, ...line }} />}</Virtualizer>
    </div>
  );
}

/** A speaker's stretch may begin exactly where a word does. */
const INSIDE_SECONDS = 0.02;

function LineRow({ line }: { line: CardRow }) {
  const open = useOpenProject();
  const { text, before = [], after = [] } = line;
  const said = typeof text === "string" ? undefined : text[0];
  const speaker = useProject(({ transcript }) => {
    const recording = line.speaker && said && transcript?.cast.get(said.assetId);
    return recording ? speakerAt(recording, said.start + INSIDE_SECONDS) : line.speaker;
  });
  // Later cuts move the words, so the playhead goes to where they are now.
  const go = () =>
    said ? goTo(open, said, said.assetId, line.assetId ? undefined : line.start) : goTo(open, line, line.assetId);
  return (
    <button type="button" className={styles.row} onClick={go}>
      <span className={styles.time}>[{formatClock(line.start)}]</span>{" "}
      <span dir="auto">
        {speaker && <b>{speaker}: </b>}
        {line.file && <i>in {line.file}: </i>}
        <Quoted quote={{ before, text, after }} />
      </span>
    </button>
  );
}

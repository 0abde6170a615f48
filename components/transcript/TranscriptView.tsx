import { AudioLines, TextQuote } from "lucide-react";
import { type KeyboardEvent, useRef } from "react";
import { flushSync } from "react-dom";
import { Button } from "@/components/ui/Button";
import { EmptyState } from "@/components/ui/EmptyState";
import { Notice } from "@/components/ui/Notice";
import { transcribeVideo } from "@/lib/agent/tools/transcribe-video";
import { transcribeTimeline } from "@/lib/agent/tools/transcript/transcribe-timeline";
import { formatDuration } from "@/lib/agent/wording";
import { runTool, useAgentStore } from "@/lib/stores/agent";
import { useEditorStore } from "@/lib/stores/editor";
import { useTranscript } from "@/lib/stores/transcript";
import { stepHistory, togglePlayback } from "@/lib/stores/transcript-actions";
import { updateSearch, useTranscriptView } from "@/lib/stores/transcript-view";
import type { Transcript } from "@/lib/timeline/projection";
import { totalLength } from "@/lib/transcript/ranges";
import { type ScriptHandle, ScriptText } from "./ScriptText";
import { SearchBar } from "./SearchBar";
import { SelectionBar } from "./SelectionBar";
import { Toolbar } from "./Toolbar";
import { TrackList } from "./TrackList";
import styles from "./TranscriptView.module.css";
import { useMatches } from "./use-matches";

export function TranscriptView() {
  const script = useTranscriptView((state) => state.script);
  const isSearching = useTranscriptView((state) => state.search !== null);
  const showsTracks = useTranscriptView((state) => state.showsTracks);
  const hasTimeline = useEditorStore((state) => state.timeline !== null);
  const matches = useMatches(script);
  const text = useRef<ScriptHandle>(null);
  const searchField = useRef<HTMLInputElement>(null);

  function openSearch() {
    flushSync(() => updateSearch({}));
    searchField.current?.select();
  }

  function onKeyDown(event: KeyboardEvent) {
    const target = event.target as HTMLElement;
    const key = `${event.ctrlKey || event.metaKey ? "mod+" : ""}${event.key.toLowerCase()}`;
    if (key === "mod+f") openSearch();
    else if (target.matches("input, textarea")) return;
    else if (key === "mod+z" || key === "mod+y") stepHistory(key === "mod+y" || event.shiftKey ? "redo" : "undo");
    else if (key === " " && !target.closest("button, select, [role=menu]")) event.repeat || togglePlayback();
    else return;
    event.preventDefault();
  }

  return (
    <section aria-label="Transcript view" tabIndex={-1} className={styles.view} onKeyDown={onKeyDown}>
      <Toolbar onSearch={openSearch} text={text} />
      {isSearching && script && <SearchBar script={script} matches={matches} field={searchField} text={text} />}
      {showsTracks && <TrackList />}
      {script && script.rows.length > 0 ? (
        <>
          <Untranscribed transcript={script.transcript} />
          <ScriptText key={script.transcript.assetId} ref={text} script={script} matches={matches}>
            <SelectionBar script={script} text={text} />
          </ScriptText>
        </>
      ) : (
        (script || !hasTimeline) && <NoWords transcript={script?.transcript} />
      )}
    </section>
  );
}

function TranscribeButton({ assetId, small }: { assetId?: string; small?: boolean }) {
  const isBusy = useAgentStore(({ activeTool }) => activeTool?.startsWith("transcribe_") ?? false);
  return (
    <Button
      variant="primary"
      small={small}
      disabled={isBusy}
      onClick={() => (assetId ? runTool(transcribeVideo, { assetId }) : runTool(transcribeTimeline, {}))}
    >
      {isBusy ? "Transcribing…" : small ? "Transcribe" : `Transcribe ${assetId ? "this file" : "the timeline"}`}
    </Button>
  );
}

function Untranscribed({ transcript: { missing, assetId } }: { transcript: Transcript }) {
  if (missing.length === 0) return null;
  return (
    <div className={styles.banner}>
      <Notice action={<TranscribeButton small assetId={assetId} />}>
        {formatDuration(totalLength(missing.flatMap(({ ranges }) => ranges)))} not transcribed yet
      </Notice>
    </div>
  );
}

function NoWords({ transcript }: { transcript?: Transcript }) {
  const hasSound = useTranscript((state) => (state.transcript?.tracks.length ?? 0) > 0);
  if (transcript?.missing.length) {
    const text = transcript.assetId
      ? "Read, search and correct all that is said in this file."
      : "Read what is said, click a word to jump to it, and delete words to cut the video.";
    return (
      <EmptyState icon={TextQuote} title="Edit your video like a document" text={text}>
        <TranscribeButton assetId={transcript.assetId} />
      </EmptyState>
    );
  }
  if (transcript?.assetId)
    return <EmptyState icon={AudioLines} title="No speech" text="None was heard in this file." />;
  return hasSound ? (
    <EmptyState icon={AudioLines} title="No speech" text="None was heard on the tracks whose role is speech.">
      <Button onClick={() => useTranscriptView.setState({ showsTracks: true })}>Check the tracks</Button>
    </EmptyState>
  ) : (
    <EmptyState
      icon={AudioLines}
      title="Nothing to hear yet"
      text="Drag a recording onto OpenCut’s timeline, or choose a file above."
    />
  );
}

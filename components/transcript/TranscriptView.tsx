import { AudioLines, TextQuote } from "lucide-react";
import { type KeyboardEvent, useRef } from "react";
import { flushSync } from "react-dom";
import { CleanUpBar } from "@/components/cuts/CleanUpBar";
import { Collection } from "@/components/cuts/Collection";
import { useIsRunning, useOpenProject, useProject, useTranscriptView } from "@/components/shell/project-context";
import { SpeakerOffer } from "@/components/speakers/SpeakerOffer";
import { Button } from "@/components/ui/Button";
import { EmptyState } from "@/components/ui/EmptyState";
import { Notice } from "@/components/ui/Notice";
import { transcribeVideo } from "@/lib/agent/tools/transcribe-video";
import { transcribeTimeline } from "@/lib/agent/tools/transcript/transcribe-timeline";
import { stepHistory } from "@/lib/project/actions/corrections";
import { choicesOf } from "@/lib/results/result";
import { formatDuration } from "@/lib/results/wording";
import { runAction } from "@/lib/stores/run";
import { togglePlayback } from "@/lib/stores/transcript-commands";
import { updateSearch } from "@/lib/stores/transcript-view";
import { notify, showTab } from "@/lib/stores/view";
import { findMissed } from "@/lib/timeline/missed";
import type { Transcript } from "@/lib/timeline/projection";
import { totalLength } from "@/lib/transcript/ranges";
import { MissedSpeech } from "./MissedSpeech";
import { RecordingList } from "./RecordingList";
import { type ScriptHandle, ScriptText } from "./ScriptText";
import { SearchBar } from "./SearchBar";
import { SelectionBar } from "./SelectionBar";
import { Toolbar } from "./Toolbar";
import styles from "./TranscriptView.module.css";
import { useMatches } from "./use-matches";

export function TranscriptView() {
  const open = useOpenProject();
  const script = useTranscriptView((state) => state.script);
  const isSearching = useTranscriptView((state) => state.search !== null);
  const showsRecordings = useTranscriptView((state) => state.showsRecordings);
  const hasTimeline = useProject((state) => state.timeline !== null);
  const subject = useTranscriptView(({ shown }) => JSON.stringify(shown));
  const matches = useMatches(script);
  const text = useRef<ScriptHandle>(null);
  const searchField = useRef<HTMLInputElement>(null);

  function openSearch() {
    flushSync(() => updateSearch(open.view, {}));
    searchField.current?.select();
  }

  function onKeyDown(event: KeyboardEvent) {
    const target = event.target as HTMLElement;
    const key = `${event.ctrlKey || event.metaKey ? "mod+" : ""}${event.key.toLowerCase()}`;
    if (key === "mod+f") openSearch();
    else if (target.matches("input:not([type=checkbox]), textarea")) return;
    else if (key === "mod+z" || key === "mod+y")
      void runAction(open, stepHistory, key === "mod+y" || event.shiftKey ? "redo" : "undo");
    else if (key === " " && !target.closest("button, input, select, [role=menu]")) event.repeat || togglePlayback(open);
    else return;
    event.preventDefault();
  }

  return (
    <section aria-label="Transcript view" tabIndex={-1} className={styles.view} onKeyDown={onKeyDown}>
      <Toolbar onSearch={openSearch} text={text} />
      {isSearching && script && <SearchBar script={script} matches={matches} field={searchField} text={text} />}
      {showsRecordings && <RecordingList />}
      {script && !script.transcript.assetId && (
        <>
          <CleanUpBar text={text} />
          <Collection text={text} />
        </>
      )}
      {script && <MissedSpeech transcript={script.transcript} />}
      {script && script.rows.length > 0 ? (
        <>
          <SpeakerOffer />
          <Untranscribed transcript={script.transcript} />
          <ScriptText key={subject} ref={text} script={script} matches={matches}>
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
  const open = useOpenProject();
  const translate = useTranscriptView(({ shown }) => shown.translation);
  const isBusy = useIsRunning(transcribeVideo.name, transcribeTimeline.name);
  // Through the chat, whose card lets a reopened panel go on with it.
  async function transcribe() {
    const [tool, args] = assetId ? [transcribeVideo, { assetId, translate }] : [transcribeTimeline, {}];
    const result = await open.agent.calls.call(tool.name, args);
    if (result.status !== "failed" || result.code === "cancelled") return;
    if (choicesOf(result).length > 0) showTab("chat");
    else notify(result.text, "error");
  }
  return (
    <Button variant="primary" small={small} disabled={isBusy} onClick={transcribe}>
      {isBusy ? "Transcribing…" : small ? "Transcribe" : `Transcribe ${assetId ? "this file" : "the timeline"}`}
    </Button>
  );
}

function Untranscribed({ transcript }: { transcript: Transcript }) {
  const { assetId } = transcript;
  const undetected = useProject((state) => state.undetected);
  // What has only just been added may turn out to be music.
  const missing = transcript.missing.filter((part) => assetId || !undetected.includes(part.assetId));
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
  const { view } = useOpenProject();
  const hasSound = useProject((state) => (state.transcript?.recordings.length ?? 0) > 0);
  const hasUntried = useProject((state) => (state.transcript?.untried.length ?? 0) > 0);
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
  if (transcript && findMissed(transcript).length > 0) return null;
  if (transcript?.assetId)
    return <EmptyState icon={AudioLines} title="No speech" text="None was heard in this file." />;
  return hasSound ? (
    <EmptyState
      icon={AudioLines}
      title="No speech"
      text={hasUntried ? "What is on the timeline sounds like music or effects." : "None was heard on the timeline."}
    >
      {hasUntried && <TranscribeButton />}
      <Button onClick={() => view.setState({ showsRecordings: true })}>Check the recordings</Button>
    </EmptyState>
  ) : (
    <EmptyState
      icon={AudioLines}
      title="Nothing to hear yet"
      text="Drag a recording onto OpenCut’s timeline, or choose a file above."
    />
  );
}

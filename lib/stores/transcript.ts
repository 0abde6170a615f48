import { create } from "zustand";
import { readerOf, type TranscriptReader } from "@/lib/agent/tools/transcript/reader";
import { transcriber } from "@/lib/jobs/client";
import { NO_EDITS, type TranscriptEdits } from "@/lib/storage/transcript-edits";
import type { TimelineTranscript, Transcript } from "@/lib/timeline/projection";
import { useEditorStore } from "./editor";
import { notifyError } from "./view";

interface TranscriptState {
  /** The active project's timeline. Null until it is read. */
  transcript: TimelineTranscript | null;
  /** The asset that the Transcript view was turned to, in place of the timeline. */
  assetId: string | null;
  /** What that view shows. */
  shown: Transcript | null;
  edits: TranscriptEdits;
}

const EMPTY: TranscriptState = { transcript: null, assetId: null, shown: null, edits: NO_EDITS };

/** Follows the editor and storage by itself. */
export const useTranscript = create<TranscriptState>(() => EMPTY);

/** Null turns back to the timeline. */
export function showAsset(assetId: string | null): void {
  useTranscript.setState({ assetId });
  refresh();
}

async function read(): Promise<void> {
  const { project, timeline } = useEditorStore.getState();
  if (!project) return;
  const reader = readerOf({ project, transcriber });
  const asset = project.assets.find(({ id }) => id === useTranscript.getState().assetId);
  const transcript = timeline?.projectId === project.projectId ? await reader.timeline(timeline) : null;
  const shown = asset ? await reader.asset(asset) : transcript;
  const edits = await reader.edits();
  if (following?.reader === reader) useTranscript.setState({ transcript, shown, edits });
}

let reading = false;
let stale = false;

/** Changes that arrive during a reading are taken up together after it. */
function refresh(): void {
  stale = reading;
  if (reading) return;
  reading = true;
  read()
    .catch(notifyError)
    .finally(() => {
      reading = false;
      if (stale) refresh();
    });
}

let following: { reader: TranscriptReader; stop: AbortController } | undefined;

useEditorStore.subscribe(({ project, timeline }, previous) => {
  if (project === previous.project && timeline === previous.timeline) return;
  const reader = project ? readerOf({ project, transcriber }) : undefined;
  if (reader !== following?.reader) {
    following?.stop.abort();
    following = reader && { reader, stop: new AbortController() };
    following?.reader.subscribe(refresh, following.stop.signal);
    useTranscript.setState(EMPTY);
  }
  refresh();
});

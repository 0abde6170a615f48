import { create } from "zustand";
import { measureOnCanvas } from "@/lib/captions/measure";
import { findCaptionTracks } from "@/lib/captions/notes";
import { planCaptions } from "@/lib/captions/plan";
import type { CaptionStyle } from "@/lib/captions/style";
import type { TimelineTranscript } from "@/lib/timeline/projection";
import { useTranscript } from "./transcript";

export interface TrackStatus {
  /** Set on a translation. */
  language?: string;
  style: CaptionStyle;
  count: number;
  outOfDate: boolean;
  handMade: number;
  deleted: number;
}

/** The active scene's caption tracks. It follows the transcript by itself. */
export const useCaptions = create<{ tracks: TrackStatus[] }>(() => ({ tracks: [] }));

/** Checking means planning every caption, so it waits for a pause in the editing. */
const SETTLE_MILLISECONDS = 250;

function check(transcript: TimelineTranscript): TrackStatus[] {
  const tracks = findCaptionTracks(transcript.timeline);
  const spoken = tracks.find(({ note }) => !note.language);
  return tracks.flatMap(({ track, note: { language, style } }) => {
    const count = track.clips.filter(({ note }) => note?.caption).length;
    if (count === 0) return [];
    const { plan, handMade, deleted } = planCaptions(transcript, {
      style: spoken?.note.style ?? style,
      measurer: measureOnCanvas,
      ...(language && { translation: { language, name: track.name, texts: new Map() } }),
    });
    // With all speech muted there is nothing to update them to.
    const outOfDate = transcript.missing.length > 0 || (plan !== undefined && transcript.words.length > 0);
    return { language, style, count, outOfDate, handMade, deleted };
  });
}

let timer: ReturnType<typeof setTimeout> | undefined;

useTranscript.subscribe(({ transcript }, previous) => {
  if (transcript === previous.transcript) return;
  clearTimeout(timer);
  if (transcript?.timeline.sceneId !== previous.transcript?.timeline.sceneId) useCaptions.setState({ tracks: [] });
  if (transcript) timer = setTimeout(() => useCaptions.setState({ tracks: check(transcript) }), SETTLE_MILLISECONDS);
});

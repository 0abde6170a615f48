import type { TimelineTranscript } from "@/lib/timeline/projection";
import type { TimelineSnapshot } from "@/lib/timeline/snapshot";
import { measureOnCanvas } from "./measure";
import { findCaptionTracks } from "./notes";
import { planCaptions } from "./plan";
import type { CaptionStyle } from "./style";

export interface TrackStatus {
  /** Set on a translation. */
  language?: string;
  fromSpeech?: true;
  style: CaptionStyle;
  count: number;
  outOfDate: boolean;
  handMade: number;
  deleted: number;
}

type Words = Pick<TimelineTranscript, "words" | "missing">;

/** How each caption track stands against the speech. This plans every caption, so it runs in a worker. */
export function checkCaptions(
  timeline: TimelineSnapshot,
  spokenWords: Words,
  translatedWords = spokenWords,
): TrackStatus[] {
  const tracks = findCaptionTracks(timeline);
  const spoken = tracks.find(({ note }) => !note.language);
  return tracks.flatMap(({ track, note: { language, style, fromSpeech } }) => {
    const count = track.clips.filter(({ note }) => note?.caption).length;
    if (count === 0) return [];
    const transcript = { timeline, ...(fromSpeech ? translatedWords : spokenWords) };
    const { plan, handMade, deleted } = planCaptions(transcript, {
      style: spoken?.note.style ?? style,
      measurer: measureOnCanvas,
      ...(language && { translation: { language, name: track.name, texts: fromSpeech ? undefined : new Map() } }),
    });
    // With all speech muted there is nothing to update them to.
    const outOfDate = transcript.missing.length > 0 || (plan !== undefined && transcript.words.length > 0);
    return { language, fromSpeech, style, count, outOfDate, handMade, deleted };
  });
}

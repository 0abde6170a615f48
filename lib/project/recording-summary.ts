import type { JobProgress } from "@/lib/messaging/job-protocol";
import type { RecordingTranscript } from "@/lib/storage/transcripts";
import { type Segment, toSegments } from "@/lib/transcript/segments";
import { joinWords } from "@/lib/transcript/word";

/** A recording's transcript as its card shows it and the command line prints it. */
export interface RecordingSummary {
  assetName: string;
  /** A code. Null when there is no speech. */
  language: string | null;
  fullText: string;
  segmentCount: number;
  segments: Segment[];
  /** In seconds. */
  duration: number;
  model: string;
  /** Absent when the words were already stored. */
  backend?: JobProgress["backend"];
  notices: string[];
}

export function summariseRecording(
  assetName: string,
  { words, language, duration, model, notices }: RecordingTranscript,
  backend?: JobProgress["backend"],
): RecordingSummary {
  const segments = toSegments(words);
  const fullText = joinWords(words);
  const segmentCount = segments.length;
  return { assetName, language: language ?? null, fullText, segmentCount, segments, duration, model, backend, notices };
}

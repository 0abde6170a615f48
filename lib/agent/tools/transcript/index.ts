import type { Tool } from "@/lib/agent/tool";
import { correctWords } from "./correct-words";
import { readTranscript } from "./read-transcript";
import { replaceText } from "./replace-text";
import { retranscribePassage } from "./retranscribe-passage";
import { searchTranscript } from "./search-transcript";
import { setTrack } from "./set-track";
import { showTranscript } from "./show-transcript";
import { transcribeTimeline } from "./transcribe-timeline";
import { undoCorrection } from "./undo-correction";

export const transcriptTools: Tool[] = [
  transcribeTimeline,
  showTranscript,
  searchTranscript,
  readTranscript,
  replaceText,
  correctWords,
  undoCorrection,
  retranscribePassage,
  setTrack,
];

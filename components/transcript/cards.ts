import { type CardEntry, cardFor } from "@/components/chat/card";
import { readTranscript } from "@/lib/agent/tools/transcript/read-transcript";
import { replaceText } from "@/lib/agent/tools/transcript/replace-text";
import { searchTranscript } from "@/lib/agent/tools/transcript/search-transcript";
import { transcribeTimeline } from "@/lib/agent/tools/transcript/transcribe-timeline";
import { ReadCard, ReplaceCard, SearchCard, TimelineCard } from "./ResultCards";

export const transcriptCards: CardEntry[] = [
  cardFor(transcribeTimeline, TimelineCard),
  cardFor(searchTranscript, SearchCard),
  cardFor(replaceText, ReplaceCard),
  cardFor(readTranscript, ReadCard),
];

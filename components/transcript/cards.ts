import { type CardEntry, cardFor } from "@/components/chat/card";
import { readTranscript } from "@/lib/agent/tools/transcript/read-transcript";
import { searchTranscript } from "@/lib/agent/tools/transcript/search-transcript";
import { transcribeTimeline } from "@/lib/agent/tools/transcript/transcribe-timeline";
import { ReadCard, SearchCard, TimelineCard } from "./ResultCards";

export const transcriptCards: CardEntry[] = [
  cardFor(transcribeTimeline, TimelineCard),
  cardFor(searchTranscript, SearchCard),
  cardFor(readTranscript, ReadCard),
];

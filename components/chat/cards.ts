import { captionCards } from "@/components/captions/cards";
import { cutCards } from "@/components/cuts/cards";
import { transcriptCards } from "@/components/transcript/cards";
import { echoContext } from "@/lib/agent/tools/echo-context";
import { summarizeTranscript } from "@/lib/agent/tools/summarize-transcript";
import { transcribeVideo } from "@/lib/agent/tools/transcribe-video";
import { showTranscript } from "@/lib/agent/tools/transcript/show-transcript";
import { type CardEntry, cardFor } from "./card";
import { ProjectCard } from "./ProjectCard";
import { SummaryCard } from "./SummaryCard";
import { TranscriptCard } from "./TranscriptCard";

export const CARDS: readonly CardEntry[] = [
  cardFor(transcribeVideo, TranscriptCard),
  cardFor(showTranscript, TranscriptCard),
  cardFor(echoContext, ProjectCard),
  cardFor(summarizeTranscript, SummaryCard),
  ...transcriptCards,
  ...captionCards,
  ...cutCards,
];

import { type CardEntry, cardFor } from "@/components/chat/card";
import { addCaptions } from "@/lib/agent/tools/captions/add-captions";
import { exportTranscript } from "@/lib/agent/tools/captions/export-transcript";
import { translateCaptions } from "@/lib/agent/tools/captions/translate-captions";
import { writeChapters } from "@/lib/agent/tools/captions/write-chapters";
import { CaptionsCard } from "./CaptionsCard";
import { ChaptersCard } from "./ChaptersCard";
import { FileCard } from "./FileCard";
import { TranslationCard } from "./TranslationCard";

export const captionCards: CardEntry[] = [
  cardFor(addCaptions, CaptionsCard),
  cardFor(exportTranscript, FileCard),
  cardFor(translateCaptions, TranslationCard),
  cardFor(writeChapters, ChaptersCard),
];

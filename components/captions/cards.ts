import { type CardEntry, cardFor } from "@/components/chat/card";
import { ScriptCard } from "@/components/user-script/ScriptCard";
import { addCaptions } from "@/lib/agent/tools/captions/add-captions";
import { importScript } from "@/lib/agent/tools/captions/import-script";
import { translateCaptions } from "@/lib/agent/tools/captions/translate-captions";
import { writeChapters } from "@/lib/agent/tools/captions/write-chapters";
import { CaptionsCard } from "./CaptionsCard";
import { ChaptersCard } from "./ChaptersCard";

export const captionCards: CardEntry[] = [
  cardFor(addCaptions, CaptionsCard),
  cardFor(translateCaptions, CaptionsCard),
  cardFor(writeChapters, ChaptersCard),
  cardFor(importScript, ScriptCard),
];

import { createElement } from "react";
import type { CardEntry, CardProps } from "@/components/chat/card";
import { addMarkers } from "@/lib/agent/tools/cuts/add-markers";
import { cleanUp } from "@/lib/agent/tools/cuts/clean-up";
import { cutWords } from "@/lib/agent/tools/cuts/cut-words";
import { keepOnly } from "@/lib/agent/tools/cuts/keep-only";
import { removeFillers } from "@/lib/agent/tools/cuts/remove-fillers";
import { removePauses } from "@/lib/agent/tools/cuts/remove-pauses";
import { removeRetakes } from "@/lib/agent/tools/cuts/remove-retakes";
import { restoreCuts } from "@/lib/agent/tools/cuts/restore-cuts";
import { cutSpeaker } from "@/lib/agent/tools/speakers/cut-speaker";
import type { Review } from "@/lib/project/review";
import { CleanUpCard } from "./CleanUpBar";
import { KeepCard } from "./KeepCard";
import { ReviewCard, type ReviewKind } from "./ReviewCard";

const KINDS: ReviewKind[] = [
  { tool: cutWords, effect: "cut", verb: "Cut", noun: "passage" },
  { tool: cutSpeaker, effect: "cut", verb: "Cut", noun: "passage" },
  { tool: removePauses, effect: "cut", verb: "Shorten", noun: "pause" },
  { tool: removeFillers, effect: "cut", verb: "Remove", noun: "filler" },
  { tool: removeRetakes, effect: "cut", verb: "Remove", noun: "retake" },
  { tool: restoreCuts, effect: "restore", verb: "Restore", noun: "cut" },
  { tool: addMarkers, effect: "mark", verb: "Add", noun: "marker" },
];

export const cutCards: CardEntry[] = [
  ...KINDS.map((kind) => ({
    tool: kind.tool.name,
    Card: (props: CardProps<Review>) => createElement(ReviewCard, { ...kind, ...props }),
  })),
  { tool: keepOnly.name, Card: KeepCard },
  { tool: cleanUp.name, Card: CleanUpCard },
];

import type { CardEntry } from "@/components/chat/card";

export const transcriptCards: CardEntry[] = [];

import type { CardProps } from "@/components/chat/card";
import type { Delivered } from "@/lib/agent/tools/captions/deliver";
import type { PlacedCaptions } from "@/lib/agent/tools/captions/place";
import { CaptionsCard } from "./CaptionsCard";
import { FileCard } from "./FileCard";

export function TranslationCard({ data }: CardProps<Delivered | PlacedCaptions>) {
  return "outcome" in data ? <CaptionsCard data={data} /> : <FileCard data={data} />;
}

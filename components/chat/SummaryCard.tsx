import { CopyButton } from "@/components/ui/CopyButton";
import type { SummaryData } from "@/lib/agent/tools/summarize-transcript";
import type { CardProps } from "./card";
import { Markdown } from "./Markdown";

export function SummaryCard({ data: { summary, assetId } }: CardProps<SummaryData>) {
  return (
    <>
      <Markdown text={summary} assetId={assetId} />
      <CopyButton text={summary} label="Copy the summary" />
    </>
  );
}

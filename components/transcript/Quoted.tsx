import type { ReactNode } from "react";
import { useProject } from "@/components/shell/project-context";
import { sourcesOf } from "@/lib/project/transcripts";
import { type Quote, readQuote } from "@/lib/transcript/excerpt";
import type { SourceTranscripts } from "@/lib/transcript/source-transcript";

const NONE: SourceTranscripts = new Map();

export const isLost = (part: Quote["text"], sources: SourceTranscripts): boolean =>
  typeof part !== "string" && part.length > 0 && !part.some(({ assetId }) => sources.has(assetId));

/** What the words that something refers to say now. `isGone` is set when their transcript has been deleted. */
export function useQuote(quote: Quote, translation?: boolean) {
  const words = useProject((state) => state.words);
  const sources = words ? sourcesOf(words, translation) : NONE;
  const ranges = [quote.before, quote.text, quote.after].flatMap((part) => (typeof part === "string" ? [] : part));
  const isGone = words !== null && isLost(ranges, sources);
  return { ...readQuote(quote, sources), isGone };
}

export const GONE = "(no longer stored)";

/** Words in their surroundings, marked where they have any. */
export function Quoted({ quote, translation }: { quote: Quote; translation?: boolean }): ReactNode {
  const { before, text, after, isGone } = useQuote(quote, translation);
  if (isGone) return GONE;
  return (
    <>
      {before}
      {before || after ? <mark>{text}</mark> : text}
      {after}
    </>
  );
}

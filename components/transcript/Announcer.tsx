import { useTranscriptView } from "@/components/shell/project-context";
import { count } from "@/lib/results/wording";
import { selectedSpan } from "@/lib/stores/transcript-view";
import { cutsAt, rowAt, type Script, type ScriptRow } from "@/lib/timeline/script";
import { formatClock } from "@/lib/transcript/clock";
import { isDoubtful } from "@/lib/transcript/corrections";
import { joinWords } from "@/lib/transcript/word";

/** Tells a screen reader where the cursor is: the word, and at the start of a paragraph all of it. */
export function Announcer({ script }: { script: Script }) {
  const selection = useTranscriptView((state) => state.selection);
  const word = selection && script.words[selection.focus];
  const parts: string[] = [];
  if (word) {
    const span = selectedSpan(selection);
    const row = script.rows[rowAt(script, selection.focus)] as ScriptRow;
    parts.push(word.text);
    if (isDoubtful(word)) parts.push("doubtful");
    if (span.from < span.to) parts.push(`${count(span.to - span.from + 1, "word")} selected`);
    else if (cutsAt(script, span).length > 0) parts.push("beside a cut");
    if (span.from === span.to && span.from === row.first) {
      const speaker = script.transcript.speakers.length > 1 ? ` by ${row.speaker}` : "";
      parts.push(`starts the paragraph at ${formatClock(row.start)}${speaker}: ${joinWords(row.words)}`);
    }
  }
  return (
    <output aria-label="Cursor" className="visually-hidden">
      {parts.join(", ")}
    </output>
  );
}

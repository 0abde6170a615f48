import { useStore } from "zustand";
import { describeMark } from "@/components/cuts/MarkBox";
import { useOpenProject, useTranscriptView } from "@/components/shell/project-context";
import { count } from "@/lib/results/wording";
import { markAt } from "@/lib/stores/mark-commands";
import { selectedSpan } from "@/lib/stores/transcript-view";
import { cutsAt, rowAt, type Script, type ScriptRow, tokensOf, wordsOf } from "@/lib/timeline/script";
import { isWord } from "@/lib/timeline/tokens";
import { formatClock } from "@/lib/transcript/clock";
import { isDoubtful } from "@/lib/transcript/corrections";
import { joinWords } from "@/lib/transcript/word";
import { lengthOf, nameOf } from "./token-name";

/** Tells a screen reader where the cursor is: the word, and at the start of a paragraph all of it. */
export function Announcer({ script }: { script: Script }) {
  const selection = useTranscriptView((state) => state.selection);
  const said = useTranscriptView(({ said, lifted }) =>
    lifted ? "Ready to move. Go to a word, and press Control V to paste before it, or with Shift after it" : said,
  );
  const marksAt = useStore(useOpenProject().cleanUp.state, (state) => state.marksAt);
  const token = selection && script.tokens[selection.focus];
  const parts: string[] = [];
  if (token) {
    const span = selectedSpan(selection);
    const row = script.rows[rowAt(script, selection.focus)] as ScriptRow;
    const mark = markAt(script, selection, marksAt);
    parts.push(mark && span.from < span.to ? tokensOf(script, span).map(nameOf).join(" ") : nameOf(token));
    if (isWord(token) && isDoubtful(token)) parts.push("doubtful");
    if (mark) parts.push(describeMark(mark), mark.ticked ? "will be cut" : "stays");
    else if (span.from < span.to)
      parts.push(`${count(wordsOf(script, span).length, "word")} selected`, lengthOf(tokensOf(script, span)));
    else if (cutsAt(script, span).length > 0) parts.push("beside a cut");
    if (span.from === span.to && token === row.words[0]) {
      const speaker = script.transcript.speakers.length > 1 ? ` by ${row.speaker}` : "";
      parts.push(`starts the paragraph at ${formatClock(row.start)}${speaker}: ${joinWords(row.words)}`);
    }
  }
  return (
    <output aria-label="Cursor" className="visually-hidden">
      {parts.join(", ") || said}
    </output>
  );
}

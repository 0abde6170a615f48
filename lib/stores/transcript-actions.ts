import type { ToolResult } from "@/lib/agent/result";
import { cutWords } from "@/lib/agent/tools/cuts/cut-words";
import { keepOnly } from "@/lib/agent/tools/cuts/keep-only";
import { restoreCuts } from "@/lib/agent/tools/cuts/restore-cuts";
import { correctWords } from "@/lib/agent/tools/transcript/correct-words";
import { replaceText } from "@/lib/agent/tools/transcript/replace-text";
import { retranscribePassage } from "@/lib/agent/tools/transcript/retranscribe-passage";
import { searchTranscript } from "@/lib/agent/tools/transcript/search-transcript";
import { undoCorrection } from "@/lib/agent/tools/transcript/undo-correction";
import type { Cut } from "@/lib/timeline/cuts/joins";
import { rangeOf, rowAt, wordsOf } from "@/lib/timeline/script";
import { joinWords } from "@/lib/transcript/word";
import { runTool } from "./agent";
import { useEditorStore } from "./editor";
import { useTranscript } from "./transcript";
import { clearSelection, spanOf, updateSearch, useTranscriptView } from "./transcript-view";
import { notify, notifyError } from "./view";

const QUIET = { quiet: true };

function tell(result: ToolResult): void {
  if (result.ok && !result.proposal) notify(result.text);
}

function selected() {
  const { script, selection } = useTranscriptView.getState();
  if (!script || !selection) return undefined;
  const span = spanOf(selection);
  const words = wordsOf(script, span);
  const isOneTrack = words.every(({ trackId }) => trackId === words[0]?.trackId);
  const { assetId } = script.transcript;
  return {
    script,
    span,
    words,
    assetId,
    range: rangeOf(words),
    passage: { ...rangeOf(words), assetId, trackId: isOneTrack ? words[0]?.trackId : undefined },
  };
}

/** The selection's range on the timeline. It is given up, so that a second key press cannot act on stale times. */
function takeTimelineRange() {
  const { range, assetId } = selected() ?? {};
  if (range && assetId) notify("To cut the video, switch from this file to the timeline.");
  if (!range || assetId) return undefined;
  clearSelection();
  return range;
}

export async function cutSelection(): Promise<void> {
  const from = selected()?.span.from;
  const range = takeTimelineRange();
  if (!range) return;
  useTranscriptView.setState({ cursor: from });
  const revision = useTranscript.getState().transcript?.timeline.revision;
  tell(await runTool(cutWords, { ranges: [range], revision }, QUIET));
}

export async function keepSelection(): Promise<void> {
  const range = takeTimelineRange();
  if (range) tell(await runTool(keepOnly, { passages: [range] }));
}

export async function restore(cuts: readonly Cut[]): Promise<void> {
  tell(await runTool(restoreCuts, { ids: cuts.map(({ id }) => id) }, QUIET));
}

export function copySelection(): void {
  const { script, span } = selected() ?? {};
  if (!script || !span) return;
  const paragraphs = script.rows
    .slice(rowAt(script, span.from), rowAt(script, span.to) + 1)
    .map(({ first, words }) => joinWords(words.slice(Math.max(0, span.from - first), span.to + 1 - first)));
  navigator.clipboard.writeText(paragraphs.join("\n\n")).then(() => notify("Copied."), notifyError);
}

export function beginCorrection(): void {
  const { script, span, words } = selected() ?? {};
  if (!script || !span || !words) return;
  if (rowAt(script, span.from) === rowAt(script, span.to)) useTranscriptView.setState({ draft: joinWords(words) });
  else notify("Select words within one paragraph to correct them.");
}

const bare = (text: string) => text.replace(/^[\s\p{Ps}\p{Pi}"¿¡]+|[\s\p{Term}\p{Pe}\p{Pf}"…]+$/gu, "");

/** Stores the draft, for the selection alone or wherever its words are said. */
export async function finishCorrection(everywhere = false): Promise<void> {
  const { draft } = useTranscriptView.getState();
  const { words, passage } = selected() ?? {};
  if (draft === null || !words || !passage) return;
  useTranscriptView.setState({ draft: null });
  if (everywhere) await replaceAll(bare(joinWords(words)), bare(draft));
  else await runTool(correctWords, { ...passage, text: draft }, QUIET);
}

export async function replaceAll(find: string, replace: string): Promise<void> {
  tell(await runTool(replaceText, { find, replace }, QUIET));
}

export async function searchByMeaning(): Promise<void> {
  const { search, script } = useTranscriptView.getState();
  if (!search?.query.trim()) return;
  const { query } = search;
  const assetId = script?.transcript.assetId;
  const result = await runTool(searchTranscript, { query, byMeaning: true, assetId }, QUIET);
  const isStillWanted = useTranscriptView.getState().search?.query === query;
  if (result.ok && isStillWanted) updateSearch({ passages: result.data.matches, step: 0 });
}

export async function retranscribeSelection(choice: { modelId?: string; language?: string }): Promise<void> {
  const passage = selected()?.passage;
  clearSelection();
  if (passage) tell(await runTool(retranscribePassage, { ...passage, ...choice }, QUIET));
}

export async function stepCorrections(direction: "undo" | "redo"): Promise<void> {
  tell(await runTool(undoCorrection, { redo: direction === "redo" }, QUIET));
}

/** Steps through the user's actions in their order: a correction if that came last, and otherwise OpenCut's own. */
export function stepHistory(direction: "undo" | "redo"): void {
  const { editor, timeline } = useEditorStore.getState();
  const { done, undone } = useTranscript.getState().edits;
  const step = (direction === "undo" ? done : undone).at(-1);
  if (step && step.revision === timeline?.revision) void stepCorrections(direction);
  else editor?.[direction]().catch(notifyError);
}

export function togglePlayback(): void {
  const { editor, playback } = useEditorStore.getState();
  (playback.playing ? editor?.pause() : editor?.play())?.catch(notifyError);
}

export function playSelection(): void {
  const range = selected()?.range;
  if (range) useEditorStore.getState().editor?.play(range).catch(notifyError);
}

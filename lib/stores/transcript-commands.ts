import { keepOnly } from "@/lib/agent/tools/cuts/keep-only";
import type { RecipeChoice } from "@/lib/jobs/recipe";
import * as corrections from "@/lib/project/actions/corrections";
import { cutWords, restoreCuts } from "@/lib/project/actions/cuts";
import { retranscribe, withQuiet } from "@/lib/project/actions/retranscribe";
import { findByMeaning } from "@/lib/project/find-by-meaning";
import { done } from "@/lib/results/result";
import type { Cut } from "@/lib/timeline/cuts/joins";
import { rangeOf, rowAt, tokensOf, wordsOf } from "@/lib/timeline/script";
import { isWord, stretchOf, tokenKey } from "@/lib/timeline/tokens";
import { sourceRangeOfWord } from "@/lib/transcript/excerpt";
import type { TimeRange } from "@/lib/transcript/time-range";
import { joinWords } from "@/lib/transcript/word";
import type { OpenProject } from "./open-project";
import { replacementOf } from "./replacement";
import { runAction, showInChat } from "./run";
import { clearSelection, selectedSpan, selectSpan, updateSearch } from "./transcript-view";
import { notify, notifyError } from "./view";
import { noteDeletion } from "./waiting-deletions";

function selected({ view }: OpenProject) {
  const { script, selection } = view.getState();
  if (!script || !selection) return undefined;
  const span = selectedSpan(selection);
  return { script, span, tokens: tokensOf(script, span), words: wordsOf(script, span) };
}

/** The selection, if it is on the timeline. It is given up, so that a second key press cannot act on it again. */
export function takeFromTimeline(open: OpenProject) {
  const taken = selected(open);
  const { transcript } = open.session.state.getState();
  if (taken?.script.transcript.assetId) return void notify("To edit the video, switch from this file to the timeline.");
  clearSelection(open.view);
  return taken && transcript ? { ...taken, transcript } : undefined;
}

/** The words show as cut at once, however long OpenCut takes over the cuts before them. */
export async function cutSelection(open: OpenProject): Promise<void> {
  const { view, session } = open;
  const taken = takeFromTimeline(open);
  if (!taken) return;
  const { script, span, tokens, transcript } = taken;
  const keys = new Set(tokens.map(tokenKey).filter((key) => !view.getState().cutting.has(key)));
  const next = span.to + 1 < script.tokens.length ? span.to + 1 : Math.max(0, span.from - 1);
  view.setState(({ cutting }) => ({ cursor: next, cutting: new Set([...cutting, ...keys]) }));
  if (keys.size === 0) return;

  const forget = noteDeletion(session, transcript.timeline.sceneId, tokens);
  const unmark = async () => {
    forget();
    await session.refresh();
    view.setState(({ cutting }) => ({ cutting: new Set([...cutting].filter((key) => !keys.has(key))) }));
    keys.clear();
  };
  await runAction(open, cutWords, { words: tokens, seen: transcript.timeline, onShown: unmark });
  await unmark();
}

export function keepSelection(open: OpenProject): void {
  const taken = takeFromTimeline(open);
  if (taken) showInChat(open, keepOnly, { passages: [stretchOf(taken.tokens, taken.transcript.timeline)] });
}

export function restore(open: OpenProject, cuts: readonly Pick<Cut, "id">[]): void {
  void runAction(open, restoreCuts, [...new Set(cuts.map(({ id }) => id))]);
}

export function selectedText(open: OpenProject): string {
  const { script, span } = selected(open) ?? {};
  if (!script || !span) return "";
  return script.rows
    .slice(rowAt(script, span.from), rowAt(script, span.to) + 1)
    .map(({ first, tokens }) => tokens.slice(Math.max(0, span.from - first), span.to + 1 - first).filter(isWord))
    .filter((words) => words.length > 0)
    .map(joinWords)
    .join("\n\n");
}

export function copySelection(open: OpenProject): void {
  const text = selectedText(open);
  if (!text) return;
  open.view.setState({ lifted: null });
  navigator.clipboard.writeText(text).then(() => notify("Copied."), notifyError);
}

export function beginCorrection(open: OpenProject): void {
  const { script, span, words } = selected(open) ?? {};
  if (!script || !span || !words?.length) return;
  if (rowAt(script, span.from) !== rowAt(script, span.to)) notify("Select words within one paragraph to correct them.");
  else open.view.setState({ draft: joinWords(words), ticks: new Map() });
}

/** Stores the draft, for the selection alone or wherever its words are said. */
export async function finishCorrection(open: OpenProject, everywhere = false): Promise<void> {
  const { draft, shown } = open.view.getState();
  const { words, span, script } = selected(open) ?? {};
  if (draft === null || !words || !span) return;
  const replacement = everywhere && replacementOf(open.view.getState(), open.session.state.getState().words);
  open.view.setState({ draft: null });
  const retyping = { words: words.map(sourceRangeOfWord), text: draft, translation: shown.translation };
  const result = await (replacement
    ? runAction(open, corrections.replaceText, replacement.request)
    : runAction(open, corrections.correctWords, retyping, { silent: true }));
  // What was typed is not lost when it cannot be stored.
  if (result.status === "failed" && open.view.getState().script === script) {
    selectSpan(open.view, span);
    open.view.setState({ draft });
  }
}

export async function replaceAll(open: OpenProject): Promise<void> {
  const replacement = replacementOf(open.view.getState(), open.session.state.getState().words);
  if (replacement) await runAction(open, corrections.replaceText, replacement.request);
}

export async function searchByMeaning(open: OpenProject): Promise<void> {
  const { search, script } = open.view.getState();
  if (!search?.query.trim() || !script) return;
  const { query } = search;
  const result = await runAction(
    open,
    async (_, task) => done("", await findByMeaning(task, script.transcript, query, 0)),
    null,
  );
  const isStillWanted = open.view.getState().search?.query === query && open.view.getState().script === script;
  if (result.status === "done" && isStillWanted)
    updateSearch(open.view, { passages: result.data.map(rangeOf), step: 0 });
}

export function retranscribeSelection(open: OpenProject, choice: RecipeChoice): void {
  const { words, script } = selected(open) ?? {};
  clearSelection(open.view);
  if (!words?.length || !script) return;
  const translate = open.view.getState().shown.translation;
  void runAction(open, retranscribe, { ...choice, translate, stretches: withQuiet(words, script.transcript) });
}

export function togglePlayback({ session }: OpenProject): void {
  const { editor, state } = session;
  (state.getState().playback.playing ? editor.pause() : editor.play()).catch(notifyError);
}

export function playSelection(open: OpenProject): void {
  const { tokens, script } = selected(open) ?? {};
  if (tokens && !script?.transcript.assetId) open.session.editor.play(rangeOf(tokens)).catch(notifyError);
}

/** Enough of what is said on both sides to judge a join by ear. */
const LEAD_SECONDS = 1;

export function playAround({ session }: OpenProject, { start, end }: TimeRange): void {
  session.editor.play({ start: Math.max(0, start - LEAD_SECONDS), end: end + LEAD_SECONDS }).catch(notifyError);
}

import { moveWords, type Side } from "@/lib/project/actions/move";
import { findAgain } from "@/lib/timeline/script";
import { isWord, tokenKey } from "@/lib/timeline/tokens";
import type { OpenProject } from "./open-project";
import { runAction } from "./run";
import { selectedText, takeFromTimeline } from "./transcript-commands";
import { type Drop, type Lifted, selectedSpan, selectSpan } from "./transcript-view";
import { notify } from "./view";

function takeSelection(open: OpenProject): Lifted | undefined {
  const { tokens, transcript } = takeFromTimeline(open) ?? {};
  return tokens && transcript && { tokens, seen: transcript.timeline, keys: new Set(tokens.map(tokenKey)) };
}

/** The first half of cut and paste. Nothing changes until the paste, so a move is one undo step and loses nothing. */
export function liftSelection(open: OpenProject): void {
  const text = selectedText(open);
  const lifted = takeSelection(open);
  if (!lifted) return;
  open.view.setState({ lifted });
  // The move does not need the clipboard. It is only for pasting elsewhere.
  if (text) navigator.clipboard.writeText(text).catch(() => {});
}

async function move(open: OpenProject, lifted: Lifted, { place, side }: Drop): Promise<boolean> {
  const { view, session } = open;
  const target = view.getState().script?.tokens[place];
  const targetSeen = session.state.getState().transcript?.timeline;
  if (!target || !targetSeen) return false;
  const { tokens, seen, keys } = lifted;
  const selectMoved = async () => {
    await session.refresh();
    const { script } = view.getState();
    const words = tokens.filter(isWord);
    const [from, to] = [words[0], words.at(-1)].map((word) => script && word && findAgain(script, word));
    if (typeof from === "number" && typeof to === "number" && from <= to) selectSpan(view, { from, to });
    view.setState({ moving: null });
  };
  view.setState({ lifted: null, drop: null, moving: keys });
  const input = { words: tokens, seen, target: { words: [target], seen: targetSeen }, side, onShown: selectMoved };
  const { status } = await runAction(open, moveWords, input);
  if (status === "failed") view.setState({ moving: null });
  return status === "done";
}

/** Puts what was lifted beside the selection, or the cursor. It stays lifted if that fails. */
export async function paste(open: OpenProject, side: Side): Promise<void> {
  const { lifted, selection, cursor } = open.view.getState();
  if (!lifted) return notify("To move words, select them and press Ctrl+X. Then paste them.");
  const { from, to } = selection ? selectedSpan(selection) : { from: cursor, to: cursor };
  if (await move(open, lifted, { place: side === "before" ? from : to, side })) return;
  if (lifted.seen.sceneId === open.session.state.getState().timeline?.sceneId && !open.view.getState().lifted)
    open.view.setState({ lifted });
}

export async function dropSelection(open: OpenProject, drop: Drop): Promise<void> {
  const lifted = takeSelection(open);
  if (lifted) await move(open, lifted, drop);
}

import { findSpeakers as findSpeakersTool } from "@/lib/agent/tools/speakers/find-speakers";
import { findSpeakers, type SpeakerSearch } from "@/lib/project/actions/find-speakers";
import { giveWords, namesIn } from "@/lib/project/actions/speakers";
import { rangeOf, wordsOf } from "@/lib/timeline/script";
import { sampleOf } from "@/lib/timeline/speaker-runs";
import { sourceRangeOfWord } from "@/lib/transcript/excerpt";
import type { OpenProject } from "./open-project";
import { runAction } from "./run";
import { clearSelection, selectedSpan } from "./transcript-view";
import { notifyError, useViewStore } from "./view";

/** Opens the list of speakers, with the keyboard in this one's name. */
export function beginRenaming({ view }: OpenProject, speaker = ""): void {
  view.setState({ showsRecordings: true, renaming: speaker });
}

/** In the file or the timeline that is shown. */
export function searchForSpeakers(open: OpenProject, search: Omit<SpeakerSearch, "asset">) {
  const asset = open.session.project.assets.find(({ id }) => id === open.view.getState().shown.assetId);
  // The last try's failure must not outstay this one.
  useViewStore.setState({ notice: null });
  return runAction(open, findSpeakers, { ...search, asset }, { name: findSpeakersTool.name });
}

export function playSpeaker({ session }: OpenProject, speaker: string): void {
  const words = sampleOf(session.state.getState().transcript?.words ?? [], speaker);
  if (words.length > 0) session.editor.play(rangeOf(words)).catch(notifyError);
}

/** Without a name, to someone new, whom the user is then asked to name. */
export async function giveSelection(open: OpenProject, given?: string): Promise<void> {
  const { script, selection } = open.view.getState();
  const { transcript } = open.session.state.getState();
  if (!script || !selection || !transcript) return;
  const taken = new Set([...namesIn(transcript), ...script.transcript.speakers]);
  let number = taken.size + 1;
  while (taken.has(`Speaker ${number}`)) number++;
  const name = given ?? `Speaker ${number}`;
  const words = wordsOf(script, selectedSpan(selection)).map(sourceRangeOfWord);
  const { status } = await runAction(open, giveWords, { words, name }, { silent: true });
  if (status !== "done") return;
  clearSelection(open.view);
  if (given === undefined) beginRenaming(open, name);
}

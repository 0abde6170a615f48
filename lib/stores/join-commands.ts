import { nudgeCut } from "@/lib/project/actions/cuts";
import { locateRecords } from "@/lib/timeline/cuts/joins";
import type { Nudge } from "@/lib/timeline/cuts/plan-nudge";
import { toSeconds } from "@/lib/timeline/snapshot";
import { middleOf } from "@/lib/transcript/ranges";
import type { OpenProject } from "./open-project";
import { runAction } from "./run";
import { playAround } from "./transcript-commands";
import { notify } from "./view";

export function adjustCut({ view }: OpenProject, id: string): void {
  view.setState({ adjusting: id, selection: null, draft: null, lifted: null });
}

/** The cut that is closest in time to the word at the cursor, whether cuts are shown or not. */
export function adjustNearestCut(open: OpenProject): void {
  const { script, cursor } = open.view.getState();
  const { timeline } = open.session.state.getState();
  const token = script?.tokens[cursor];
  if (!token || !timeline || script.transcript.assetId) return;
  const distance = ({ time }: { time: number }) => Math.abs(toSeconds(time) - middleOf(token));
  const [nearest] = locateRecords(timeline).toSorted((a, b) => distance(a) - distance(b));
  if (nearest) adjustCut(open, nearest.id);
  else notify("Nothing has been cut from this scene.");
}

export function hearJoin(open: OpenProject, id: string): void {
  const { timeline } = open.session.state.getState();
  const record = timeline && locateRecords(timeline).find((record) => record.id === id);
  if (record) playAround(open, { start: toSeconds(record.time), end: toSeconds(record.time) });
}

/** Moves an edge by a frame, and plays the join as it then is. */
export async function nudge(open: OpenProject, request: Nudge): Promise<void> {
  await runAction(open, nudgeCut, { ...request, onShown: () => hearJoin(open, request.id) }, { silent: true });
}

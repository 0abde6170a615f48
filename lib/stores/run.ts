import type { z } from "zod";
import type { Tool } from "@/lib/agent/tool";
import { addToTimeline } from "@/lib/project/actions/scene";
import type { Action } from "@/lib/project/context";
import { choicesOf, type Done, type Failed } from "@/lib/results/result";
import { locateOnTimeline } from "@/lib/timeline/locate";
import type { TimeRange } from "@/lib/transcript/time-range";
import type { OpenProject } from "./open-project";
import { type NoticeAction, notify, notifyError, openSettings, showTab } from "./view";

/**
 * The way in for a button. It never rejects. The panel shows its progress and its failure, and its success in passing
 * unless that is plain to see. `name` lets a view tell that it is running.
 */
export async function runAction<Input, Data>(
  open: OpenProject,
  action: Action<Input, Data>,
  input: Input,
  { silent, name }: { silent?: boolean; name?: string } = {},
): Promise<Done<Data> | Failed> {
  const result = await open.session.run(action, input, name);
  if (result.status === "done" && !silent && result.text) notify(result.text);
  if (result.status === "failed" && result.code !== "cancelled") notify(result.text, "error", remedyFor(open, result));
  return result;
}

function remedyFor(open: OpenProject, failure: Failed): NoticeAction | undefined {
  if (failure.remedy === "settings") return { label: "Settings", run: openSettings };
  const [choice] = choicesOf(failure);
  return choice && { label: choice.label, run: () => showInChat(open, { name: choice.tool }, choice.args) };
}

/** For a button whose answer is a card, such as a list to review. */
export function showInChat<Parameters extends z.ZodObject>(
  { agent }: OpenProject,
  tool: Pick<Tool<Parameters>, "name"> & Partial<Pick<Tool<Parameters>, "parameters">>,
  args: z.input<Parameters>,
): void {
  showTab("chat");
  void agent.calls.call(tool.name, args);
}

/**
 * Moves the playhead to timeline seconds, or, given an asset, to where that stretch of it is on the timeline: of several
 * such places, the first, or the closest to `near`.
 */
export function goTo(open: OpenProject, range: TimeRange, assetId?: string, near?: number): void {
  const { timeline, project } = open.session.state.getState();
  const time = assetId ? timeline && locateOnTimeline(timeline, assetId, range, near) : range.start;
  if (typeof time === "number") return void open.session.editor.seek(time).catch(notifyError);

  const asset = project.assets.find(({ id }) => id === assetId);
  const isUsed = timeline?.tracks.some(({ clips }) => clips.some((clip) => clip.assetId === assetId));
  if (!asset || !timeline || !project.writable || isUsed) {
    notify("That part of the file is not on the timeline, so the playhead stays where it is.");
    return;
  }
  const run = async () => {
    if ((await runAction(open, addToTimeline, asset)).status === "done") goTo(open, range, assetId);
  };
  notify(`“${asset.name}” is not on the timeline.`, "info", { label: "Add it at the end", run });
}

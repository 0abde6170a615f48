import type { Asset } from "@/lib/opencut/editor";
import { done } from "@/lib/results/result";
import { timelineEnd } from "@/lib/timeline/cuts/frames";
import { planFor } from "@/lib/timeline/cuts/layout";
import { changeTimeline } from "../change-queue";
import type { Action } from "../context";

/** At the end, where its speech lies over nobody else's. */
export const addToTimeline: Action<Pick<Asset, "id" | "name">> = async ({ id, name }, context) => {
  await changeTimeline(context, ({ timeline }) => ({
    plan: planFor(timeline, [{ type: "addAsset", assetId: id, start: timelineEnd(timeline) }]),
  }));
  return done(`Put “${name}” at the end of the timeline.`);
};

export const mixDown: Action<{ name?: string }> = ({ name }, { queue, signal, progress, changeId }) =>
  queue.add(async (editor) => {
    const { sceneName } = await editor.getTimeline();
    const copyName = name ?? `${sceneName} (mixed down)`;
    const onProgress = (fraction: number) => progress({ stage: "Mixing the sound", fraction });
    await editor.mixDown(copyName, { signal, onProgress }, changeId);
    return done(
      `“${copyName}” is open, and exports without Scribe. Go on editing in “${sceneName}”, which is unchanged.`,
    );
  });

import { z } from "zod";
import type { Editor } from "./editor";
import { checkFromPage, contextSchema, timelineSchema } from "./page-messages";
import type { Calls } from "./protocol";
import type { ProjectKey, TabLink } from "./tab-link";

/** The `Editor` for one project in one tab, whatever that tab shows later. */
export function createTabEditor(link: TabLink, project: ProjectKey): Editor {
  const ask = async <Method extends keyof Calls, Value>(
    method: Method,
    argument: Calls[Method],
    schema: z.ZodType<Value>,
  ) => checkFromPage(schema, await link.call(project, method, argument));
  const { origin, projectId } = project;
  const ownTimeline = timelineSchema.refine((timeline) => timeline.projectId === projectId, "another project");

  return {
    getContext: async () => ({ ...(await ask("getContext", undefined, contextSchema)), origin, projectId }),
    getTimeline: () => ask("getTimeline", undefined, ownTimeline),
    getAssetFile: (assetId) => ask("getAssetFile", assetId, z.file() as z.ZodType<File>),
    apply: (plan) => ask("apply", plan, ownTimeline),
    mixDown: async (sceneName, progress) => void (await link.call(project, "mixDown", sceneName, progress)),
    seek: (seconds) => ask("seek", seconds, z.void()),
    play: (range) => ask("play", range, z.void()),
    pause: () => ask("pause", undefined, z.void()),
    undo: () => ask("undo", undefined, z.void()),
    redo: () => ask("redo", undefined, z.void()),
    subscribe(listener, signal) {
      link.listen((event) => event && link.shows(project) && listener(event), signal);
      if (link.shows(project) && !signal.aborted) for (const event of link.latest.values()) listener(event);
    },
  };
}

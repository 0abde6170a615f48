import { z } from "zod";
import type { TimelineSnapshot } from "@/lib/timeline/snapshot";
import type { Editor } from "./editor";
import { requireOnlyTab, whileOnlyTab } from "./other-tabs";
import { checkFromPage, contextSchema } from "./page-messages";
import type { Calls } from "./protocol";
import type { ProjectKey, TabLink } from "./tab-link";

const stepSchema = z.object({
  isMade: z.boolean(),
  changedScene: z.string().optional(),
  removedScene: z.string().optional(),
});

/** The `Editor` for one project in one tab, whatever that tab shows later. */
export function createTabEditor(link: TabLink, project: ProjectKey): Editor {
  const ask = async <Method extends keyof Calls, Value>(
    method: Method,
    argument: Calls[Method],
    schema: z.ZodType<Value>,
  ) => checkFromPage(schema, await link.call(project, method, argument));

  async function write<Method extends "apply" | "undo" | "redo">(
    method: Method,
    argument: Calls[Method],
    onShown?: (timeline: TimelineSnapshot) => void,
  ): Promise<{ timeline: TimelineSnapshot; answer: unknown }> {
    await requireOnlyTab(link.tabId, project);
    let shown: TimelineSnapshot | undefined;
    const answer = await link.call(project, method, argument, {
      onShown() {
        shown = link.timelineOf(project);
        onShown?.(shown);
      },
    });
    return { timeline: shown ?? link.timelineOf(project), answer };
  }

  return {
    getContext: async () => ({ ...(await ask("getContext", undefined, contextSchema)), ...project }),
    async getTimeline() {
      await link.call(project, "reportTimeline", undefined);
      return link.timelineOf(project);
    },
    getAssetFile: (assetId) => ask("getAssetFile", assetId, z.file() as z.ZodType<File>),
    apply: async (plan, onShown) => (await write("apply", plan, onShown)).timeline,
    mixDown: (sceneName, { signal, onProgress }, id) =>
      whileOnlyTab(link.tabId, project, (opened) =>
        link.call(project, "mixDown", { sceneName, id }, { signal: AbortSignal.any([signal, opened]), onProgress }),
      ),
    seek: (seconds) => ask("seek", seconds, z.void()),
    play: (range) => ask("play", range, z.void()),
    pause: () => ask("pause", undefined, z.void()),
    undo: async (onShown) => checkFromPage(stepSchema, (await write("undo", undefined, onShown)).answer),
    redo: async (onShown) => checkFromPage(stepSchema, (await write("redo", undefined, onShown)).answer),
    subscribe(listener, signal) {
      link.listen((event) => event && link.shows(project) && listener(event), signal);
      if (link.shows(project) && !signal.aborted) for (const event of link.latest.values()) listener(event);
    },
  };
}

import { z } from "zod";
import type { TimelineSnapshot } from "@/lib/timeline/snapshot";
import type { Editor } from "./editor";
import { requireOnlyTab, whileOnlyTab } from "./other-tabs";
import { checkFromPage, contextSchema } from "./page-messages";
import type { Calls } from "./protocol";
import type { ProjectKey, TabLink } from "./tab-link";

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
  ): Promise<TimelineSnapshot> {
    await requireOnlyTab(link.tabId, project);
    let shown: TimelineSnapshot | undefined;
    await link.call(project, method, argument, {
      onShown() {
        shown = link.timelineOf(project);
        onShown?.(shown);
      },
    });
    return shown ?? link.timelineOf(project);
  }

  return {
    getContext: async () => ({ ...(await ask("getContext", undefined, contextSchema)), ...project }),
    async getTimeline() {
      await link.call(project, "reportTimeline", undefined);
      return link.timelineOf(project);
    },
    getAssetFile: (assetId) => ask("getAssetFile", assetId, z.file() as z.ZodType<File>),
    apply: (plan, onShown) => write("apply", plan, onShown),
    mixDown: (sceneName, { signal, onProgress }, id) =>
      whileOnlyTab(link.tabId, project, (opened) =>
        link.call(project, "mixDown", { sceneName, id }, { signal: AbortSignal.any([signal, opened]), onProgress }),
      ),
    seek: (seconds) => ask("seek", seconds, z.void()),
    play: (range) => ask("play", range, z.void()),
    pause: () => ask("pause", undefined, z.void()),
    undo: async (onShown) => void (await write("undo", undefined, onShown)),
    redo: async (onShown) => void (await write("redo", undefined, onShown)),
    subscribe(listener, signal) {
      link.listen((event) => event && link.shows(project) && listener(event), signal);
      if (link.shows(project) && !signal.aborted) for (const event of link.latest.values()) listener(event);
    },
  };
}

import type { Element, RawTrack } from "@/lib/opencut/page/core";
import type { SceneContent } from "@/lib/opencut/page/draft";
import { toTicks } from "@/lib/timeline/snapshot";

/** Ten seconds of the asset "a", as OpenCut holds a clip. */
export function makeElement(fields: Partial<Element> = {}): Element {
  const times = { startTime: 0, duration: toTicks(10), trimStart: 0, trimEnd: 0 };
  return { id: "clip", type: "video", name: "Clip", mediaId: "a", ...times, ...fields };
}

export function makeRawTrack(id: string, type: string, ...elements: Element[]): RawTrack {
  return { id, name: id, type, elements };
}

export function makeContent(main: Element[], others: Partial<SceneContent["tracks"]> = {}): SceneContent {
  return { tracks: { overlay: [], main: makeRawTrack("main", "video", ...main), audio: [], ...others }, bookmarks: [] };
}

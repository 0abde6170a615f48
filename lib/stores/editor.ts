import { create } from "zustand";
import type { Editor, ProjectContext } from "@/lib/opencut/editor";
import { locateOnTimeline } from "@/lib/timeline/locate";
import type { TimelineSnapshot } from "@/lib/timeline/snapshot";
import type { TimeRange } from "@/lib/transcript/time-range";
import { notify, notifyError } from "./view";

interface EditorState {
  /** The active tab's project. The tabs of the panel are mounted only while there is one, afresh for each project. */
  editor: Editor | null;
  project: ProjectContext | null;
  /** Null until it is read, and on a fork whose timeline we cannot read. */
  timeline: TimelineSnapshot | null;
  /** Changes many times a second while playing: select only what you need from it. */
  playback: { time: number; playing: boolean };
}

export const useEditorStore = create<EditorState>(() => ({
  editor: null,
  project: null,
  timeline: null,
  playback: { time: 0, playing: false },
}));

/** Moves the playhead to timeline seconds, or, given an asset, to where that stretch of it is on the timeline. */
export function goTo(range: TimeRange, assetId?: string): void {
  const { editor, timeline } = useEditorStore.getState();
  const time = assetId ? timeline && locateOnTimeline(timeline, assetId, range) : range.start;
  if (typeof time === "number") editor?.seek(time).catch(notifyError);
  else notify("That part of the file is not on the timeline, so the playhead stays where it is.");
}

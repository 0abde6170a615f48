import { create } from "zustand";
import type { Editor, ProjectContext } from "@/lib/opencut/editor";
import type { TimelineSnapshot } from "@/lib/timeline/snapshot";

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

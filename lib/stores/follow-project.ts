import { create } from "zustand";
import { openWriter } from "@/lib/agent/providers/writer";
import { classifyRecording } from "@/lib/audio/classify";
import { runJob } from "@/lib/jobs/client";
import { followActiveTab, type TabState } from "@/lib/opencut/active-tab";
import type { Editor } from "@/lib/opencut/editor";
import { ProjectSession } from "@/lib/project/session";
import { type OpenProject, openProject } from "./open-project";

export type PanelState = Exclude<TabState, { status: "editor" }> | { status: "editor"; open: OpenProject };

export const useTabStore = create<PanelState>(() => ({ status: "loading" }));

const SERVICES = { runJob, classify: classifyRecording, openWriter };

/** Keeps the panel on the active tab's project. */
export function followProject(signal: AbortSignal): void {
  // Kept while the panel is open, so that a request goes on in its own project after the user has moved to another.
  const opened = new Map<Editor, OpenProject>();

  followActiveTab((tab) => {
    if (tab.status !== "editor") return useTabStore.setState(tab, true);
    const known = opened.get(tab.editor);
    const shown = useTabStore.getState();
    if (known && shown.status === "editor" && shown.open === known) return;
    void known?.session.catchUp(tab.context);
    const open = known ?? openProject(new ProjectSession(tab.editor, tab.context, SERVICES, signal));
    opened.set(tab.editor, open);
    useTabStore.setState({ status: "editor", open }, true);
  }, signal);
}

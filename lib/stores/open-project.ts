import { createStore, type StoreApi } from "zustand/vanilla";
import { Orchestrator } from "@/lib/agent/orchestrator";
import { TOOLS } from "@/lib/agent/registry";
import type { TrackStatus } from "@/lib/captions/status";
import type { ProjectSession } from "@/lib/project/session";
import { watchCaptions } from "./captions";
import { createTranscriptView, type TranscriptViewState } from "./transcript-view";

/** All that the panel keeps for one project in one tab. It ends with its session's signal. */
export interface OpenProject {
  /** Tells it from the same project in another tab. */
  key: string;
  session: ProjectSession;
  agent: Orchestrator;
  view: StoreApi<TranscriptViewState>;
  /** The active scene's caption tracks. */
  captions: StoreApi<{ tracks: TrackStatus[] }>;
  /** The message being written. It outlasts a reload of the editor's tab, and a visit to another project. */
  composer: StoreApi<{ draft: string }>;
}

export function openProject(session: ProjectSession): OpenProject {
  return {
    key: crypto.randomUUID(),
    session,
    agent: new Orchestrator(session, TOOLS),
    view: createTranscriptView(session),
    captions: watchCaptions(session),
    composer: createStore(() => ({ draft: "" })),
  };
}

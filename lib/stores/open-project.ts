import type { StoreApi } from "zustand/vanilla";
import { Orchestrator } from "@/lib/agent/orchestrator";
import { TOOLS } from "@/lib/agent/registry";
import type { TrackStatus } from "@/lib/captions/status";
import type { ProjectSession } from "@/lib/project/session";
import { COLLECTION } from "@/lib/storage/record-kinds";
import { watchCaptions } from "./captions";
import { CleanUp, followCleanCommand } from "./clean-up";
import type { Collected } from "./collection";
import { type Composer, openComposer } from "./composer";
import { type SceneList, sceneList } from "./scene-list";
import { createTranscriptView, type TranscriptViewState } from "./transcript-view";
import { offerWaitingDeletions } from "./waiting-deletions";

/** All that the panel keeps for one project in one tab. It ends with its session's signal. */
export interface OpenProject {
  /** Tells it from the same project in another tab. */
  key: string;
  session: ProjectSession;
  agent: Orchestrator;
  view: StoreApi<TranscriptViewState>;
  cleanUp: CleanUp;
  /** The passages collected for a new scene. */
  collection: SceneList<Collected>;
  /** The active scene's caption tracks. */
  captions: StoreApi<{ tracks: TrackStatus[] }>;
  composer: Composer;
}

export function openProject(session: ProjectSession): OpenProject {
  const cleanUp = new CleanUp(session);
  const open = {
    key: crypto.randomUUID(),
    session,
    agent: new Orchestrator(session, TOOLS),
    view: createTranscriptView(session, cleanUp.state),
    cleanUp,
    collection: sceneList(session, COLLECTION),
    captions: watchCaptions(session),
    composer: openComposer(session.project),
  };
  followCleanCommand(open);
  offerWaitingDeletions(open);
  return open;
}

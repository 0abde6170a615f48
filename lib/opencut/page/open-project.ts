import { projectClosed } from "../editor-error";
import { hasEditorPath } from "../known-sites";
import type { Core, Project, Scene } from "./core";
import { findCore } from "./find-core";

/** The editor at one moment. Stale after any `await`. */
export interface OpenProject {
  core: Core;
  project: Project;
  /** The active one of `scenes`. */
  scene: Scene;
  scenes: Scene[];
}

type Absence = "not-editor" | "no-project" | "loading" | "unsupported";

/** How long after its page has loaded an editor may take to appear. */
const START_UP_MS = 8000;

let found: Core | undefined;

/** The editor is a singleton, so one find lasts until the page reloads. */
export function getCore(): Core | undefined {
  found ??= findCore();
  return found;
}

function hasHadTimeToStart(): boolean {
  const [load] = performance.getEntriesByType("navigation") as PerformanceNavigationTiming[];
  return Boolean(load?.loadEventEnd && performance.now() - load.loadEventEnd > START_UP_MS);
}

/** Whether it is worth searching this page again. */
export const mayYetAppear = (): boolean => hasEditorPath(location.href) || !hasHadTimeToStart();

export function readOpenProject(): OpenProject | Absence {
  const core = getCore();
  if (!core) {
    const callsItselfOpenCut = /opencut/i.test(`${location.hostname} ${document.title}`);
    if (!hasEditorPath(location.href)) return callsItselfOpenCut ? "no-project" : "not-editor";
    if (!hasHadTimeToStart()) return "loading";
    return callsItselfOpenCut ? "unsupported" : "not-editor";
  }
  if (typeof core.project?.getActiveOrNull !== "function" || !core.scenes || !core.playback) return "unsupported";

  const project = core.project.getActiveOrNull();
  // The last project stays active after the user has gone back to the list.
  if (!project || !location.href.includes(project.metadata.id)) {
    return location.pathname.includes("/editor/") ? "loading" : "no-project";
  }
  const scenes = core.scenes.getScenes();
  // Until it has loaded its fonts too, OpenCut saves nothing.
  if (scenes.length === 0 || core.media.isLoadingMedia?.() || core.project.getIsLoading?.()) return "loading";
  return { core, project, scene: core.scenes.getActiveScene(), scenes };
}

export function findProject(projectId: string): OpenProject | undefined {
  const open = readOpenProject();
  return typeof open !== "string" && open.project.metadata.id === projectId ? open : undefined;
}

export function requireProject(projectId: string): OpenProject {
  const open = findProject(projectId);
  if (!open) throw projectClosed();
  return open;
}

import { type Command, type Core, listTracks, type Scene } from "./core";
import type { SceneContent } from "./draft";
import { perObject, revisionOf } from "./revision";

/**
 * With ripple on, OpenCut shifts clips again after a command's `execute` or `redo`, which would wreck a finished cut.
 * The function turns ripple off until the reactors run, which is right after that step.
 */
const rippleSkipper = perObject(({ command }: Core) => {
  let skipping = false;
  command.registerReactor(() => {
    if (skipping) command.isRippleEnabled = true;
    skipping = false;
  });
  return () => {
    skipping ||= command.isRippleEnabled;
    command.isRippleEnabled = false;
  };
});

function dropStaleSelection({ scenes, selection }: Core): void {
  const ids = new Set(
    listTracks(scenes.getActiveScene().tracks).flatMap((track) => track.elements.map(({ id }) => id)),
  );
  const selected = selection.getSelectedElements();
  const elements = selected.filter(({ elementId }) => ids.has(elementId));
  if (elements.length < selected.length) selection.setSelectedElements({ elements });
}

function setScenes(core: Core, scenes: Scene[], activeSceneId: string): void {
  const shown = core.scenes.getActiveScene();
  core.scenes.setScenes({ scenes, activeSceneId });
  if (activeSceneId !== shown.id) void core.scenes.switchToScene({ sceneId: activeSceneId });

  const { tracks } = core.scenes.getActiveScene();
  if (tracks === shown.tracks) return;
  // Only this call reaches the sound of the preview. It stamps the scene with the time, which the next one takes back.
  core.timeline.updateTracks(tracks);
  core.scenes.setScenes({ scenes, activeSceneId });
  dropStaleSelection(core);
}

/**
 * OpenCut has one history for all scenes and projects, so a step may come up anywhere.
 * Each direction runs only in its own project, and is given that project's scenes.
 */
function record(
  core: Core,
  projectId: string,
  forward: (scenes: Scene[]) => void,
  back: (scenes: Scene[]) => void,
): Command {
  const inOwnProject = (step: typeof forward) => {
    if (core.project.getActiveOrNull()?.metadata.id === projectId) step(core.scenes.getScenes());
  };
  const skipRipple = rippleSkipper(core);
  const redo = () => {
    inOwnProject(forward);
    skipRipple();
  };
  const command: Command = { execute: redo, redo, undo: () => inOwnProject(back) };
  core.command.execute({ command });
  return command;
}

/**
 * Changes a scene as one undo step. While the project stays loaded, the history accounts for every edit, even though
 * OpenCut's own redo makes new ids. Once it has been loaded again, it may hold work that the history knows nothing of,
 * so a direction then runs only if the scene is as the other one left it.
 */
export function changeScene(core: Core, projectId: string, before: Scene, content: SceneContent): Command {
  const after = { ...before, ...content, updatedAt: new Date() };
  // Loading makes new objects, so this date's identity stands for one load.
  let load = before.createdAt;
  const swap =
    (from: Scene, { tracks, bookmarks, updatedAt }: Scene) =>
    (scenes: Scene[]) => {
      const own = scenes.find(({ id }) => id === from.id);
      if (!own || (own.createdAt !== load && revisionOf(own) !== revisionOf(from))) return;
      load = own.createdAt;
      const next = scenes.map((scene) => (scene === own ? { ...own, tracks, bookmarks, updatedAt } : scene));
      setScenes(core, next, core.scenes.getActiveScene().id);
    };
  return record(core, projectId, swap(before, after), swap(after, before));
}

/** Adds a scene and opens it, as one undo step. Undo leaves it alone if it holds other work by then. */
export function addScene(core: Core, projectId: string, name: string, content: SceneContent): Command {
  const now = new Date();
  const added: Scene = { id: crypto.randomUUID(), name, isMain: false, ...content, createdAt: now, updatedAt: now };
  const originalId = core.scenes.getActiveScene().id;
  return record(
    core,
    projectId,
    (scenes) => scenes.some(({ id }) => id === added.id) || setScenes(core, [...scenes, added], added.id),
    (scenes) => {
      const rest = scenes.filter((scene) => scene.id !== added.id || revisionOf(scene) !== revisionOf(added));
      const shown = [core.scenes.getActiveScene().id, originalId].find((id) => rest.some((scene) => scene.id === id));
      const activeSceneId = shown ?? rest[0]?.id;
      if (activeSceneId && rest.length < scenes.length) setScenes(core, rest, activeSceneId);
    },
  );
}

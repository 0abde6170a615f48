import { EditorError, saveUnconfirmed } from "../editor-error";
import type { Command, Core, Project, Scene } from "./core";
import { findProject, requireProject } from "./open-project";
import { revisionOf } from "./revision";
import { readStoredProject, type StoredProject } from "./stored";
import { idleTurn } from "./turns";

// OpenCut stores a whole project at a time, over whatever is there, and tells nobody when that fails.

interface UnsavedChange {
  /** Our step in the history. An undo or a redo has none. */
  command?: Command;
  resolve(): void;
  reject(error: EditorError): void;
}

/** By project, oldest first. */
const unsaved = new Map<string, UnsavedChange[]>();

const SAVE_ATTEMPTS = 10;

/** A save gives way to drawing and to the next change for this long. */
const SAVE_DELAY_LIMIT_MS = 2000;

export const FREE_SPACE =
  "Its storage is probably full: free some disk space, or delete files or projects that you no longer need";

type SceneState = Pick<Scene, "id" | "name" | "tracks" | "bookmarks">;

const contentOf = ({ metadata, settings }: Project | StoredProject, scenes: SceneState[]) =>
  JSON.stringify([metadata.name, settings, scenes.map((scene) => [scene.id, scene.name, revisionOf(scene)])]);

/** Throws when saving this tab's copy of the project would overwrite what another tab has saved. */
export async function requireLatestCopy(projectId: string): Promise<void> {
  // It was checked for the change that is still being saved, and a read would have to wait for that save.
  if (unsaved.has(projectId)) return;
  const stored = await readStoredProject(projectId);
  const { core, project, scenes } = requireProject(projectId);
  if (!stored) {
    throw new EditorError(
      "outdated",
      "Nothing was changed: this project is no longer in OpenCut's storage, so it was probably deleted in another tab. Open a project from OpenCut's list.",
    );
  }
  // The open project has the time of its load or last edit, which an undo can set back. The list has that of its last save.
  const known = [project.metadata, ...core.project.getSavedProjects().filter(({ id }) => id === projectId)];
  if (known.some(({ updatedAt }) => updatedAt >= new Date(stored.metadata.updatedAt))) return;
  if (contentOf(stored, stored.scenes) === contentOf(project, scenes)) return;
  throw new EditorError(
    "outdated",
    "Nothing was changed: another tab has saved a different version of this project. Reload this tab to go on from that version. Any edit in OpenCut here would save over it.",
  );
}

const stampsOf = (scenes: { id: string; updatedAt: Date | string }[]) =>
  JSON.stringify(scenes.map(({ id, updatedAt }) => [id, updatedAt]));

/** Has OpenCut save the project now, and tells whether it is in storage afterwards. */
async function save(projectId: string): Promise<boolean> {
  for (let attempt = 0; attempt < SAVE_ATTEMPTS; attempt++) {
    // While a project loads, OpenCut would save it without its scenes.
    const { core, scenes } = requireProject(projectId);
    const started = new Date();
    await core.save.flush();
    // A flush does nothing while an earlier save is under way.
    const hasRun = !core.save.getIsDirty();
    const stored = await readStoredProject(projectId);
    if (stored && new Date(stored.metadata.updatedAt) >= started) {
      if (stampsOf(stored.scenes) === stampsOf(scenes)) return true;
    } else if (hasRun) return false;
  }
  return false;
}

/** Undoes a change that could not be saved, unless that would undo an edit of the user's. */
function takeBack({ command: history }: Core, { command }: UnsavedChange): EditorError {
  if (command && history.history.at(-1)?.command === command) history.undo();
  if (command && !history.history.some((step) => step.command === command)) {
    return new EditorError(
      "not-saved",
      `OpenCut could not save the change, so Scribe undid it. ${FREE_SPACE}, and try again.`,
    );
  }
  return new EditorError(
    "left-unsaved",
    `The change is on the timeline, but OpenCut could not save it, and a reload would lose it. ${FREE_SPACE}. Keep this tab open: its next edit saves everything.`,
  );
}

async function saveInOrder(projectId: string, changes: UnsavedChange[]): Promise<void> {
  while (changes.length > 0) {
    await idleTurn(SAVE_DELAY_LIMIT_MS);
    const count = changes.length;
    const saved = await save(projectId).catch(() => false);
    if (saved) {
      for (const change of changes.splice(0, count)) change.resolve();
      continue;
    }
    // Changes made during the attempt stand on those that failed.
    const core = findProject(projectId)?.core;
    for (const change of changes.splice(0).reverse()) change.reject(core ? takeBack(core, change) : saveUnconfirmed());
  }
  unsaved.delete(projectId);
}

/** Resolves when the change just made has been read back from storage. Changes in quick series share a save. */
export function confirmSaved(projectId: string, command?: Command): Promise<void> {
  return new Promise((resolve, reject) => {
    const changes = unsaved.get(projectId) ?? [];
    changes.push({ command, resolve, reject });
    if (unsaved.has(projectId)) return;
    unsaved.set(projectId, changes);
    void saveInOrder(projectId, changes);
  });
}

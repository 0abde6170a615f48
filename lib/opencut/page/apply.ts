import type { Plan } from "@/lib/timeline/plan";
import type { HistoryStep } from "../editor";
import { EditorError } from "../editor-error";
import type { Reporter } from "../protocol";
import { withApplied } from "./applied";
import { fitProjectTo } from "./asset-clip";
import { checkContent } from "./check";
import { listTracks } from "./core";
import { Draft, type SceneContent } from "./draft";
import { addScene, changeScene } from "./history";
import { type OpenProject, requireProject } from "./open-project";
import { revisionOf } from "./revision";
import { confirmSaved, requireLatestCopy } from "./saving";
import { type Shape, writableShape } from "./shapes";
import { forEachInTurns } from "./turns";

export type Basis = Pick<Plan, "projectId" | "sceneId" | "revision">;

type WritableProject = OpenProject & { shape: Shape };

function requireWritable(projectId: string): WritableProject {
  const open = requireProject(projectId);
  const shape = writableShape(open.project);
  if (!shape) {
    throw new EditorError(
      "unsupported",
      `Scribe has not been checked with this OpenCut's project format (${open.project.version ?? "unknown"}), so it changes nothing here.`,
    );
  }
  if (open.core.project.getExportState().isExporting) {
    throw new EditorError("exporting", "OpenCut is exporting. Try again when it has finished.");
  }
  return { ...open, shape };
}

/** The open project, if a change made from that basis may be written to it now. */
export function requireBasis({ projectId, sceneId, revision }: Basis): WritableProject {
  const open = requireWritable(projectId);
  if (open.scene.id !== sceneId) {
    throw new EditorError("other-scene", "This change was made for another scene. Open that scene, or ask again.");
  }
  if (revisionOf(open.scene) !== revision) {
    throw new EditorError("stale", "The timeline has changed since this was planned. Ask again.");
  }
  return open;
}

async function workOut({ core, scene, shape }: WritableProject, plan: Plan): Promise<SceneContent> {
  const { scribeShelf: _shelf, scribeApplied: _applied, ...main } = scene.tracks.main;
  const start = plan.newSceneName === undefined ? scene : { ...scene, tracks: { ...scene.tracks, main } };
  const draft = new Draft(start, shape, new Map(core.media.getAssets().map((asset) => [asset.id, asset])));
  try {
    await forEachInTurns(draft.apply(plan.operations), () => {});
    const content = withApplied(draft.finish(), plan.id);
    checkContent(scene, content);
    return content;
  } catch (cause) {
    const code = cause instanceof EditorError ? cause.code : "invalid";
    throw new EditorError(code, `The change was not made, because ${EditorError.from(cause).message}.`);
  }
}

/** The video that a plan adds to an empty timeline. */
function findFirstVideo({ core, scene }: OpenProject, { operations }: Plan) {
  if (listTracks(scene.tracks).some(({ elements }) => elements.length > 0)) return undefined;
  const assetId = operations.find((operation) => operation.type === "addAsset")?.assetId;
  return core.media.getAssets().find(({ id, type }) => id === assetId && type === "video");
}

/** Applies a plan whole, as one undo step, and resolves once it is saved. */
export async function applyPlan(plan: Plan, { onShown }: Reporter): Promise<void> {
  const { projectId, newSceneName } = plan;
  const [content] = await Promise.all([workOut(requireBasis(plan), plan), requireLatestCopy(projectId)]);
  // The user may have gone on editing meanwhile. From this check to the write, nothing else can run.
  const open = requireBasis(plan);
  const { core, scene } = open;
  const firstVideo = findFirstVideo(open, plan);
  if (firstVideo) fitProjectTo(core, firstVideo);
  const command =
    newSceneName === undefined
      ? changeScene(core, projectId, scene, content)
      : addScene(core, projectId, newSceneName, content);
  onShown();
  await confirmSaved(projectId, command);
}

/** Takes one step through OpenCut's history, and resolves once the result is saved. */
export async function stepHistory(
  projectId: string,
  step: "undo" | "redo",
  { onShown }: Reporter,
): Promise<HistoryStep> {
  requireWritable(projectId);
  await requireLatestCopy(projectId);
  const { command, scenes } = requireWritable(projectId).core;
  const [before, shownId] = [scenes.getScenes(), scenes.getActiveScene().id];
  const steps = command.history.length;
  command[step]();
  const after = scenes.getScenes();
  const isMade = command.history.length !== steps;
  const elsewhere = after.find((scene) => {
    const old = before.find(({ id }) => id === scene.id);
    return old && scene.id !== shownId && revisionOf(old) !== revisionOf(scene);
  });
  const removed = before.find((scene) => !after.some(({ id }) => id === scene.id));
  onShown();
  if (isMade) await confirmSaved(projectId);
  return { isMade, changedScene: elsewhere?.name, removedScene: removed?.name };
}

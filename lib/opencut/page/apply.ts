import type { Plan } from "@/lib/timeline/plan";
import { checkContent } from "./check";
import { Draft, type SceneContent } from "./draft";
import { addScene, changeScene } from "./history";
import { type OpenProject, requireProject } from "./open-project";
import { revisionOf } from "./revision";
import { type Shape, writableShape } from "./shapes";
import { forEachInTurns, nextTurn } from "./turns";

export type Basis = Pick<Plan, "projectId" | "sceneId" | "revision">;

/** The open project, if a change made from that basis may be written to it now. */
export function requireWritable({ projectId, sceneId, revision }: Basis): OpenProject & { shape: Shape } {
  const open = requireProject(projectId);
  const { core, project, scene } = open;
  const shape = writableShape(project);
  if (!shape) {
    throw new Error(
      `Scribe has not been checked with this OpenCut's project format (${project.version ?? "unknown"}), so it changes nothing here.`,
    );
  }
  if (core.project.getExportState().isExporting)
    throw new Error("OpenCut is exporting. Try again when it has finished.");
  if (scene.id !== sceneId) throw new Error("This change was made for another scene. Open that scene, or ask again.");
  if (revisionOf(scene) !== revision) throw new Error("The timeline has changed since this was planned. Ask again.");
  return { ...open, shape };
}

async function workOut({ core, scene, shape }: ReturnType<typeof requireWritable>, plan: Plan): Promise<SceneContent> {
  const { scribeShelf: _, ...main } = scene.tracks.main;
  const start = plan.newSceneName === undefined ? scene : { ...scene, tracks: { ...scene.tracks, main } };
  const draft = new Draft(start, shape, new Set(core.media.getAssets().map(({ id }) => id)));
  try {
    await forEachInTurns(draft.apply(plan.operations), () => {});
    const content = draft.finish();
    checkContent(scene, content);
    return content;
  } catch (cause) {
    throw new Error(`The change was not made, because ${cause instanceof Error ? cause.message : cause}.`, { cause });
  }
}

/** Applies a plan whole, as one undo step, or throws and changes nothing. */
export async function applyPlan(plan: Plan): Promise<void> {
  const content = await workOut(requireWritable(plan), plan);
  await nextTurn();
  // The user may have gone on editing meanwhile. From this check to the write, nothing else can run.
  const { core, scene } = requireWritable(plan);
  if (plan.newSceneName === undefined) changeScene(core, plan.projectId, scene, content);
  else addScene(core, plan.projectId, plan.newSceneName, content);
}

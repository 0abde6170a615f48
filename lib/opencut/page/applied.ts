import type { Scene } from "./core";
import type { SceneContent } from "./draft";

/** How many ids a scene keeps. */
export const APPLIED_LIMIT = 500;

/** Records a plan's id on the main track. OpenCut never drops that track, and saves no field of ours on a scene. */
export function withApplied(content: SceneContent, id: string | undefined): SceneContent {
  if (id === undefined) return content;
  if (id.length === 0 || id.length > 200) throw new Error("its id does not have 1 to 200 characters");
  const { main } = content.tracks;
  const scribeApplied = [...(main.scribeApplied ?? []).filter((other) => other !== id), id].slice(-APPLIED_LIMIT);
  return { ...content, tracks: { ...content.tracks, main: { ...main, scribeApplied } } };
}

/** Forks of older commits have no main track of this kind, and no ids. */
export const readApplied = (scenes: Scene[]): string[] =>
  scenes.flatMap(({ tracks }) => tracks.main?.scribeApplied ?? []);

import { toTicks } from "@/lib/timeline/snapshot";
import { EditorError } from "../editor-error";
import { withApplied } from "../page/applied";
import { type Basis, requireBasis } from "../page/apply";
import type { MediaAsset, RawTrack } from "../page/core";
import { addScene } from "../page/history";
import type { OpenProject } from "../page/open-project";
import { revisionOf } from "../page/revision";
import { confirmSaved, FREE_SPACE, requireLatestCopy } from "../page/saving";
import { isAssetStored } from "../page/stored";
import type { Calls, Progress } from "../protocol";
import { mixTimeline } from "./mix";
import { MIX_NAME, stemTrack } from "./stem-track";
import { toWav } from "./wav";

async function addFile(basis: Basis, file: File, duration: number): Promise<MediaAsset> {
  const { projectId } = basis;
  // OpenCut lists a new file under whichever project is open.
  const asset = await requireBasis(basis).core.media.addMediaAsset({
    projectId,
    asset: { name: file.name, type: "audio", file, url: URL.createObjectURL(file), duration },
  });
  if (asset && (await isAssetStored(projectId, asset.id))) return asset;
  throw new EditorError("not-saved", `OpenCut could not store the mixed sound. ${FREE_SPACE}, and try again.`);
}

/** Adds a copy of the open scene whose sound is mixed into files of the project, which any OpenCut can export. */
export async function mixDown(
  { project, scene }: OpenProject,
  { sceneName, id }: Calls["mixDown"],
  progress: Progress,
): Promise<void> {
  const projectId = project.metadata.id;
  const basis: Basis = { projectId, sceneId: scene.id, revision: revisionOf(scene) };
  const { core, shape } = requireBasis(basis);
  await requireLatestCopy(projectId);
  const { tracks, stems } = await mixTimeline(scene.tracks, core.media.getAssets(), progress);
  if (stems.length === 0) throw new EditorError("invalid", "This scene has no sound from the project's files to mix.");

  const written = [];
  for (const [index, stem] of stems.entries()) {
    const number = stems.length > 1 ? ` ${index + 1}` : "";
    written.push({ stem, ...(await toWav(stem.buffer, `${MIX_NAME}${number} of ${scene.name}.wav`)) });
  }
  await requireLatestCopy(projectId);
  progress.signal.throwIfAborted();

  const mixed: RawTrack[] = [];
  try {
    for (const { stem, file, headroom } of written) {
      const { duration } = stem.buffer;
      const { id: mediaId } = await addFile(basis, file, duration);
      mixed.push(
        stemTrack(stem, shape, { sourceType: "upload", mediaId, sourceDuration: toTicks(duration) }, headroom),
      );
    }
    requireBasis(basis);
    // Cuts cannot be restored in the copy, whose sound would not follow.
    const { scribe: _note, scribeShelf: _shelf, scribeApplied: _applied, ...main } = tracks.main;
    const audio = [...mixed, ...tracks.audio.filter((track) => track.elements.length > 0)];
    const content = withApplied({ tracks: { ...tracks, main, audio }, bookmarks: scene.bookmarks }, id);
    await confirmSaved(projectId, addScene(core, projectId, sceneName, content));
  } catch (cause) {
    const { code, message } = EditorError.from(cause);
    if (mixed.length === 0 || code === "left-unsaved" || code === "unconfirmed") throw cause;
    throw new EditorError(
      code,
      `${message} The file “${written[0]?.file.name}” stays in OpenCut's Assets, where you can delete it.`,
    );
  }
}

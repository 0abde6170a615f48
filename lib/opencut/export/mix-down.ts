import { toTicks } from "@/lib/timeline/snapshot";
import { type Basis, requireWritable } from "../page/apply";
import type { RawTrack } from "../page/core";
import { addScene } from "../page/history";
import type { OpenProject } from "../page/open-project";
import { revisionOf } from "../page/revision";
import type { Progress } from "../protocol";
import { mixTimeline } from "./mix";
import { MIX_NAME, stemTrack } from "./stem-track";
import { toWav } from "./wav";

/** Adds a copy of the open scene whose sound is mixed into files of the project, which any OpenCut can export. */
export async function mixDown({ project, scene }: OpenProject, sceneName: string, progress: Progress): Promise<void> {
  const basis: Basis = { projectId: project.metadata.id, sceneId: scene.id, revision: revisionOf(scene) };
  const { core, shape } = requireWritable(basis);
  const { tracks, stems } = await mixTimeline(scene.tracks, core.media.getAssets(), progress);
  if (stems.length === 0) throw new Error("This scene has no sound from the project's files to mix.");

  const written = [];
  for (const [index, stem] of stems.entries()) {
    const number = stems.length > 1 ? ` ${index + 1}` : "";
    written.push({ stem, ...(await toWav(stem.buffer, `${MIX_NAME}${number} of ${scene.name}.wav`)) });
  }

  const mixed: RawTrack[] = [];
  progress.signal.throwIfAborted();
  for (const { stem, file, headroom } of written) {
    // OpenCut lists a new file under whichever project is open.
    requireWritable(basis);
    const { duration } = stem.buffer;
    const asset = await core.media.addMediaAsset({
      projectId: basis.projectId,
      asset: { name: file.name, type: "audio", file, url: URL.createObjectURL(file), duration },
    });
    if (!asset) throw new Error("OpenCut could not store the mixed sound. Free some disk space and try again.");
    mixed.push(
      stemTrack(stem, shape, { sourceType: "upload", mediaId: asset.id, sourceDuration: toTicks(duration) }, headroom),
    );
  }

  requireWritable(basis);
  // Cuts cannot be restored in the copy, whose sound would not follow.
  const { scribe: _note, scribeShelf: _shelf, ...main } = tracks.main;
  const audio = [...mixed, ...tracks.audio.filter((track) => track.elements.length > 0)];
  addScene(core, basis.projectId, sceneName, { tracks: { ...tracks, main, audio }, bookmarks: scene.bookmarks });
}

import { hasEditorPath } from "../known-sites";
import type { Core, ExportRequest, ExportResult, MediaAsset, Tracks } from "../page/core";
import { getCore } from "../page/open-project";
import { writableShape } from "../page/shapes";
import { listDecodedClips, mixTimeline } from "./mix";
import { stemTrack } from "./stem-track";

/** The part of OpenCut's progress bar that stands for the sound. */
const SOUND_SHARE = 0.05;

/** OpenCut copes with decoding this much sound, so such a scene still exports where our worker is forbidden. */
const BEARABLE_SECONDS = 3600;

type Export = Core["renderer"]["exportProject"];

/** Whether OpenCut would decode a file more than once, or meet separated audio, which release 0.3.0 leaves silent. */
export function needsMixing(tracks: Tracks, assets: MediaAsset[]): boolean {
  const clips = listDecodedClips(tracks, assets);
  return (
    new Set(clips.map(({ asset }) => asset)).size < clips.length ||
    clips.some(({ clip, asset }) => clip.type === "audio" && asset.type === "video")
  );
}

async function exportMixed(core: Core, ownExport: Export, request: ExportRequest): Promise<ExportResult> {
  const project = core.project.getActiveOrNull();
  const shape = project && writableShape(project);
  if (!shape || !request.options.includeAudio) return ownExport.call(core.renderer, request);
  const scene = core.scenes.getActiveScene();
  const assets = core.media.getAssets();
  const duration = core.timeline.getTotalDuration();
  if (!needsMixing(scene.tracks, assets)) return ownExport.call(core.renderer, request);

  const cancel = new AbortController();
  let percent = -1;
  function onProgress(fraction: number): void {
    if (request.onCancel?.()) cancel.abort();
    // Each report makes OpenCut render.
    const now = Math.floor(fraction * SOUND_SHARE * 100);
    if (now > percent) request.onProgress?.({ progress: now / 100 });
    percent = now;
  }

  try {
    const { tracks, stems } = await mixTimeline(scene.tracks, assets, { signal: cancel.signal, onProgress });
    const mixed = stems.map((stem) => stemTrack(stem, shape, { sourceType: "library", buffer: stem.buffer }));
    // All that OpenCut's export reads of its editor. It gets this view, so the project itself is never touched.
    const editor = {
      scenes: { getActiveScene: () => ({ ...scene, tracks: { ...tracks, audio: [...tracks.audio, ...mixed] } }) },
      media: { getAssets: () => assets },
      project: { getActive: () => project },
      timeline: { getTotalDuration: () => duration },
    };
    return await ownExport.call({ editor }, request);
  } catch (error) {
    if (cancel.signal.aborted) return { success: false, cancelled: true };
    const decoded = listDecodedClips(scene.tracks, assets).reduce((sum, { asset }) => sum + (asset.duration ?? 0), 0);
    if (decoded <= BEARABLE_SECONDS) return ownExport.call(core.renderer, request);
    return {
      success: false,
      error: `Scribe could not mix the sound. ${error instanceof Error ? error.message : error}`,
    };
  }
}

/** Makes OpenCut's Export button use our mix. Every export begins with a click, so nothing is searched before one. */
export function hookExport(signal: AbortSignal): void {
  function hook(): void {
    const core = hasEditorPath(location.href) ? getCore() : undefined;
    if (!core?.renderer) return;
    window.removeEventListener("click", hook, true);
    const ownExport = core.renderer.exportProject;
    core.renderer.exportProject = (request) => exportMixed(core, ownExport, request);
    signal.addEventListener("abort", () => Object.assign(core.renderer, { exportProject: ownExport }));
  }
  window.addEventListener("click", hook, { capture: true, signal });
}

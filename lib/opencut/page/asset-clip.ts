import { toTicks } from "@/lib/timeline/snapshot";
import type { Core, Element, MediaAsset } from "./core";
import { PICTURE_DEFAULTS, type Shape, withSettings } from "./shapes";

/** The clip that OpenCut's own "add to timeline" makes of a recording. */
export function makeAssetClip(asset: MediaAsset, startTime: number, shape: Shape): Element {
  const { id: mediaId, type, name, duration: seconds = Number.NaN } = asset;
  if (type === "image") throw new Error(`"${name}" is not a recording`);
  if (!Number.isFinite(seconds)) throw new Error(`OpenCut does not know how long "${name}" is`);
  const duration = toTicks(seconds);
  const times = { startTime, duration, trimStart: 0, trimEnd: 0, sourceDuration: duration };
  const fields = type === "audio" ? { sourceType: "upload" } : { isSourceAudioEnabled: true, hidden: false };
  return withSettings({ id: crypto.randomUUID(), type, mediaId, name, ...times, ...fields }, shape, {
    ...(type === "video" && PICTURE_DEFAULTS),
    volume: 0,
    muted: false,
  });
}

/** As in OpenCut, the first video of an empty timeline sets the canvas and the frame rate, outside the undo history. */
export function fitProjectTo({ project }: Core, { width, height, fps }: MediaAsset): void {
  if (!width || !height) return;
  const canvasSize = { width, height };
  const originalCanvasSize = project.getActiveOrNull()?.settings.originalCanvasSize ?? canvasSize;
  const settings = { canvasSize, originalCanvasSize, ...(fps && { fps: { numerator: fps, denominator: 1 } }) };
  void project.updateSettings({ settings, pushHistory: false });
}

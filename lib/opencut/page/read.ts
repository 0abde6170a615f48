import { type Clip, TICKS_PER_SECOND, type TimelineSnapshot, type Track } from "@/lib/timeline/snapshot";
import type { ProjectContext } from "../editor";
import { readApplied } from "./applied";
import { type Element, listTracks, type MediaAsset, type Project, type RawTrack, rateOf } from "./core";
import type { OpenProject } from "./open-project";
import { fingerprint, perObject, revisionOf } from "./revision";
import { readSound, readText, writableShape } from "./shapes";
import { forEachInTurns } from "./turns";

const CLIP_KINDS = ["video", "audio", "image", "text"] as const;
const TRACK_KINDS = ["video", "audio", "text"] as const;

const textOf = perObject(readText);
const soundOf = perObject(readSound);

/** Our ticks in one of this editor's time units. */
export const ticksPerUnit = (project: Project): number =>
  typeof project.settings.fps === "number" ? TICKS_PER_SECOND : 1;

/** Release 0.3.0 leaves fractions after a change of speed. Rounding both ends keeps neighbours touching. */
export function wholeTimes(
  element: Element,
  scale = 1,
): Pick<Element, "startTime" | "duration" | "trimStart" | "trimEnd"> {
  const whole = (time: number) => Math.max(0, Math.round(time * scale));
  const startTime = whole(element.startTime);
  return {
    startTime,
    duration: whole(element.startTime + element.duration) - startTime,
    trimStart: whole(element.trimStart),
    trimEnd: whole(element.trimEnd),
  };
}

/** Whether OpenCut opens the clip's sound, which it does for a muted clip too. */
export function carriesSound(element: Element, track: RawTrack, asset: MediaAsset | undefined): boolean {
  if (track.muted || (element.mediaId !== undefined && !asset)) return false;
  if (element.type === "audio") return true;
  return element.type === "video" && element.isSourceAudioEnabled !== false && asset?.hasAudio !== false;
}

export function readContext({ core, project }: OpenProject): Omit<ProjectContext, "origin"> {
  return {
    projectId: project.metadata.id,
    projectName: project.metadata.name,
    version: project.version ?? null,
    writable: writableShape(project) !== undefined,
    assets: core.media.getAssets().map(({ id, name, type, duration }) => ({
      id,
      name,
      type,
      // A browser's own recording has no duration, which reads as Infinity.
      duration: Number.isFinite(duration) ? duration : undefined,
    })),
  };
}

export function readTimeline({ core, project, scene, scenes = [scene] }: OpenProject): TimelineSnapshot {
  const assets = new Map(core.media.getAssets().map((asset) => [asset.id, asset]));
  const scale = ticksPerUnit(project);
  const { fps, canvasSize } = project.settings;

  function readClip(element: Element, track: RawTrack): Clip {
    const { startTime, ...times } = wholeTimes(element, scale);
    const { decibels, muted } = soundOf(element);
    return {
      id: element.id,
      kind: CLIP_KINDS.find((kind) => kind === element.type) ?? "other",
      name: element.name,
      start: startTime,
      ...times,
      rate: rateOf(element),
      assetId: element.mediaId,
      audible: !muted && carriesSound(element, track, assets.get(element.mediaId ?? "")),
      gainDecibels: decibels,
      animated: Object.keys(element.animations ?? {}).length > 0,
      style: fingerprint(element).style,
      text: element.type === "text" ? textOf(element) : undefined,
      note: element.scribe,
    };
  }

  const readTrack = (track: RawTrack): Track => ({
    id: track.id,
    name: track.name,
    kind: TRACK_KINDS.find((kind) => kind === track.type) ?? "other",
    isMain: track === scene.tracks.main || Reflect.get(track, "isMain") === true,
    clips: track.elements.map((element) => readClip(element, track)).sort((a, b) => a.start - b.start),
    note: track.scribe,
  });

  return {
    projectId: project.metadata.id,
    sceneId: scene.id,
    sceneName: scene.name,
    revision: revisionOf(scene),
    canvas: canvasSize,
    fps: typeof fps === "number" ? { numerator: Math.round(fps * 1000), denominator: 1000 } : fps,
    tracks: listTracks(scene.tracks).map(readTrack),
    // The oldest forks keep a bookmark as its time alone.
    bookmarks: (scene.bookmarks ?? []).map((bookmark) => ({
      time: Math.round((bookmark.time ?? bookmark) * scale),
      duration: bookmark.duration && Math.round(bookmark.duration * scale),
      note: bookmark.note,
    })),
    applied: readApplied(scenes),
  };
}

/** Does the costly part of a first `readTimeline` in short tasks, so that a large project never stalls its editor. */
export async function prepareToRead({ scene }: OpenProject): Promise<void> {
  await forEachInTurns(
    listTracks(scene.tracks).flatMap((track) => track.elements),
    (element) => {
      fingerprint(element);
      soundOf(element);
      if (element.type === "text") textOf(element);
    },
  );
}

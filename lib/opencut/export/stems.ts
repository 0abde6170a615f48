import { toSeconds } from "@/lib/timeline/snapshot";
import { type Element, rateOf } from "../page/core";
import type { Channel } from "../page/curve";
import { volumeChannel } from "../page/keyframes";
import { readSound } from "../page/shapes";

/** OpenCut's own rate for export, so that it has nothing to resample. */
export const MIX_RATE = 44_100;

/** A longer silence than this starts a new stem instead of taking up memory. */
const MAX_GAP_SECONDS = 60;

/** Source times closer than this follow on without a break. Trims are rounded to ticks. */
const SEAMLESS_SECONDS = 0.001;

/** One clip's sound and its place in a stem. */
export interface Part {
  assetId: string;
  /** In seconds of the asset. */
  sourceStart: number;
  firstFrame: number;
  frames: number;
  /** The clip's speed, by which its keyframes are stretched. */
  rate: number;
  decibels: number;
  volume?: Channel;
  fadeIn: boolean;
  fadeOut: boolean;
}

/**
 * Clips of one speed, to be mixed into one. The mix is made at the sources' own speed and played at the clips',
 * so that speed and pitch stay the work of OpenCut itself.
 */
export interface Stem {
  /** In timeline ticks. */
  startTime: number;
  duration: number;
  retime?: Element["retime"];
  frames: number;
  parts: Part[];
}

const endOf = (clip: Element) => clip.startTime + clip.duration;
const speedOf = (clip: Element) =>
  rateOf(clip) === 1 ? "1" : `${rateOf(clip)} ${clip.retime?.maintainPitch === true}`;

/** The clips that run on into another, and those that they run into: a split with nothing removed gets no fade. */
function findSeams(clips: Element[]): { runsOn: Set<Element>; runsIn: Set<Element> } {
  const byStart = new Map<string, Element[]>();
  for (const clip of clips) {
    const key = `${clip.mediaId} ${Math.round(clip.startTime)}`;
    byStart.set(key, [...(byStart.get(key) ?? []), clip]);
  }
  const seams = { runsOn: new Set<Element>(), runsIn: new Set<Element>() };
  for (const clip of clips) {
    for (const next of byStart.get(`${clip.mediaId} ${Math.round(endOf(clip))}`) ?? []) {
      if (Math.abs(toSeconds(clip.trimStart + clip.duration * rateOf(clip) - next.trimStart)) > SEAMLESS_SECONDS)
        continue;
      seams.runsOn.add(clip);
      seams.runsIn.add(next);
    }
  }
  return seams;
}

/** Sorts sounding clips into as few stems as their speeds allow. */
export function planStems(clips: Element[]): Stem[] {
  const { runsOn, runsIn } = findSeams(clips);
  const stems: Stem[] = [];
  const latest = new Map<string, Stem>();

  for (const clip of clips.toSorted((a, b) => a.startTime - b.startTime)) {
    const rate = rateOf(clip);
    let stem = latest.get(speedOf(clip));
    if (!stem || toSeconds(clip.startTime - stem.startTime - stem.duration) > MAX_GAP_SECONDS) {
      stem = {
        startTime: Math.round(clip.startTime),
        duration: 0,
        frames: 0,
        parts: [],
        ...(rate !== 1 && { retime: clip.retime }),
      };
      latest.set(speedOf(clip), stem);
      stems.push(stem);
    }
    const { startTime } = stem;
    const frameAt = (time: number) => Math.max(0, Math.round(toSeconds(time - startTime) * rate * MIX_RATE));
    stem.duration = Math.max(stem.duration, Math.round(endOf(clip)) - startTime);
    stem.frames = Math.max(stem.frames, frameAt(endOf(clip)), 1);
    stem.parts.push({
      assetId: clip.mediaId ?? "",
      sourceStart: toSeconds(clip.trimStart),
      firstFrame: frameAt(clip.startTime),
      frames: frameAt(endOf(clip)) - frameAt(clip.startTime),
      rate,
      decibels: readSound(clip).decibels,
      volume: volumeChannel(clip),
      fadeIn: clip.trimStart > 0 && !runsIn.has(clip),
      fadeOut: clip.trimEnd > 0 && !runsOn.has(clip),
    });
  }
  return stems;
}

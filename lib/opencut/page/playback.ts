import { toSeconds, toTicks } from "@/lib/timeline/snapshot";
import type { OpenProject } from "./open-project";
import { ticksPerUnit } from "./read";

let endStretch: (() => void) | undefined;

export function readPlayback({ core, project }: OpenProject): { time: number; playing: boolean } {
  return {
    time: toSeconds(core.playback.getCurrentTime() * ticksPerUnit(project)),
    playing: core.playback.getIsPlaying(),
  };
}

export function seek({ core, project }: OpenProject, seconds: number): void {
  if (!Number.isFinite(seconds)) throw new Error(`${seconds} is not a time.`);
  core.playback.seek({ time: toTicks(Math.max(0, seconds)) / ticksPerUnit(project) });
}

export function play(open: OpenProject, stretch?: { start: number; end: number }): void {
  const { playback } = open.core;
  endStretch?.();
  if (stretch) seek(open, stretch.start);
  if (!playback.getIsPlaying()) playback.play();
  if (!stretch) return;

  // The playhead follows the clock. A pause or a seek notifies, and means that the user has taken over.
  const timer = setTimeout(
    () => {
      playback.pause();
      seek(open, stretch.end);
    },
    (stretch.end - stretch.start) * 1000,
  );
  const unsubscribe = playback.subscribe(() => endStretch?.());
  endStretch = () => {
    clearTimeout(timer);
    unsubscribe();
    endStretch = undefined;
  };
}

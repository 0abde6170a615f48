import { toTicks } from "@/lib/timeline/snapshot";

/** Like OpenCut's, it notifies on play, pause and seek, and not as the playhead moves. */
export function createPlayback(duration: () => number, notify: () => void) {
  let position = 0;
  let startedAt: number | undefined;
  let ending: ReturnType<typeof setTimeout> | undefined;

  const getCurrentTime = () =>
    Math.min(duration(), position + (startedAt === undefined ? 0 : toTicks((performance.now() - startedAt) / 1000)));

  function set(time: number, playing: boolean): void {
    position = Math.max(0, Math.min(duration(), time));
    startedAt = playing ? performance.now() : undefined;
    clearTimeout(ending);
    if (playing) ending = setTimeout(() => set(duration(), false), (duration() - position) / toTicks(0.001));
    notify();
  }

  return {
    getCurrentTime,
    getIsPlaying: () => startedAt !== undefined,
    play: () => set(getCurrentTime() < duration() ? getCurrentTime() : 0, true),
    pause: () => set(getCurrentTime(), false),
    seek({ time }: { time: number }) {
      if (!Number.isInteger(time)) throw new Error("A time must be whole ticks.");
      set(time, startedAt !== undefined);
    },
  };
}

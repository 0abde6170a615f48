import type { AudioInfo, ReadReport } from "@/lib/audio/window-reader";
import type { Recipe } from "@/lib/storage/run";
import { formatClock } from "@/lib/transcript/clock";
import type { Word } from "@/lib/transcript/word";

const MAX_PLACES = 5;

export function damageNotices({ damage, end }: ReadReport): string[] {
  const notices: string[] = [];
  if (damage.length > 0) {
    const places = damage.slice(0, MAX_PLACES).map(({ start }) => formatClock(start));
    if (damage.length > MAX_PLACES) places.push(`${damage.length - MAX_PLACES} more places`);
    notices.push(`The sound is damaged at ${new Intl.ListFormat("en").format(places)}, so words may be missing there.`);
  }
  if (end?.early) {
    notices.push(
      `The file is cut off or damaged: its sound could be read only up to ${formatClock(end.time)}. ` +
        "Copy or export it again to get the rest.",
    );
  }
  return notices;
}

export function resultNotices(
  { trackNumber, trackCount }: AudioInfo,
  recipe: Recipe,
  words: readonly Word[],
): string[] {
  const notices: string[] = [];
  if (trackCount > 1) {
    const silent = words.length === 0 && !recipe.passages;
    const other = trackNumber === 1 ? 1 : 0;
    notices.push(
      `The file has ${trackCount} audio tracks, and only track ${trackNumber}, which OpenCut plays, was transcribed. ` +
        (silent ? "That one has no speech, so the speech is probably on another. " : "") +
        `To use track ${other + 1}, import it as a file of its own: ffmpeg -i INPUT -map 0:a:${other} OUTPUT.wav`,
    );
  }
  if (recipe.server && words.filter(({ measured }) => !measured).length > words.length / 2) {
    notices.push("The server gave no word times, so they are estimates, and the video cannot be cut by word.");
  }
  return notices;
}

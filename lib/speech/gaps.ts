import { voicingOf } from "@/lib/audio/voice";
import { ENVELOPE_RATE } from "@/lib/transcript/envelope";
import type { TimeRange } from "@/lib/transcript/time-range";
import { LONGEST_HESITATION } from "@/lib/transcript/unwritten";
import { lengthOf, type Passage, partOf } from "./passage";

/** The parts of a passage before, between and after its words that are at least this long, in seconds. */
export function gapsBetween(words: readonly TimeRange[], passage: Passage, shortest: number): Passage[] {
  return [{ end: passage.start }, ...words]
    .map(({ end }, index) => partOf(passage, { start: end, end: words[index]?.start ?? passage.end }))
    .filter((gap) => lengthOf(gap) >= shortest);
}

/** For every 10 ms, whether it stands out from the background and has the pitch of a voice. */
function voicedFrames({ samples, sound }: Passage): boolean[] {
  return Array.from(voicingOf(samples), (voicing, frame) => voicing > 0.6 && (sound[frame] as number) > 0.5);
}

export const secondsOfVoice = (passage: Passage) => voicedFrames(passage).filter(Boolean).length / ENVELOPE_RATE;

/** In seconds: the least voice that a hesitation has. */
const LEAST_HUM = 0.15;
/** In envelope frames: a shorter dip does not end a sound. */
const LONGEST_DIP = 5;

/** The short voiced sounds that no word covers, each from its first sound to its last. */
export function findHums(words: readonly TimeRange[], passage: Passage): TimeRange[] {
  if (words.length === 0) return [];
  return gapsBetween(words, passage, LEAST_HUM).flatMap((gap) => {
    const sounds: TimeRange[] = [];
    gap.sound.forEach((sound, frame) => {
      if (sound <= 0.5) return;
      const last = sounds.at(-1);
      if (last && frame - last.end <= LONGEST_DIP) last.end = frame + 1;
      else sounds.push({ start: frame, end: frame + 1 });
    });
    return sounds
      .map(({ start, end }) => ({ start: gap.start + start / ENVELOPE_RATE, end: gap.start + end / ENVELOPE_RATE }))
      .filter((sound) => lengthOf(sound) >= LEAST_HUM && lengthOf(sound) <= LONGEST_HESITATION)
      .filter((sound) => secondsOfVoice(partOf(gap, sound)) >= Math.max(LEAST_HUM, lengthOf(sound) / 2));
  });
}

/** In seconds: a sentence may run on over an edge that has a voice this near on both sides. */
const NEAR_EDGE = 0.8;

/**
 * Without the margin at an edge of `own` that lies in a long pause. There it tells nothing, and a model that writes a
 * word early or late could bring it across.
 */
export function withNeededMargins(passage: Passage, own: TimeRange): Passage {
  const speaksFrom = (start: number) => secondsOfVoice(partOf(passage, { start, end: start + NEAR_EDGE })) >= 0.05;
  const runsOn = (edge: number) => speaksFrom(edge - NEAR_EDGE) && speaksFrom(edge);
  const end = runsOn(own.end) || passage.end - own.end < 0.01 ? Number.POSITIVE_INFINITY : own.end;
  return partOf(passage, { start: runsOn(own.start) ? passage.start : own.start, end });
}

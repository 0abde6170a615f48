import { loudnessOf } from "@/lib/audio/voice";
import { ENVELOPE_RATE } from "@/lib/transcript/envelope";
import { middleOf } from "@/lib/transcript/ranges";
import type { TimeRange } from "@/lib/transcript/time-range";
import type { Word } from "@/lib/transcript/word";
import { alignWords, FRAMES_PER_SECOND } from "./align";
import { lengthOf, type Passage } from "./passage";

export const rounded = (value: number) => Math.round(value * 1000) / 1000;

/** A part of a word, such as a token. `shares` has, for each frame of the passage, how much a model listened to it. */
export type Part = TimeRange & { shares?: Float32Array };

/** For each word, and each token that a Whisper model spells it with, that token's shares of a passage's frames. */
export type Follow = (words: readonly Word[], language: string) => Promise<Float32Array[][]>;

/** What a frame is worth to a part that lies there but does not listen to it. */
const UNHEARD = 0.03;
/** In seconds: how far a word may be moved from its rough time by where a model listens. */
const FOLLOWED_VAGUENESS = 0.8;

/**
 * Moves the rough times of words to the edges of their sounds. Each word has the ranges of its parts, such as its
 * tokens, and `vagueness` is how many seconds those may be off. Without room for every word, the rough times stay.
 */
export function refineEdges(words: readonly Part[][], passage: Passage, vagueness: number): TimeRange[] {
  const length = Math.ceil(lengthOf(passage) * FRAMES_PER_SECOND);
  const shares: Float32Array[] = [];
  const spans = words.map((parts) => {
    const fromToken = shares.length;
    for (const { start, end, shares: heard } of parts) {
      const row = new Float32Array(length);
      const frameOf = (time: number) => Math.round((time - passage.start) * FRAMES_PER_SECOND);
      for (
        let at = Math.max(0, frameOf(start - 4 * vagueness));
        at < Math.min(length, frameOf(end + 4 * vagueness));
        at++
      ) {
        const time = passage.start + (at + 0.5) / FRAMES_PER_SECOND;
        const worth = heard ? UNHEARD + (1 - UNHEARD) * (heard[at] ?? 0) : 1;
        row[at] = worth * Math.exp(-((Math.max(0, start - time, time - end) / vagueness) ** 2) / 2);
      }
      shares.push(row);
    }
    return { fromToken, toToken: shares.length };
  });
  const times = alignWords(spans, shares, passage.sound, loudnessOf(passage.samples));
  return words.map((parts, index) => {
    const time = times[index];
    const start = time ? passage.start + time.start : (parts[0] as TimeRange).start;
    const end = time ? passage.start + time.end : (parts.at(-1) as TimeRange).end;
    return { start: rounded(Math.max(passage.start, start)), end: rounded(Math.min(passage.end, end)) };
  });
}

/** Times the words that lie in a passage anew, by where a model listens as it is given them. The others stay. */
export async function followEdges(words: readonly Word[], passage: Passage, follow: Follow): Promise<Word[]> {
  const inside = words.filter((word) => middleOf(word) >= passage.start && middleOf(word) < passage.end);
  if (!inside[0]) return [...words];
  const shares = await follow(inside, inside[0].language);
  const parts = inside.map(
    ({ start, end }, at) => shares[at]?.map((shares) => ({ start, end, shares })) ?? [{ start, end }],
  );
  const times = refineEdges(parts, passage, FOLLOWED_VAGUENESS);
  return words.map((word) => ({ ...word, ...times[inside.indexOf(word)] }));
}

/** In seconds: how much longer a hesitation can be than its model thought, at either end. */
const MOST_DRAWN_OUT = 0.6;
/** The end of a hum fades, and is still heard at this share of a sure sound. */
const FADING = 0.15;

/** A hesitation is one short token for a long sound. This gives each all of that sound, up to the words beside it. */
export function widenHesitations(words: readonly Word[], passage: Passage): Word[] {
  const frameOf = (time: number) => Math.round((time - passage.start) * ENVELOPE_RATE);
  const sounds = (frame: number) => (passage.sound[frame] ?? 0) > FADING;
  let reached = passage.start;
  return words.map((word, index) => {
    let { start, end } = word;
    if (word.filler && word.measured) {
      const first = frameOf(Math.max(reached, start - MOST_DRAWN_OUT));
      const last = frameOf(Math.min(words[index + 1]?.start ?? passage.end, end + MOST_DRAWN_OUT));
      let [from, to] = [frameOf(start), frameOf(end)];
      while (from > first && (sounds(from - 1) || sounds(from - 3))) from--;
      while (to < last && (sounds(to) || sounds(to + 2))) to++;
      start = Math.min(start, Math.max(reached, rounded(passage.start + from / ENVELOPE_RATE)));
      end = Math.max(
        end,
        Math.min(words[index + 1]?.start ?? passage.end, rounded(passage.start + to / ENVELOPE_RATE)),
      );
    }
    reached = end;
    return { ...word, start, end };
  });
}

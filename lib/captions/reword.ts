import { diffArrays } from "diff";
import type { TimelineWord } from "@/lib/timeline/timeline-word";
import { tokenize } from "@/lib/transcript/retype";
import { joinWords } from "@/lib/transcript/word";
import type { CueWord } from "./cue";
import { contentOf, type ExistingCaption } from "./existing";
import { spell } from "./layout";
import type { CaptionStyle } from "./style";
import { DIALOGUE_DASH, withoutDirectionMarks } from "./text";

/** A word as a caption shows it. */
export interface CaptionWord extends CueWord {
  /** The speech that it stands for: more than one word where the user deleted some. */
  spoken: TimelineWord[];
  /** The user's own text for that speech. */
  wording?: string;
}

export function asSpoken(word: TimelineWord): CaptionWord {
  const { text, spaceBefore, language, start, end, speaker } = word;
  return { text, spaceBefore, language, start, end, speaker, spoken: [word] };
}

/** For each old word, the new ones that stand in its place. A word that was only added goes with its neighbour. */
function align<T extends { text: string }>(old: readonly string[], now: readonly T[]): T[][] {
  const places = old.map((): T[] => []);
  const changes = diffArrays(
    [...old],
    now.map(({ text }) => text),
  );
  let [from, to, replaced] = [0, 0, 0];
  for (const { added, removed, count } of changes) {
    for (let index = 0; index < count && !removed; index++) {
      const place = added ? from - (replaced || 1) + Math.floor((index * replaced) / count) : from + index;
      places[Math.max(0, place)]?.push(now[to++] as T);
    }
    if (!added) from += count;
    replaced = removed ? count : 0;
  }
  return places;
}

/**
 * What is left of a caption's speech, in the user's wording. It merges two lines of change to the words that the
 * caption was given: the user's on the timeline, and the cuts and corrections in the transcript.
 */
export function reword(caption: ExistingCaption, givenStyle: CaptionStyle): CaptionWord[] {
  const { note, words } = caption;
  const wording = contentOf(caption) === note.content ? note.wording : undefined;
  const content = wording ?? withoutDirectionMarks(contentOf(caption));
  const given = wording ? note.words : note.words.map((text) => spell(text, words[0]?.language ?? "en", givenStyle));
  const dialogue = withoutDirectionMarks(note.content).startsWith(DIALOGUE_DASH);
  const written = align(given, tokenize(dialogue ? content.replace(/^- /gm, "") : content));

  const merged = align(note.words, words).flatMap((spoken, index) => {
    const own = written[index] ?? [];
    const text = joinWords(own);
    const isChanged = text !== given[index];
    const target = spoken.find((word) => word.text === note.words[index]) ?? spoken[0];
    return spoken.map((word) =>
      isChanged && word === target ? { ...asSpoken(word), text, wording: text } : asSpoken(word),
    );
  });

  const shown = merged.filter(({ text }) => text !== "");
  if (shown.length === 0) return merged;
  for (const word of merged.filter(({ text }) => text === "")) {
    const neighbour = shown.findLast(({ start }) => start <= word.start) ?? (shown[0] as CaptionWord);
    neighbour.spoken = words.filter((spoken) => neighbour.spoken.includes(spoken) || word.spoken.includes(spoken));
    neighbour.wording = neighbour.text;
  }
  return shown;
}

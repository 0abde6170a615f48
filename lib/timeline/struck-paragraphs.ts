import type { Paragraph } from "@/lib/transcript/paragraphs";
import { firstIndex, middleOf } from "@/lib/transcript/ranges";
import type { Cut } from "./cuts/joins";
import type { TimelineWord } from "./timeline-word";

/** It has no `words` where all that its speaker said was cut. */
export interface ParagraphWithCuts extends Paragraph<TimelineWord> {
  /** Each goes before the word at `position`, or at the end. A cut has only this speaker's share of its words. */
  cuts: { position: number; cut: Cut }[];
}

/** A cut once for each change of speaker in it. */
function bySpeaker(cut: Cut): Cut[] {
  const shares: Cut[] = [];
  for (const word of cut.words) {
    const last = shares.at(-1);
    if (last?.words[0]?.speaker === word.speaker) last.words.push(word);
    else shares.push({ ...cut, words: [word] });
  }
  return shares.length > 0 ? shares : [cut];
}

const positionOf = ({ words }: ParagraphWithCuts, time: number) => firstIndex(words, (word) => middleOf(word) >= time);

/** Takes what follows a time out of a paragraph, unless that would then come before `next` and start after it. */
function splitOff(paragraph: ParagraphWithCuts, time: number, next?: ParagraphWithCuts): ParagraphWithCuts[] {
  const position = positionOf(paragraph, time);
  const start = paragraph.words[position]?.start;
  if (position === 0 || start === undefined || start < time || start > (next?.start ?? start)) return [];
  const rest = { ...paragraph, start, words: paragraph.words.slice(position), cuts: [] };
  paragraph.words = paragraph.words.slice(0, position);
  paragraph.end = time;
  return [rest];
}

/** How many paragraphs may begin while an earlier one is still being spoken. */
const MAX_AT_ONCE = 8;

/** Puts cuts, given in order of time, into the paragraphs of those who spoke their words. */
export function withCuts(spoken: readonly Paragraph<TimelineWord>[], cuts: readonly Cut[]): ParagraphWithCuts[] {
  const paragraphs = spoken.map((paragraph): ParagraphWithCuts => ({ ...paragraph, cuts: [] }));
  for (const whole of cuts) {
    const { time } = whole;
    const shares = bySpeaker(whole);
    for (const cut of shares) {
      const speaker = cut.words[0]?.speaker;
      const index = firstIndex(paragraphs, ({ start, words }) => (words.length > 0 ? start >= time : start > time));
      const [before, after] = [paragraphs[index - 1], paragraphs[index]];
      const goingOn = paragraphs.slice(Math.max(0, index - MAX_AT_ONCE), index).filter(({ end }) => time < end);
      const nearest = before && after && time - before.end > after.start - time ? [after, before] : [before, after];
      const home = [...goingOn.reverse(), ...nearest]
        // The next paragraph takes only the cut's last words.
        .filter((other) => other !== after || cut === shares.at(-1))
        .find((other) => other && (speaker === undefined || other.speaker === speaker));
      if (home) home.cuts.push({ position: positionOf(home, time), cut });
      else {
        const own = { start: time, end: time, speaker, words: [], cuts: [{ position: 0, cut }] };
        paragraphs.splice(index, 0, own, ...(before ? splitOff(before, time, after) : []));
      }
    }
  }
  return paragraphs;
}

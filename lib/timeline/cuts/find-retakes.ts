import type { TimelineTranscript } from "../projection";
import type { TimelineWord } from "../timeline-word";
import { fitToWords } from "./edges";
import { spanOf, spokenIn } from "./spoken";
import { type Suggestion, suggest } from "./suggestion";
import { findTakes, type Take } from "./takes";

/** The wait between two takes goes with the first, up to this much of a breath before the second. */
const BREATH_SECONDS = 0.2;

const REMARKS: Record<Take["kind"], { remark: string } | { doubt: string }> = {
  stutter: { remark: "Repeated words" },
  "false start": { remark: "False start" },
  retake: { remark: "Said again" },
  similar: { doubt: "Said again in other words, perhaps on purpose" },
};

/** False starts and sentences said again. Cutting them keeps the last take. */
export function findRetakes(transcript: TimelineTranscript): Suggestion[] {
  return transcript.speakers
    .map((speaker) => transcript.words.filter((word) => word.speaker === speaker))
    .flatMap((words) =>
      findTakes(words).flatMap(({ first, next, kind }) => {
        const { start, end } = spanOf(words.slice(first, next));
        const cut = fitToWords(transcript, {
          start,
          end: Math.max(end, (words[next] as TimelineWord).start - BREATH_SECONDS),
        });
        if (!cut || cut.end === cut.start) return [];
        const isDialogue = spokenIn(transcript, cut).some(({ speaker }) => speaker !== words[0]?.speaker);
        return [suggest(cut, isDialogue ? { doubt: "Said again, but someone else speaks here too" } : REMARKS[kind])];
      }),
    )
    .sort((a, b) => a.start - b.start);
}

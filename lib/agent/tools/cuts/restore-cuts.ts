import { z } from "zod";
import { defineTool } from "@/lib/agent/tool";
import * as cuts from "@/lib/project/actions/cuts";
import { type Review, type ReviewItem, tickedIn, toItem } from "@/lib/project/review";
import type { Result } from "@/lib/results/result";
import { listCuts } from "@/lib/timeline/cuts/joins";
import { excerptOf } from "@/lib/transcript/excerpt";
import { fold } from "@/lib/transcript/fold";
import { joinWords } from "@/lib/transcript/word";
import { unquote } from "./passages";
import { proposeReview } from "./propose-review";

/** It starts at the join, and is as long as what was cut. */
type Restorable = ReviewItem & { id: string };

export const restoreCuts = defineTool({
  name: "restore_cuts",
  title: "Restore cuts",
  description:
    "Proposes putting back what earlier cuts removed, even after other edits: all of it, or the cuts that hold a phrase.",
  parameters: z.object({
    phrase: z.string().optional().describe("Words that were cut. Leave out to list every cut."),
  }),
  command: { name: "restore", hint: "[words]", parse: (rest) => ({ phrase: unquote(rest) }) },
  phrases: [
    { pattern: /^(?:restore|bring back|put back|show|list) (?:everything|(?:all )?(?:the |my )?(?:cuts|cut words))$/i },
    {
      pattern: /^(?:restore|bring back|put back) (?:the (?:words?|phrase|sentence) )?(?<phrase>.+)$/i,
      parse: ({ phrase }) => ({ phrase: unquote(phrase) }),
      broad: true,
    },
  ],
  example: "Restore my cuts",
  resumable: true,
  reviewed: true,
  async run({ phrase }, context): Promise<Result<null, Review<Restorable>>> {
    const transcript = await context.transcripts.timeline();
    const items = listCuts(transcript)
      .filter(({ words }) => !phrase || fold(joinWords(words)).includes(fold(phrase)))
      .map(({ id, time, duration, words }): Restorable => {
        const around = toItem(transcript, { start: time, end: time });
        return { ...around, id, end: time + duration, text: excerptOf(words, transcript.sources) };
      });
    const none = phrase ? `No cut holds “${phrase}”.` : "Nothing has been cut from this scene.";
    return proposeReview(transcript, { items, again: { phrase } }, { noun: "cut", none });
  },
  apply: (review, context) =>
    cuts.restoreCuts(
      tickedIn(review).map(({ id }) => id),
      context,
    ),
});

import { z } from "zod";
import type { Success } from "@/lib/agent/result";
import { defineTool, type ToolContext } from "@/lib/agent/tool";
import { count } from "@/lib/agent/wording";
import { listCuts } from "@/lib/timeline/cuts/joins";
import { planRestore } from "@/lib/timeline/cuts/plan-restore";
import { quote, type Suggestion, suggest } from "@/lib/timeline/cuts/suggestion";
import { fold } from "@/lib/transcript/fold";
import { joinWords } from "@/lib/transcript/word";
import { loadTimelineTranscript } from "../transcript/load";
import { MAX_ITEMS, unquote } from "./passages";
import { applyAsSeen, done, proposeReview, type Review, type Seen, tickedIn } from "./review";

/** It starts at the join, and is as long as what was cut. */
type Restorable = Suggestion & { id: string };

async function restore(context: ToolContext, seen: Seen, ids: readonly string[]): Promise<Success<Review<Restorable>>> {
  const { after } = await applyAsSeen(context, seen, (transcript) => planRestore(transcript, ids));
  return done(after, `Restored ${count(ids.length, "cut")}.`);
}

export const restoreCuts = defineTool({
  name: "restore_cuts",
  title: "Restore cuts",
  description:
    "Proposes putting back what earlier cuts removed, even after other edits: all of it, or the cuts that hold a phrase.",
  parameters: z.object({
    phrase: z.string().optional().describe("Words that were cut. Leave out to list every cut."),
    ids: z.array(z.string()).min(1).max(MAX_ITEMS).optional().describe("Leave out. The Transcript view sets it."),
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
  async run({ phrase, ids }, context): Promise<Success<Review<Restorable>>> {
    if (ids && context.caller === "user") return restore(context, {}, ids);
    const transcript = await loadTimelineTranscript(context);
    const items = listCuts(transcript)
      .filter(
        ({ id, words }) => (ids?.includes(id) ?? true) && (!phrase || fold(joinWords(words)).includes(fold(phrase))),
      )
      .map(({ id, time, duration, words }): Restorable => {
        const around = suggest(transcript, { start: time, end: time });
        return { ...around, id, end: time + duration, text: quote(words) };
      });
    const none = phrase ? `No cut holds “${phrase}”.` : "Nothing has been cut from this scene.";
    return proposeReview(transcript.timeline, { items, again: { phrase } }, { noun: "cut", none });
  },
  apply: (review, context) =>
    restore(
      context,
      review,
      tickedIn(review).map(({ id }) => id),
    ),
});

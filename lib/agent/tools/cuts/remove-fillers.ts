import { z } from "zod";
import { defineTool } from "@/lib/agent/tool";
import { cutTicked } from "@/lib/project/actions/cuts";
import { toItem } from "@/lib/project/review";
import { findFillers } from "@/lib/timeline/cuts/find-fillers";
import { proposeReview, requireTimedSpeech } from "./propose-review";

export const removeFillers = defineTool({
  name: "remove_fillers",
  title: "Remove fillers",
  description:
    "Proposes cutting um, uh and their like in the language spoken. One under another speaker's words stays.",
  parameters: z.object({}),
  command: { name: "fillers" },
  phrases: [
    {
      pattern:
        /^(?:remove|cut(?: out)?|delete|find|clean up|get rid of) (?:all |any |every )?(?:of )?(?:the |my )?(?:fillers?(?: words?)?|hesitations|(?:u[mh]+|er|ah)'?s(?:,? (?:and )?(?:u[mh]+|er|ah)'?s)*)$/i,
    },
  ],
  example: "Remove the filler words",
  resumable: true,
  reviewed: true,
  async run(_, context) {
    const transcript = await requireTimedSpeech(context);
    return proposeReview(
      transcript,
      { items: findFillers(transcript).map((found) => toItem(transcript, found)), again: {} },
      { noun: "filler", none: "There are no fillers to remove." },
    );
  },
  apply: cutTicked,
});

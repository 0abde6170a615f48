import { z } from "zod";
import { defineTool } from "@/lib/agent/tool";
import { findFillers } from "@/lib/timeline/cuts/find-fillers";
import { applyCuts } from "./apply-cuts";
import { proposeReview, requireTimedSpeech } from "./review";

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
  async run(_, context) {
    const transcript = await requireTimedSpeech(context);
    return proposeReview(
      transcript.timeline,
      { items: findFillers(transcript), again: {} },
      { noun: "filler", none: "There are no fillers to remove." },
    );
  },
  apply: applyCuts,
});

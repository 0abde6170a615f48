import { z } from "zod";
import { defineTool } from "@/lib/agent/tool";
import { findRetakes } from "@/lib/timeline/cuts/find-retakes";
import { applyCuts } from "./apply-cuts";
import { proposeReview, requireTimedSpeech } from "./review";

export const removeRetakes = defineTool({
  name: "remove_retakes",
  title: "Remove retakes",
  description: "Proposes cutting false starts, stutters and sentences that were said again, keeping the last take.",
  parameters: z.object({}),
  command: { name: "retakes" },
  phrases: [
    {
      pattern:
        /^(?:remove|cut(?: out)?|delete|find|clean up|get rid of) (?:all |any )?(?:the |my )?(?:(?:re-?takes|bad takes|false starts|repeats|repetitions|repeated (?:words|sentences)|stutters)(?:,? and |, |$))+$/i,
    },
    { pattern: /^keep (?:only )?(?:the|my) last takes?$/i },
  ],
  example: "Remove retakes and false starts",
  resumable: true,
  async run(_, context) {
    const transcript = await requireTimedSpeech(context);
    return proposeReview(
      transcript.timeline,
      { items: findRetakes(transcript), again: {} },
      { noun: "retake", none: "There are no retakes or false starts." },
    );
  },
  apply: applyCuts,
});

import { z } from "zod";
import { defineTool } from "@/lib/agent/tool";
import { cutTicked } from "@/lib/project/actions/cuts";
import { toItem } from "@/lib/project/review";
import { findRetakes } from "@/lib/timeline/cuts/find-retakes";
import { proposeReview, requireTimedSpeech } from "./propose-review";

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
  reviewed: true,
  async run(_, context) {
    const transcript = await requireTimedSpeech(context);
    return proposeReview(
      transcript,
      { items: findRetakes(transcript).map((found) => toItem(transcript, found)), again: {} },
      { noun: "retake", none: "There are no retakes or false starts." },
    );
  },
  apply: cutTicked,
});

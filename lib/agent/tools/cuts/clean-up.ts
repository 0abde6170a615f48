import { z } from "zod";
import { defineTool } from "@/lib/agent/tool";
import { done, type Result } from "@/lib/results/result";
import { count } from "@/lib/results/wording";
import { findMarks, MARK_KINDS } from "@/lib/timeline/cuts/find-marks";
import { SHORTEST } from "@/lib/timeline/cuts/wordless";
import { requireSpeech } from "./propose-review";

export interface CleanUpFound {
  longerThan: number;
  /** Such as "2 fillers, 1 pause and 0 retakes". */
  found: string;
}

export const cleanUp = defineTool({
  name: "clean_up",
  title: "Clean up",
  description:
    "Finds fillers, pauses and retakes together. The user reviews them in the Transcript view and applies them there.",
  parameters: z.object({
    longerThan: z.number().min(SHORTEST.pause).default(1).describe("The shortest pause to shorten, in seconds."),
  }),
  command: { name: "clean" },
  phrases: [
    {
      pattern:
        /^(?:(?:clean|tidy) ?up(?: (?:it|this|everything|(?:the|my|this) (?:video|take|recording|timeline|transcript|podcast|edit)))?|(?:clean|tidy) (?:it|this|everything) up)$/i,
    },
  ],
  example: "Clean up my video",
  resumable: true,
  async run({ longerThan }, context): Promise<Result<CleanUpFound | null, never>> {
    const marks = findMarks(await requireSpeech(context), longerThan);
    if (marks.length === 0) return done(`There are no fillers, retakes or pauses longer than ${longerThan} s.`);
    const counts = MARK_KINDS.map((kind) => count(marks.filter((mark) => mark.kind === kind).length, kind));
    const found = new Intl.ListFormat("en-GB").format(counts);
    return done(`Found ${found}. They are cut only when they are applied in the Transcript view.`, {
      longerThan,
      found,
    });
  },
});

import { z } from "zod";
import { defineTool } from "@/lib/agent/tool";
import * as corrections from "@/lib/project/actions/corrections";
import { failed, propose } from "@/lib/results/result";
import { sourceRangeOfWord } from "@/lib/transcript/excerpt";
import { describePassage, findPassage, parsePassage, passageArguments } from "./passage";
import { findScope } from "./scope";

function parse(request: string) {
  const { rest, ...range } = parsePassage(request);
  if (!rest) throw new Error("Add what was said, such as /correct 1:02 to 1:04 Welcome to OpenCut.");
  return { ...range, text: rest };
}

export const correctWords = defineTool({
  name: "correct_words",
  title: "Correct the transcript",
  description: "Retypes one passage that was misheard. It changes the text, not the video.",
  parameters: z.object({
    text: z.string().max(corrections.MAX_CORRECTION_LENGTH).describe("All that was really said in the passage."),
    ...passageArguments,
  }),
  command: { name: "correct", hint: "start to end, then the text", parse },
  phrases: [
    { pattern: /^correct (?<rest>(?:from )?\d[\d:.]* ?(?:-|to) ?\d.+)$/i, parse: ({ rest = "" }) => parse(rest) },
  ],
  example: "Correct 0:02 to 0:04: Welcome to OpenCut",
  async run(args, context) {
    const transcript = await context.transcripts.read(await findScope(context, "correct_words", args));
    const passage = findPassage(transcript, args);
    if (passage.length === 0) return failed("no-match", `Nothing is said from ${describePassage(args)}.`);
    if (passage.some(({ speaker }) => speaker !== passage[0]?.speaker)) {
      return failed("bad-argument", "Several people speak in that passage. Correct one speaker's words at a time.");
    }
    const retyping: corrections.Retyping = { words: passage.map(sourceRangeOfWord), text: args.text };
    return propose(`Make ${describePassage(args)} read “${args.text}”.`, retyping);
  },
  apply: corrections.correctWords,
});

import { z } from "zod";
import { fail, succeed } from "@/lib/agent/result";
import { defineTool } from "@/lib/agent/tool";
import { correctPassage, indexAt } from "@/lib/transcript/corrections";
import { joinWords } from "@/lib/transcript/word";
import { describeChange, MAX_CORRECTION_LENGTH, saveStep } from "./correction-steps";
import { loadTranscript } from "./load";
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
    text: z.string().max(MAX_CORRECTION_LENGTH).describe("All that was really said in the passage."),
    ...passageArguments,
  }),
  command: { name: "correct", hint: "start to end, then the text", parse },
  phrases: [
    { pattern: /^correct (?<rest>(?:from )?\d[\d:.]* ?(?:-|to) ?\d.+)$/i, parse: ({ rest = "" }) => parse(rest) },
  ],
  example: "Correct 0:02 to 0:04: Welcome to OpenCut",
  confirm: (args) => `Make ${describePassage(args)} read “${args.text}”.`,
  async run(args, context) {
    const transcript = await loadTranscript(context, await findScope(context, "correct_words", args));
    const passage = findPassage(transcript, args);
    if (passage.length === 0) return fail(`Nothing is said from ${describePassage(args)}.`);
    if (passage.some(({ speaker }) => speaker !== passage[0]?.speaker)) {
      return fail("Several people speak in that passage. Correct one speaker's words at a time.");
    }
    const places = passage.map(({ assetId, sourceStart, sourceEnd }) => {
      const words = transcript.sources.get(assetId)?.words ?? [];
      return { assetId, words, index: indexAt(words, { start: sourceStart, end: sourceEnd }) };
    });
    const corrections = correctPassage(places, args.text);
    if (corrections.length === 0) return succeed("It already reads that way.", null);
    const summary = describeChange(joinWords(passage), args.text.trim());
    await saveStep(context, summary, corrections);
    return succeed(`Corrected ${summary}.`, null);
  },
});

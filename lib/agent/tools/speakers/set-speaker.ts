import { z } from "zod";
import { defineTool } from "@/lib/agent/tool";
import { describePassage, findPassage, parsePassage } from "@/lib/agent/tools/transcript/passage";
import { readWords } from "@/lib/agent/tools/transcript/scope";
import { giveWords, MAX_NAME_LENGTH, namesIn, renameSpeaker } from "@/lib/project/actions/speakers";
import { Failure } from "@/lib/results/failure";
import { failed, propose, type Result } from "@/lib/results/result";
import { count } from "@/lib/results/wording";
import { sourceRangeOfWord } from "@/lib/transcript/excerpt";
import { fold } from "@/lib/transcript/fold";
import { toName, whichSpeaker } from "./which-speaker";

type Change = Parameters<typeof renameSpeaker>[0] | Parameters<typeof giveWords>[0];

function parse(text = "") {
  if (/^(?:from )?[\d:.]+ ?(?:-|–|to) ?\d/i.test(text)) {
    const { rest, ...range } = parsePassage(text);
    return { ...range, name: toName(rest.replace(/^(?:is|to) /i, "")) };
  }
  const [, speaker, name = ""] = /^(.+?) (?:is|as|to|into|with) (.+)$/i.exec(text) ?? [];
  if (speaker) return { speaker: toName(speaker), name: toName(name) };
  throw new Failure("bad-argument", "Write it like this: /speaker Speaker 2 is Ada, or /speaker 1:00 to 1:30 is Ada.");
}

export const setSpeaker = defineTool({
  name: "set_speaker",
  title: "Speakers",
  description:
    "Renames a speaker, or gives a passage of the timeline to one. Taking another speaker's name merges the two.",
  parameters: z.object({
    name: z.string().trim().min(1).max(MAX_NAME_LENGTH).describe("Who it is."),
    speaker: z.string().optional().describe("The present name. With a passage, only their words in it change."),
    start: z.number().nonnegative().optional().describe("Where the passage starts, in seconds."),
    end: z.number().nonnegative().optional().describe("Where it ends, in seconds."),
  }),
  command: { name: "speaker", hint: "speaker or passage is name", parse },
  phrases: [
    { pattern: /^(?:name |call )?(?<rest>speaker \d+ (?:is|as|to) .+)$/i, parse: ({ rest }) => parse(rest) },
    { pattern: /^(?:rename|merge) (?<rest>.+ (?:as|to|into|with) .+)$/i, parse: ({ rest }) => parse(rest) },
    { pattern: /^give (?<rest>(?:from )?[\d:.]+ ?(?:-|–|to) ?[\d:.]+ to .+)$/i, parse: ({ rest }) => parse(rest) },
  ],
  example: "Speaker 2 is Ada",
  async run(args, context): Promise<Result<null, Change>> {
    const names = namesIn(await context.transcripts.timeline());
    const retry = (speaker: string) => ({ tool: "set_speaker", args: { ...args, speaker } });
    const speaker = args.speaker === undefined ? undefined : whichSpeaker(names, args.speaker, retry);
    const name =
      names.find((other) => other !== speaker && fold(other) && fold(other) === fold(args.name)) ?? args.name;
    const { start, end } = args;
    if (start !== undefined && end !== undefined) {
      const words = findPassage(await readWords(context, {}), { start, end, trackId: speaker });
      const passage = describePassage({ start, end });
      if (words.length === 0) return failed("no-match", `There are no such words from ${passage}.`);
      return propose(`Give ${count(words.length, "word")}, from ${passage}, to “${name}”.`, {
        words: words.map(sourceRangeOfWord),
        name,
      });
    }
    if (speaker === undefined || (start ?? end) !== undefined) {
      return failed("bad-argument", "Give the speaker's present name, or a passage's start and end.");
    }
    return propose(names.includes(name) ? `Merge “${speaker}” into “${name}”.` : `Call “${speaker}” “${name}”.`, {
      speaker,
      name,
    });
  },
  apply: (change: Change, context) => ("words" in change ? giveWords(change, context) : renameSpeaker(change, context)),
});

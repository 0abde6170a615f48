import { z } from "zod";
import { defineTool } from "@/lib/agent/tool";
import { assetArgument, findScope } from "@/lib/agent/tools/transcript/scope";
import * as actions from "@/lib/project/actions/find-speakers";
import { propose } from "@/lib/results/result";
import { count as countOf } from "@/lib/results/wording";
import { MAX_SPEAKERS } from "@/lib/storage/record-kinds";

const NUMBERS = "one two three four five six seven eight nine ten".split(" ");
const COUNT = `-?\\d+(?:\\.\\d+)?|${NUMBERS.join("|")}`;

function parse(text = "") {
  const pattern = new RegExp(`^(?:(?:(${COUNT})|auto)(?: |$))?(?:(?:speakers?|people)(?: |$))?(?:in )?(.*)$`, "is");
  const [, amount, file] = pattern.exec(text) ?? [];
  return {
    count: amount ? NUMBERS.indexOf(amount.toLowerCase()) + 1 || Number(amount) : undefined,
    assetId: file || undefined,
  };
}

const BAD_COUNT = `Give a whole number of speakers from 1 to ${MAX_SPEAKERS}.`;

export const findSpeakers = defineTool({
  name: "find_speakers",
  title: "Find the speakers",
  description:
    "Tells the voices apart, also within one recording, and lists the speakers. Names that the user gave stay.",
  parameters: z.object({
    count: z
      .int(BAD_COUNT)
      .min(1, BAD_COUNT)
      .max(MAX_SPEAKERS, BAD_COUNT)
      .optional()
      .describe("How many people speak, if the user said."),
    assetId: assetArgument,
  }),
  command: { name: "speakers", hint: "[count] [in file]", parse },
  phrases: [
    {
      pattern: new RegExp(
        `^(?:find|detect|identify|label|separate) (?:the )?(?:(?<count>${COUNT}) )?(?:speakers|voices)(?<file> in .+)?$`,
        "i",
      ),
      parse: ({ count = "auto", file = "" }) => parse(count + file),
    },
    { pattern: /^(?:tell (?:the )?(?:speakers|voices) apart|who speaks when|diari[sz]e)$/i },
    {
      pattern: new RegExp(`^there (?:are|is) (?:only )?(?<count>${COUNT}) (?:speakers?|people|person|voices?)$`, "i"),
      parse: ({ count }) => parse(count),
    },
  ],
  example: "Find the speakers",
  resumable: true,
  async run({ count, assetId }, context) {
    const { asset } = await findScope(context, "find_speakers", { assetId, ...(count && { count }) });
    const search: actions.SpeakerSearch = { asset, count };
    const who = count ? countOf(count, "speaker") : "the speakers";
    return propose(`Find ${who} ${asset ? `in “${asset.name}”` : "on the timeline"}.`, search);
  },
  apply: actions.findSpeakers,
});

import { z } from "zod";
import { fail } from "@/lib/agent/result";
import { defineTool } from "@/lib/agent/tool";
import { suggest } from "@/lib/timeline/cuts/suggestion";
import { requireTimelineTranscript } from "../transcript/load";
import { applyCuts, cutRanges } from "./apply-cuts";
import { findSpans, parseRanges, RANGE_LIST, rangesSchema, requireFit, unquote } from "./passages";
import { proposeReview } from "./review";

function parse(text = "") {
  const ranges = parseRanges(text);
  return ranges ? { ranges } : { phrase: unquote(text) };
}

export const cutWords = defineTool({
  name: "cut_words",
  title: "Cut words",
  description:
    "Proposes cutting a phrase, wherever it is said, or time ranges out of the timeline. The gaps close and every track stays in step.",
  parameters: z.object({
    phrase: z.string().optional().describe("The exact words to cut."),
    ranges: rangesSchema.optional().describe("Stretches to cut, in timeline seconds."),
    revision: z
      .string()
      .optional()
      .describe("Leave out. The Transcript view sets it when the user deletes a selection."),
  }),
  command: { name: "cut", hint: "<words or 0:10-0:20>", parse },
  phrases: [
    {
      pattern: /^(?:cut|remove|delete)(?: out| off)? the first (?<seconds>\d+(?:\.\d+)?) ?(?:s|secs?|seconds?)$/i,
      parse: ({ seconds }) => parse(`0-${seconds}`),
    },
    {
      pattern: new RegExp(`^(?:cut|remove|delete)(?: out)?(?: everything)? (?<what>${RANGE_LIST})$`, "i"),
      parse: ({ what }) => parse(what),
    },
    {
      pattern:
        /^(?:cut|remove|delete)(?: out)? (?:the (?:words?|phrase|sentence) |(?:the part )?where (?:i|we|he|she|they) says? |every )?(?<what>.+)$/i,
      parse: ({ what }) => ({ phrase: unquote(what) }),
      broad: true,
    },
  ],
  example: 'Cut "you know"',
  async run({ phrase, ranges, revision }, context) {
    if (ranges && revision !== undefined && context.caller === "user") {
      return cutRanges(context, { revision }, ranges, requireFit);
    }
    if (!phrase && !ranges) return fail("Say what to cut: some words, or a time range such as 0:10-0:20.");
    const transcript = await requireTimelineTranscript(context);
    const spans = [...(phrase ? findSpans(transcript, phrase) : []), ...(ranges ?? [])].sort(
      (a, b) => a.start - b.start,
    );
    const items = spans.map((span) => suggest(transcript, requireFit(transcript, span)));
    return proposeReview(
      transcript.timeline,
      { items, again: ranges ? undefined : { phrase } },
      { noun: "cut", none: "There is nothing to cut." },
    );
  },
  apply: applyCuts,
});

import { z } from "zod";
import { defineTool } from "@/lib/agent/tool";
import { cutTicked } from "@/lib/project/actions/cuts";
import { ensureTimeline } from "@/lib/project/ensure";
import { requireFit, toItem } from "@/lib/project/review";
import { failed } from "@/lib/results/result";
import { findSpans, parseRanges, RANGE_LIST, rangesSchema, unquote } from "./passages";
import { proposeReview } from "./propose-review";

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
  resumable: true,
  reviewed: true,
  async run({ phrase, ranges }, context) {
    if (!phrase && !ranges)
      return failed("bad-argument", "Say what to cut: some words, or a time range such as 0:10-0:20.");
    const transcript = await ensureTimeline(context);
    const spans = [...(phrase ? findSpans(transcript, phrase) : []), ...(ranges ?? [])].sort(
      (a, b) => a.start - b.start,
    );
    const items = spans.map((span) => toItem(transcript, requireFit(transcript, span)));
    return proposeReview(
      transcript,
      { items, again: ranges ? undefined : { phrase } },
      { noun: "cut", none: "There is nothing to cut." },
    );
  },
  apply: cutTicked,
});

import { z } from "zod";
import { defineTool } from "@/lib/agent/tool";
import { keepTicked } from "@/lib/project/actions/cuts";
import { ensureTimeline } from "@/lib/project/ensure";
import { type Review, requireFit, toItem } from "@/lib/project/review";
import { failed, type Result } from "@/lib/results/result";
import { findSpans, parseRanges, RANGE_LIST, rangesSchema, unquote } from "./passages";
import { proposeReview } from "./propose-review";

export interface KeepReview extends Review {
  name: string;
}

export const MAX_SCENE_NAME = 100;

const NAMED = "(?: (?:as|in|into) (?:a (?:new )?scene)?(?: ?(?:called|named))? ?(?<name>.*))?";

function parse({ what = "", name }: Record<string, string | undefined>) {
  const passages = parseRanges(what);
  return { ...(passages ? { passages } : { phrase: unquote(what) }), name: unquote(name) };
}

const WHAT = `(?<what>${RANGE_LIST}|["“].+?["”])${NAMED}`;

export const keepOnly = defineTool({
  name: "keep_only",
  title: "Keep only these passages",
  description:
    "Proposes a new scene made of the given passages, in the order given, such as a short from a long recording. The original scene stays as it is.",
  parameters: z.object({
    passages: rangesSchema.max(500).optional().describe("In timeline seconds, in the order in which they should play."),
    phrase: z.string().optional().describe("The exact words to keep, instead of passages."),
    name: z.string().max(MAX_SCENE_NAME).optional().describe("The name of the new scene."),
  }),
  command: {
    name: "keep",
    hint: "<1:00-1:30, 0:10-0:20> [as name]",
    parse: (rest) => parse(new RegExp(`^${WHAT}$`, "i").exec(rest)?.groups ?? { what: rest }),
  },
  phrases: [
    {
      pattern: new RegExp(`^(?:keep(?: only)?|only keep|make a (?:short|clip|scene) (?:from|of)) ${WHAT}$`, "i"),
      parse,
    },
  ],
  example: "Keep only 0:10 to 0:40 as Teaser",
  resumable: true,
  reviewed: true,
  async run({ passages, phrase, name }, context): Promise<Result<null, KeepReview>> {
    if (!passages && !phrase)
      return failed("bad-argument", "Say what to keep, such as 0:10-0:40, or select it in the Transcript view.");
    const transcript = await ensureTimeline(context);
    const spans = passages ?? findSpans(transcript, phrase ?? "");
    const items = spans.map((span) => toItem(transcript, requireFit(transcript, span, "keep")));
    return proposeReview(
      transcript,
      {
        items,
        name: name || `${transcript.timeline.sceneName} (short)`,
        again: passages ? undefined : { phrase, name },
      },
      { noun: "passage", none: "There is nothing to keep." },
    );
  },
  apply: keepTicked,
});

import { z } from "zod";
import { defineTool } from "@/lib/agent/tool";
import { cutTicked } from "@/lib/project/actions/cuts";
import { toItem } from "@/lib/project/review";
import { failed } from "@/lib/results/result";
import { findPauses, naturalLength } from "@/lib/timeline/cuts/find-pauses";
import { proposeReview, requireSpeech } from "./propose-review";

const AMOUNT = String.raw`(?:\d*\.?\d+|a|one|two|three|half a) ?(?:ms|milliseconds?|s|secs?|seconds?)?`;
const LIMITS = `(?:(?:(?:that are )?longer than|over|above|of more than) )?(?<longerThan>${AMOUNT})?(?: ?(?:down )?to (?<shortenTo>${AMOUNT}))?`;
const SPELLED: Record<string, number> = { a: 1, one: 1, two: 2, three: 3, half: 0.5 };

function seconds(amount: string | undefined): number | undefined {
  if (!amount) return undefined;
  const value = SPELLED[amount.toLowerCase().split(" ")[0] ?? ""] ?? Number.parseFloat(amount);
  return /m(s|illi)/i.test(amount) ? value / 1000 : value;
}

const parse = ({ longerThan, shortenTo }: Record<string, string | undefined>) => ({
  longerThan: seconds(longerThan),
  shortenTo: seconds(shortenTo),
});

export const removePauses = defineTool({
  name: "remove_pauses",
  title: "Shorten pauses",
  description: "Proposes shortening the pauses in which every speaking track is quiet to a natural length.",
  parameters: z.object({
    longerThan: z.number().min(0.3).default(1).describe("The shortest pause to shorten, in seconds."),
    shortenTo: z.number().min(0.1).optional().describe("What is left of each pause, in seconds. 0.4 when left out."),
  }),
  command: {
    name: "pauses",
    hint: "[over 1 s] [to 0.4 s]",
    parse(rest) {
      const match = new RegExp(`^${LIMITS}$`, "i").exec(rest);
      if (!match) throw new Error("Write it like /pauses over 1.5 s to 0.5 s.");
      return parse({ ...match.groups });
    },
  },
  phrases: [
    {
      pattern: new RegExp(
        `^(?:remove|cut(?: out)?|delete|shorten|trim|tighten|get rid of) (?:all |any )?(?:the |my )?(?:long |awkward )?(?:pauses|silences?|gaps|dead air) ?${LIMITS}$`,
        "i",
      ),
      parse,
    },
  ],
  example: "Shorten pauses longer than 1 second",
  resumable: true,
  reviewed: true,
  async run({ longerThan, shortenTo = naturalLength(longerThan) }, context) {
    if (shortenTo >= longerThan)
      return failed("bad-argument", `A pause of ${longerThan} s cannot be shortened to ${shortenTo} s.`);
    const transcript = await requireSpeech(context);
    return proposeReview(
      transcript,
      {
        items: findPauses(transcript, { longerThan, shortenTo }).map((found) => toItem(transcript, found)),
        again: { longerThan, shortenTo },
      },
      { noun: "pause", none: `There is no pause longer than ${longerThan} s.` },
    );
  },
  apply: cutTicked,
});

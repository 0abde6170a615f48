import { z } from "zod";
import { defineTool } from "@/lib/agent/tool";
import { proposeReview, requireTimedSpeech } from "@/lib/agent/tools/cuts/propose-review";
import { cutTicked } from "@/lib/project/actions/cuts";
import { toItem } from "@/lib/project/review";
import { count } from "@/lib/results/wording";
import { fitToWords } from "@/lib/timeline/cuts/edges";
import { spanOf, spokenIn } from "@/lib/timeline/cuts/spoken";
import { runsOf } from "@/lib/timeline/speaker-runs";
import { toName, whichSpeaker } from "./which-speaker";

const SAYS =
  "(?:(?:all|everything|anything|whatever|what) (?:that )?(?<who>.+?) (?:says|said)|(?:all (?:of )?)?(?<whose>.+?)['’]s (?:words|lines|parts|speech))";

const speakerIn = ({ who, whose = "" }: Record<string, string | undefined>) => toName(who ?? whose);

export const cutSpeaker = defineTool({
  name: "cut_speaker",
  title: "Cut a speaker",
  description: "Proposes cutting everything that one speaker says, or that everyone else says.",
  parameters: z.object({
    speaker: z.string().describe("The speaker's name."),
    others: z.boolean().optional().describe("Cut everyone else instead."),
  }),
  command: { name: "cutspeaker", hint: "name", parse: (rest) => ({ speaker: toName(rest) }) },
  phrases: [
    {
      pattern: new RegExp(`^(?:keep only|only keep|(?:cut|remove|delete) everything (?:but|except)) ${SAYS}$`, "i"),
      parse: (groups) => ({ speaker: speakerIn(groups), others: true }),
    },
    {
      pattern: new RegExp(`^(?:cut|remove|delete)(?: out)? ${SAYS}$`, "i"),
      parse: (groups) => ({ speaker: speakerIn(groups) }),
    },
    { pattern: /^(?:cut|remove|delete)(?: out)? (?<speaker>speaker \d+)$/i },
  ],
  example: "Cut everything Ada says",
  resumable: true,
  reviewed: true,
  async run({ speaker: wanted, others = false }, context) {
    const transcript = await requireTimedSpeech(context);
    const retry = (speaker: string) => ({ tool: "cut_speaker", args: { speaker, others } });
    const speaker = whichSpeaker(transcript.speakers, wanted, retry);
    const goes = (name: string) => (name === speaker) !== others;
    const runs = runsOf(transcript.words, goes);
    const items = runs.flatMap((words) => {
      const range = fitToWords(transcript, spanOf(words));
      if (!range || range.end === range.start) return [];
      const other = spokenIn(transcript, range).find((word) => !goes(word.speaker));
      return toItem(transcript, {
        ...range,
        ...(other && { ticked: false, remark: `${other.speaker} speaks here too` }),
      });
    });
    const left = runs.length - items.length;
    const doubt = left > 0 ? ` Left out ${count(left, "passage")} with no measured or long enough time.` : "";
    const none = left > 0 ? "Nothing can be cut." : `Nobody but “${speaker}” speaks.`;
    const result = proposeReview(transcript, { items, again: { speaker, others } }, { noun: "cut", none });
    return { ...result, text: result.text + doubt };
  },
  apply: cutTicked,
});

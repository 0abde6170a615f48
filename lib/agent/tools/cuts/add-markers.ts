import { z } from "zod";
import { defineTool } from "@/lib/agent/tool";
import { recordingsIn } from "@/lib/agent/tools/transcript/scope";
import { markTicked } from "@/lib/project/actions/cuts";
import { ensureTimeline } from "@/lib/project/ensure";
import { toItem } from "@/lib/project/review";
import { failed } from "@/lib/results/result";
import { newBookmarks } from "@/lib/timeline/cuts/bookmarks";
import { timelineEnd } from "@/lib/timeline/cuts/frames";
import { toSeconds } from "@/lib/timeline/snapshot";
import { formatClock } from "@/lib/transcript/clock";
import { findSpans, MAX_ITEMS, unquote } from "./passages";
import { proposeReview } from "./propose-review";

export const addMarkers = defineTool({
  name: "add_markers",
  title: "Add markers",
  description:
    "Proposes bookmarks on the timeline, wherever a phrase is said or at given times such as chapter starts.",
  parameters: z.object({
    phrase: z.string().optional().describe("Words to mark wherever they are said."),
    markers: z
      .array(z.object({ time: z.number().min(0), note: z.string().max(500) }))
      .min(1)
      .max(MAX_ITEMS)
      .optional()
      .describe("Times in timeline seconds, each with a short note."),
  }),
  command: { name: "mark", hint: "<words>", parse: (rest) => ({ phrase: unquote(rest) }) },
  phrases: [
    {
      pattern:
        /^(?:mark|bookmark|(?:add|put|set) (?:a )?(?:markers?|bookmarks?)) (?:(?:every|each) (?:time|place) |wherever |where |(?:at|on|for) )?(?:(?:i|we|he|she|they|someone) (?:says?|mentions?) |(?:every|each) (?:mention of )?)?(?<phrase>.+)$/i,
      parse: ({ phrase }) => ({ phrase: unquote(phrase) }),
      broad: true,
    },
  ],
  example: 'Mark every time I say "pricing"',
  resumable: true,
  reviewed: true,
  async run({ phrase, markers = [] }, context) {
    if (!phrase && markers.length === 0)
      return failed("bad-argument", "Say which words to mark, such as /mark pricing.");
    const transcript = await (phrase ? ensureTimeline(context) : context.transcripts.timeline());
    const { timeline } = transcript;
    const last = toSeconds(timelineEnd(timeline));
    const late = markers.find(({ time }) => time > last);
    if (late)
      return failed("bad-argument", `The timeline ends at ${formatClock(last)}, before ${formatClock(late.time)}.`);
    const items = [
      ...(phrase ? findSpans(transcript, phrase).map((span) => toItem(transcript, span)) : []),
      ...markers.map(({ time, note }) => ({
        ...toItem(transcript, { start: time, end: time }),
        before: "",
        text: note,
      })),
    ]
      .filter(({ start }) => newBookmarks(timeline, [{ time: start, note: "" }]).length > 0)
      .sort((a, b) => a.start - b.start);
    return proposeReview(
      transcript,
      { items, again: markers.length > 0 ? undefined : { phrase } },
      {
        noun: "marker",
        none: "Each of those places has a bookmark already.",
        quotes: markers.length > 0 ? recordingsIn(transcript) : [],
      },
    );
  },
  apply: markTicked,
});

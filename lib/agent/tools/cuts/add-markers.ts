import { z } from "zod";
import { fail } from "@/lib/agent/result";
import { defineTool } from "@/lib/agent/tool";
import { count } from "@/lib/agent/wording";
import { newBookmarks, planMarkers } from "@/lib/timeline/cuts/bookmarks";
import { timelineEnd } from "@/lib/timeline/cuts/frames";
import { suggest } from "@/lib/timeline/cuts/suggestion";
import { toSeconds } from "@/lib/timeline/snapshot";
import { formatClock } from "@/lib/transcript/clock";
import { loadTimelineTranscript, requireTimelineTranscript } from "../transcript/load";
import { findSpans, MAX_ITEMS, unquote } from "./passages";
import { applyAsSeen, done, proposeReview, tickedIn } from "./review";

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
  async run({ phrase, markers = [] }, context) {
    if (!phrase && markers.length === 0) return fail("Say which words to mark, such as /mark pricing.");
    const transcript = await (phrase ? requireTimelineTranscript : loadTimelineTranscript)(context);
    const { timeline } = transcript;
    const last = toSeconds(timelineEnd(timeline));
    const late = markers.find(({ time }) => time > last);
    if (late) return fail(`The timeline ends at ${formatClock(last)}, before ${formatClock(late.time)}.`);
    const items = [
      ...(phrase ? findSpans(transcript, phrase).map((span) => suggest(transcript, span)) : []),
      ...markers.map(({ time, note }) => ({
        ...suggest(transcript, { start: time, end: time }),
        before: "",
        text: note,
      })),
    ]
      .filter(({ start }) => newBookmarks(timeline, [{ time: start, note: "" }]).length > 0)
      .sort((a, b) => a.start - b.start);
    return proposeReview(
      timeline,
      { items, again: markers.length > 0 ? undefined : { phrase } },
      { noun: "marker", none: "Each of those places has a bookmark already." },
    );
  },
  async apply(review, context) {
    const markers = tickedIn(review).map(({ start, text }) => ({ time: start, note: text }));
    const { before, after } = await applyAsSeen(context, review, ({ timeline }) => planMarkers(timeline, markers));
    return done(after, `Added ${count(after.bookmarks.length - before.bookmarks.length, "bookmark")}.`);
  },
});

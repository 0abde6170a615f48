import { z } from "zod";
import { defineTool } from "@/lib/agent/tool";
import { describeMove, moveStretch, pointBeside, requireRelocation } from "@/lib/project/actions/move";
import { Failure } from "@/lib/results/failure";
import { failed, propose } from "@/lib/results/result";
import { timelineEnd } from "@/lib/timeline/cuts/frames";
import { wordsAround } from "@/lib/timeline/cuts/spoken";
import { toSeconds } from "@/lib/timeline/snapshot";
import { formatClock, parseClock } from "@/lib/transcript/clock";
import { parseRanges, RANGE, TIME } from "./passages";
import { requireSpeech } from "./propose-review";

const REQUEST = `(?<what>${RANGE}) to (?:the )?(?<where>start|beginning|front|end|${TIME})`;

function parse({ what = "", where = "" }: Record<string, string | undefined>) {
  const [range] = parseRanges(what) ?? [];
  const to = /^\d/.test(where) ? parseClock(where) : /^end$/i.test(where) ? ("end" as const) : 0;
  if (!range || to === undefined) throw new Failure("bad-argument", "Write it like /move 1:00-1:10 to 0:00.");
  return { ...range, to };
}

export const movePassage = defineTool({
  name: "move_passage",
  title: "Move a passage",
  description:
    "Moves a passage to another place in the same scene, such as a cold open to the start. Every track stays in step.",
  parameters: z.object({
    start: z.number().min(0).describe("Where the passage starts, in timeline seconds."),
    end: z.number().describe("Where it ends."),
    to: z.union([z.number().min(0), z.literal("end")]).describe("Where it is put in, on the timeline as it is now."),
  }),
  command: {
    name: "move",
    hint: "<1:00-1:10> to <0:00>",
    parse: (rest) => parse({ ...new RegExp(`^${REQUEST}$`, "i").exec(rest)?.groups }),
  },
  phrases: [{ pattern: new RegExp(`^move ${REQUEST}$`, "i"), parse }],
  example: "Move 1:00-1:10 to the start",
  async run({ start, end, to }, context) {
    if (end <= start) return failed("bad-argument", "A passage must end after its start.");
    const transcript = await requireSpeech(context);
    const { sceneId, revision } = transcript.timeline;
    const last = toSeconds(timelineEnd(transcript.timeline));
    const time = to === "end" ? last : to;
    if (time > last)
      return failed("bad-argument", `The timeline ends at ${formatClock(last)}, before ${formatClock(time)}.`);
    const { before, after } = wordsAround(transcript, time);
    let point = time;
    if (before && before.end >= time) point = pointBeside(transcript, before, "after");
    else if (after && after.start <= time) point = pointBeside(transcript, after, "before");
    const relocation = requireRelocation(transcript, { start, end }, point);
    return propose(`Move ${describeMove(relocation)}?`, { ...relocation, sceneId, revision });
  },
  apply: moveStretch,
});

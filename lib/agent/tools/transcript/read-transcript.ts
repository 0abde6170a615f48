import { z } from "zod";
import { inputSize } from "@/lib/agent/providers/tokens";
import { fail, succeed } from "@/lib/agent/result";
import { defineTool } from "@/lib/agent/tool";
import { count } from "@/lib/agent/wording";
import { formatClock, parseClock } from "@/lib/transcript/clock";
import { describeLine, type Line, roomFor, toLines } from "./lines";
import { requireTranscript } from "./load";
import { parsePassage } from "./passage";
import { assetArgument, findScope } from "./scope";

export interface ReadData {
  assetId?: string;
  lines: Line[];
}

function parse(text: string) {
  const from = parseClock(text.replace(/^from /i, ""));
  if (!text || from !== undefined) return { start: from };
  const { start, end, rest } = parsePassage(text);
  return { start, end, assetId: rest.replace(/^(?:of|in) /i, "") || undefined };
}

export const readTranscript = defineTool({
  name: "read_transcript",
  title: "Read the transcript",
  description:
    "Reads a stretch of the transcript, a sentence a line, each with a time to cite and its start-end in seconds. A long stretch comes in parts.",
  parameters: z.object({
    start: z.number().nonnegative().optional().describe("In seconds. From the beginning when left out."),
    end: z.number().nonnegative().optional().describe("In seconds. To the end when left out."),
    assetId: assetArgument,
  }),
  command: { name: "read", hint: "[start to end]", parse },
  phrases: [
    {
      pattern: /^(?:read|what (?:is|was) said)(?: the transcript)?(?: (?<rest>(?:from )?\d.*))?$/i,
      parse: ({ rest = "" }) => parse(rest),
    },
  ],
  example: "Read 1:00 to 2:00",
  resumable: true,
  async run(args, context) {
    const { start = 0, end = Infinity } = args;
    const transcript = await requireTranscript(context, await findScope(context, "read_transcript", args));
    const all = toLines(transcript);
    const lastWord = `The last word is at ${formatClock(transcript.words.at(-1)?.end ?? 0)}.`;
    // A part goes on from a sentence's start. From any other time, the sentence under way is included.
    const goesOn = all.some((line) => line.start === start);
    const wanted = all.filter((line) => line.start < end && (goesOn ? line.start >= start : line.end > start));
    if (wanted.length === 0) return fail(`Nothing is said in that stretch. ${lastWord}`);

    let room = roomFor(context);
    const over = wanted.findIndex((line) => {
      room -= inputSize(describeLine(line, transcript));
      return room < 0 && line.start > (wanted[0] as Line).start;
    });
    const next = wanted[over];
    const lines = next ? wanted.filter((line) => line.start < next.start) : wanted;
    const text = lines.map((line) => describeLine(line, transcript));
    const data: ReadData = { assetId: transcript.assetId, lines };
    if (!next) return succeed([...text, `That is all of this stretch. ${lastWord}`].join("\n"), data);

    const more = { ...args, start: next.start };
    const left = `${count(wanted.length - lines.length, "more line")}, up to ${formatClock(wanted.at(-1)?.end ?? 0)}`;
    text.push(`Not shown: ${left}. To go on, call read_transcript with ${JSON.stringify(more)}.`);
    return succeed(text.join("\n"), data, [{ label: "Read on", tool: "read_transcript", args: more }]);
  },
});

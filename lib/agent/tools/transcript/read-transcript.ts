import { z } from "zod";
import { defineTool } from "@/lib/agent/tool";
import { inputSize } from "@/lib/project/writing/tokens";
import { done, failed } from "@/lib/results/result";
import { count } from "@/lib/results/wording";
import { describeLine, type Line, sentencesOf, toLine } from "@/lib/timeline/lines";
import { formatClock, parseClock } from "@/lib/transcript/clock";
import { type Excerpt, excerptOf } from "@/lib/transcript/excerpt";
import { roomFor } from "./model-room";
import { parsePassage } from "./passage";
import { assetArgument, describeMissing, findScope, readWords } from "./scope";

export interface CardLine extends Omit<Line, "text"> {
  text: Excerpt;
}

export interface ReadData {
  assetId?: string;
  lines: CardLine[];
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
    const transcript = await readWords(context, await findScope(context, "read_transcript", args));
    const all = sentencesOf(transcript).map((words) => ({ ...toLine(words, transcript), words }));
    const missing = describeMissing(transcript);
    const lastWord = `The last word is at ${formatClock(transcript.words.at(-1)?.end ?? 0)}. ${missing.text}`.trim();
    // A part goes on from a sentence's start. From any other time, the sentence under way is included.
    const goesOn = all.some((line) => line.start === start);
    const wanted = all.filter((line) => line.start < end && (goesOn ? line.start >= start : line.end > start));
    if (wanted.length === 0)
      return failed(
        "no-match",
        `Nothing is said in that stretch. ${lastWord}`,
        missing.text ? missing.choices : "retry",
      );

    let room = await roomFor(context);
    const over = wanted.findIndex((line) => {
      room -= inputSize(describeLine(line, transcript));
      return room < 0 && line.start > (wanted[0] as Line).start;
    });
    const next = wanted[over];
    const lines = next ? wanted.filter((line) => line.start < next.start) : wanted;
    const text = lines.map((line) => describeLine(line, transcript));
    const data: ReadData = {
      assetId: transcript.assetId,
      lines: lines.map(({ words, ...line }) => ({ ...line, text: excerptOf(words, transcript.sources) })),
    };
    const summary = `Read ${count(lines.length, "line")}.`;
    if (!next) {
      const detail = [...text, `That is all of this stretch. ${lastWord}`].join("\n");
      return done(summary, data, { detail, choices: missing.choices });
    }

    const more = { ...args, start: next.start };
    const left = `${count(wanted.length - lines.length, "more line")}, up to ${formatClock(wanted.at(-1)?.end ?? 0)}`;
    text.push(`Not shown: ${left}. To go on, call read_transcript with ${JSON.stringify(more)}.`);
    const choices = [{ label: "Read on", tool: "read_transcript", args: more }];
    return done(summary, data, { detail: text.join("\n"), choices });
  },
});

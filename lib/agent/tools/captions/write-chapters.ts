import { z } from "zod";
import { defineTool } from "@/lib/agent/tool";
import { recordingsIn } from "@/lib/agent/tools/transcript/scope";
import {
  type Chapter,
  type FittedChapters,
  fitChapters,
  formatChapters,
  MIN_CHAPTER_SECONDS,
  MIN_CHAPTERS,
  parseChapters,
} from "@/lib/captions/chapters";
import type { ReadContext } from "@/lib/project/context";
import { requireWords } from "@/lib/project/ensure";
import { Failure } from "@/lib/results/failure";
import { done } from "@/lib/results/result";
import { count } from "@/lib/results/wording";
import { timelineEnd } from "@/lib/timeline/cuts/frames";
import { toLines } from "@/lib/timeline/lines";
import { toSeconds } from "@/lib/timeline/snapshot";
import { outline } from "./outline";

const RULES = `YouTube needs at least ${MIN_CHAPTERS} chapters of ${MIN_CHAPTER_SECONDS} seconds or more`;
const BY_HAND = "“/chapters 0:00 Intro, 1:30 The recipe, 4:10 Tasting”";

function readChapters(text: string) {
  const chapters = parseChapters(text.replace(/\s+(?=\d+:\d\d(?::\d\d)?\s)/g, "\n").replace(/[,;]$/gm, ""));
  if (text && chapters.length === 0) throw new Error(`Give each chapter a time and a title, as in ${BY_HAND}.`);
  return chapters.length > 0 ? { chapters } : {};
}

export const writeChapters = defineTool({
  name: "write_chapters",
  title: "Chapters",
  description:
    "Writes chapters for the whole timeline in YouTube's form, which the user can copy or turn into bookmarks. It reads the transcript itself.",
  parameters: z.object({
    chapters: z
      .array(z.object({ time: z.number().min(0), title: z.string().min(1).max(200) }))
      .max(500)
      .optional()
      .describe("Only to check and format chapters that you or the user already have. Times are timeline seconds."),
  }),
  command: { name: "chapters", hint: "[0:00 Title, 1:30 Title, …]", parse: readChapters },
  phrases: [
    {
      pattern:
        /^(?:(?:write|make|create|generate|add|suggest|give me) )?(?:some |the )?(?:youtube )?chapters(?: for (?:youtube|(?:my|the|this) video))?(?::? (?<rest>\d.+))?$/i,
      parse: ({ rest = "" }) => readChapters(rest),
    },
  ],
  example: "Write YouTube chapters",
  resumable: true,
  async run(args, context) {
    const duration = toSeconds(timelineEnd(await context.editor.getTimeline()));
    if (duration < MIN_CHAPTERS * MIN_CHAPTER_SECONDS) {
      throw new Error(`${RULES}, and the timeline is only ${count(Math.floor(duration), "second")} long.`);
    }
    const fitted = fitChapters(args.chapters?.length ? args.chapters : await compose(duration, context), duration);
    const { chapters } = fitted;
    if (chapters.length < MIN_CHAPTERS) {
      throw new Error(`${RULES}, and only ${chapters.length} of these would be. ${describeDropped(fitted)}`.trim());
    }
    const markers = chapters.map(({ time, title }) => ({ time, note: title }));
    // Chapters that the user typed are their own words.
    const quotes = args.chapters?.length ? [] : recordingsIn(await context.transcripts.timeline());
    return done(
      `The user sees these chapters:\n${formatChapters(chapters)}\n${describeDropped(fitted)}`.trim(),
      fitted,
      { quotes, choices: [{ label: "Add as bookmarks", tool: "add_markers", args: { markers } }] },
    );
  },
});

/** Empty when none was. */
export function describeDropped({ dropped }: FittedChapters): string {
  const titles = dropped.map(({ title }) => `“${title}”`).join(", ");
  return titles && `Left out, as under ${MIN_CHAPTER_SECONDS} seconds from another chapter or from the end: ${titles}.`;
}

async function compose(duration: number, context: ReadContext): Promise<Chapter[]> {
  const writer = await context.writer();
  if (!writer) {
    throw new Failure(
      "no-writer",
      `Writing chapters needs a language model. Set one up in the settings, or give your own: ${BY_HAND}.`,
      "settings",
    );
  }
  const sentences = toLines(await requireWords(context)).map(({ start, text }) => ({ time: start, title: text }));
  return outline(sentences, duration, { ...context, writer });
}

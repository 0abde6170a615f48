import { z } from "zod";
import { inputSize } from "@/lib/agent/providers/tokens";
import { type Choice, succeed } from "@/lib/agent/result";
import { defineTool } from "@/lib/agent/tool";
import { count } from "@/lib/agent/wording";
import type { Transcript } from "@/lib/timeline/projection";
import type { TimelineWord } from "@/lib/timeline/timeline-word";
import { middleOf } from "@/lib/transcript/ranges";
import { findPhrase } from "@/lib/transcript/search";
import { joinWords } from "@/lib/transcript/word";
import { findByMeaning } from "./find-by-meaning";
import { describeLine, type Line, roomFor, toLine } from "./lines";
import { requireTranscript } from "./load";
import { assetArgument, findScope } from "./scope";

export const MAX_QUERY_LENGTH = 500;
const MOST_MATCHES = 50;
const CONTEXT_WORDS = 8;
const CONTEXT_SECONDS = 5;

/** The times and the text are those of the match itself. */
export interface Match extends Line {
  before: string;
  after: string;
}

export interface SearchData {
  summary: string;
  assetId?: string;
  matches: Match[];
}

function withContext(match: TimelineWord[], transcript: Transcript): Match {
  const line = toLine(match, transcript);
  const near = transcript.words.filter(
    ({ trackId, start, end }) =>
      end > line.start - CONTEXT_SECONDS && start < line.end + CONTEXT_SECONDS && trackId === match[0]?.trackId,
  );
  const first = near.indexOf(match[0] as TimelineWord);
  const before = near.slice(Math.max(0, first - CONTEXT_WORDS), first);
  const after = near.slice(first + match.length, first + match.length + CONTEXT_WORDS);
  return {
    ...line,
    before: joinWords(before) + (before.length > 0 && match[0]?.spaceBefore ? " " : ""),
    after: (after[0]?.spaceBefore ? " " : "") + joinWords(after),
  };
}

function parse(text = "") {
  const topic = /^(?:(?:the )?(?:part|passage|bit)s? )?about (.+)$/i.exec(text)?.[1];
  return { query: (topic ?? text).replace(/^["“'‘](.*)["”'’]$/, "$1"), byMeaning: topic ? true : undefined };
}

export const searchTranscript = defineTool({
  name: "search_transcript",
  title: "Search",
  description:
    "Finds where words are said, or where a topic comes up. Each match has a time to cite and its start-end in seconds.",
  parameters: z.object({
    query: z.string().trim().min(1).max(MAX_QUERY_LENGTH).describe("Case, accents and punctuation do not matter."),
    byMeaning: z.boolean().optional().describe("Find passages on this topic, in whatever words. English only."),
    start: z.number().nonnegative().optional().describe("Search only from this second on."),
    assetId: assetArgument,
  }),
  command: { name: "search", hint: "words, or about a topic", parse },
  phrases: [
    {
      pattern:
        /^(?:search(?: the transcript)?(?: for)?|find|look for|(?:where|when) (?:do|does|did) \S+ say) (?<query>.+)$/i,
      parse: ({ query }) => parse(query),
      broad: true,
    },
    {
      pattern: /^(?:where|when) (?:do|does|did) \S+ (?:(?:talk|speak) about|mention|discuss|explain) (?<topic>.+)$/i,
      parse: ({ topic }) => parse(`about ${topic}`),
    },
  ],
  example: "Search for thank you",
  resumable: true,
  async run(args, context) {
    const { query, byMeaning, start = 0 } = args;
    const transcript = await requireTranscript(context, await findScope(context, "search_transcript", args));
    const found = byMeaning
      ? await findByMeaning(context, transcript, query, start)
      : findPhrase(transcript.words, query, { prefix: true }).filter(([first]) => first && middleOf(first) >= start);
    const summary = byMeaning
      ? `${count(found.length, "passage")} about “${query}”${found.length > 1 ? ", the closest first" : ""}.`
      : `${count(found.length, "match", "matches")} for “${query}”.`;
    const text = [summary];
    const matches: Match[] = [];
    let room = roomFor(context);
    for (const words of found.slice(0, MOST_MATCHES)) {
      const match = byMeaning
        ? { ...toLine(words, transcript), before: "", after: "" }
        : withContext(words, transcript);
      const line = describeLine({ ...match, text: `${match.before}«${match.text}»${match.after}` }, transcript);
      room -= inputSize(line);
      if (room < 0 && matches.length > 0) break;
      matches.push(match);
      text.push(line);
    }

    const choices: Choice[] = [];
    const offer = (label: string, more: object) => {
      choices.push({ label, tool: "search_transcript", args: { ...args, ...more } });
      return `search again with ${JSON.stringify(more)}`;
    };
    const next = found[matches.length];
    if (next) {
      const way = byMeaning ? "" : ` For those, ${offer("More matches", { start: toLine(next, transcript).start })}.`;
      text.push(`Not shown: ${found.length - matches.length} more.${way}`);
    } else if (found.length === 0 && !byMeaning) {
      text.push(`To find it in other words, ${offer("Search by meaning", { byMeaning: true })}.`);
    }
    const data: SearchData = { summary, assetId: transcript.assetId, matches };
    return succeed(text.join("\n"), data, choices);
  },
});

import { z } from "zod";
import { succeed } from "@/lib/agent/result";
import { defineTool } from "@/lib/agent/tool";
import { count } from "@/lib/agent/wording";
import type { Transcript } from "@/lib/timeline/projection";
import type { TimelineWord } from "@/lib/timeline/timeline-word";
import { findPhrase } from "@/lib/transcript/search";
import { joinWords } from "@/lib/transcript/word";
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
  query: string;
  assetId?: string;
  total: number;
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

const unquoted = (text = "") => text.replace(/^["“'‘](.*)["”'’]$/, "$1");

export const searchTranscript = defineTool({
  name: "search_transcript",
  title: "Search",
  description: "Finds where words are said. Each match has a time to cite and its start-end in seconds.",
  parameters: z.object({
    query: z.string().trim().min(1).max(MAX_QUERY_LENGTH).describe("Case, accents and punctuation do not matter."),
    start: z.number().nonnegative().optional().describe("Search only from this second on."),
    assetId: assetArgument,
  }),
  command: { name: "search", hint: "words", parse: (rest) => ({ query: unquoted(rest) }) },
  phrases: [
    {
      pattern:
        /^(?:search(?: the transcript)?(?: for)?|find|look for|(?:where|when) (?:do|does|did) \S+ say) (?<query>.+)$/i,
      parse: ({ query }) => ({ query: unquoted(query) }),
      broad: true,
    },
  ],
  example: "Search for thank you",
  resumable: true,
  async run(args, context) {
    const { query, start = 0 } = args;
    const transcript = await requireTranscript(context, await findScope(context, "search_transcript", args));
    const found = findPhrase(transcript.words, query, { prefix: true }).filter(
      ([first]) => (first?.start ?? 0) >= start,
    );
    const text = [`${count(found.length, "match", "matches")} for ${JSON.stringify(query)}.`];
    const matches: Match[] = [];
    let room = roomFor(context);
    for (const words of found.slice(0, MOST_MATCHES)) {
      const match = withContext(words, transcript);
      const line = describeLine({ ...match, text: `${match.before}«${match.text}»${match.after}` }, transcript);
      room -= line.length + 1;
      if (room < 0 && matches.length > 0) break;
      matches.push(match);
      text.push(line);
    }
    const data: SearchData = { query, assetId: transcript.assetId, total: found.length, matches };
    const next = found[matches.length];
    if (!next) return succeed(text.join("\n"), data);

    const more = { ...args, start: toLine(next, transcript).start };
    text.push(`Not shown: ${found.length - matches.length} more. For those, search with ${JSON.stringify(more)}.`);
    return succeed(text.join("\n"), data, [{ label: "More matches", tool: "search_transcript", args: more }]);
  },
});

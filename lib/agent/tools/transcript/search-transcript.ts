import { z } from "zod";
import { defineTool } from "@/lib/agent/tool";
import { requireWords } from "@/lib/project/ensure";
import { findByMeaning } from "@/lib/project/find-by-meaning";
import { inputSize } from "@/lib/project/writing/tokens";
import { type Choice, done } from "@/lib/results/result";
import { count } from "@/lib/results/wording";
import { describeLine, type Line, toLine } from "@/lib/timeline/lines";
import type { Transcript } from "@/lib/timeline/projection";
import type { TimelineWord } from "@/lib/timeline/timeline-word";
import { excerptOf, type Quote, readQuote } from "@/lib/transcript/excerpt";
import { splitSpeaker } from "@/lib/transcript/names";
import { middleOf } from "@/lib/transcript/ranges";
import { findPhrase } from "@/lib/transcript/search";
import { whichSpeaker } from "../speakers/which-speaker";
import { roomFor } from "./model-room";
import { assetArgument, describeMissing, findScope } from "./scope";

export const MAX_QUERY_LENGTH = 500;
const MOST_MATCHES = 50;
const CONTEXT_WORDS = 8;
const CONTEXT_SECONDS = 5;

/** The times and the text are those of the match itself. */
export interface Match extends Omit<Line, "text">, Quote {}

export interface SearchData {
  summary: string;
  assetId?: string;
  matches: Match[];
}

function toMatch(match: TimelineWord[], transcript: Transcript, contextWords: number): Match {
  const line = toLine(match, transcript);
  const near = transcript.words.filter(
    ({ trackId, start, end }) =>
      end > line.start - CONTEXT_SECONDS && start < line.end + CONTEXT_SECONDS && trackId === match[0]?.trackId,
  );
  const first = near.indexOf(match[0] as TimelineWord);
  const before = near.slice(Math.max(0, first - contextWords), first);
  const after = near.slice(first + match.length, first + match.length + contextWords);
  const excerpt = (words: TimelineWord[]) => excerptOf(words, transcript.sources);
  return { ...line, before: excerpt(before), text: excerpt(match), after: excerpt(after) };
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
    speaker: z.string().optional().describe("Search only in what this person says."),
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
    const { byMeaning, start = 0 } = args;
    const scope = await findScope(context, "search_transcript", args);
    // A transcription that the user stopped part-way stays stopped.
    const present = await context.transcripts.read(scope);
    const transcript = present.words.length > 0 ? present : await requireWords(context, scope);
    const missing = describeMissing(transcript);
    const retry = (speaker: string) => ({ tool: "search_transcript", args: { ...args, speaker } });
    const { phrase: query, speaker } = args.speaker
      ? { phrase: args.query, speaker: whichSpeaker(transcript.speakers, args.speaker, retry) }
      : splitSpeaker(transcript.speakers, args.query);
    const own = speaker
      ? { ...transcript, words: transcript.words.filter((word) => word.speaker === speaker) }
      : transcript;
    const found = byMeaning
      ? await findByMeaning(context, own, query, start)
      : findPhrase(own.words, query, { prefix: true }).filter(([first]) => first && middleOf(first) >= start);
    const by = speaker ? ` by ${speaker}` : "";
    const counted = byMeaning
      ? `${count(found.length, "passage")} about “${query}”${by}${found.length > 1 ? ", the closest first" : ""}.`
      : `${count(found.length, "match", "matches")} for “${query}”${by}.`;
    const summary = `${counted} ${missing.text}`.trim();
    const text: string[] = [];
    const matches: Match[] = [];
    let room = await roomFor(context);
    for (const words of found.slice(0, MOST_MATCHES)) {
      const match = toMatch(words, transcript, byMeaning ? 0 : CONTEXT_WORDS);
      const { before, after } = readQuote(match, transcript.sources);
      const line = describeLine({ ...match, text: `${before}«${toLine(words, transcript).text}»${after}` }, transcript);
      room -= inputSize(line);
      if (room < 0 && matches.length > 0) break;
      matches.push(match);
      text.push(line);
    }

    const choices: Choice[] = [...missing.choices];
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
    return done(summary, data, { detail: text.join("\n"), choices });
  },
});

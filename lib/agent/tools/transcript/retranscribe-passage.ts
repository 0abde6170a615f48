import { z } from "zod";
import { fail, succeed } from "@/lib/agent/result";
import { defineTool } from "@/lib/agent/tool";
import { transcribeVideo } from "@/lib/agent/tools/transcribe-video";
import { transcribeAsset } from "@/lib/agent/transcribe-asset";
import { parseTranscribeRequest } from "@/lib/agent/transcribe-request";
import type { ProjectContext } from "@/lib/opencut/editor";
import { timelineRangeOf, toSourceTime } from "@/lib/timeline/clip-time";
import type { TimelineTranscript, Transcript } from "@/lib/timeline/projection";
import { indexAt } from "@/lib/transcript/corrections";
import { mergeRanges, middleOf } from "@/lib/transcript/ranges";
import type { TimeRange } from "@/lib/transcript/time-range";
import { joinWords, type Word } from "@/lib/transcript/word";
import { loadTranscript } from "./load";
import { describePassage, findPassage, isOnTrack, type Passage, parsePassage, passageArguments } from "./passage";
import { readerOf } from "./reader";
import { findScope } from "./scope";

/** How far into the silence beside a word to listen, where the old model may have missed one. */
const REACH_SECONDS = 2;
const MAX_QUOTED_CHARACTERS = 400;

/** A word with the quiet on both sides of it, so that a passage begins and ends between words. */
function withQuiet(words: readonly Word[], word: TimeRange): TimeRange {
  const index = indexAt(words, word);
  const [before, after] = [words[index - 1], words[index + 1]];
  return {
    start: Math.max(word.start - REACH_SECONDS, before ? middleOf({ start: before.end, end: word.start }) : 0),
    end: Math.min(word.end + REACH_SECONDS, after ? middleOf({ start: word.end, end: after.start }) : Infinity),
  };
}

/** The source seconds of a passage. One without words can be asked for too: its speech may have been missed. */
function stretchesOf(
  transcript: Transcript | TimelineTranscript,
  passage: Passage,
): (TimeRange & { assetId?: string })[] {
  const spoken = findPassage(transcript, passage).map(({ assetId, sourceStart: start, sourceEnd: end }) => ({
    assetId,
    ...withQuiet(transcript.sources.get(assetId)?.words ?? [], { start, end }),
  }));
  if (spoken.length > 0 || passage.end <= passage.start) return spoken;
  if (!("tracks" in transcript)) return [{ ...passage, assetId: transcript.assetId }];
  const speakers = new Map(transcript.recordings.map(({ assetId, speaker }) => [assetId, speaker]));
  return transcript.tracks
    .flatMap(({ track }) =>
      track.clips.filter(({ assetId }) => isOnTrack(passage, track.id, speakers.get(assetId ?? "") ?? "")),
    )
    .map((clip) => ({
      assetId: clip.assetId,
      start: toSourceTime(clip, Math.max(passage.start, timelineRangeOf(clip).start)),
      end: toSourceTime(clip, Math.min(passage.end, timelineRangeOf(clip).end)),
    }))
    .filter(({ start, end }) => start < end);
}

function parse(request: string, project: ProjectContext) {
  const { rest, ...range } = parsePassage(request);
  return { ...range, ...parseTranscribeRequest(rest.replace(/^again\b/i, ""), project) };
}

const { language, modelId } = transcribeVideo.parameters.shape;

export const retranscribePassage = defineTool({
  name: "retranscribe_passage",
  title: "Transcribe again",
  description: "Transcribes one passage again, with another model or in another language. Corrections are kept.",
  parameters: z.object({ ...passageArguments, language, modelId }),
  command: { name: "retranscribe", hint: "start to end [in language] [with model]", parse },
  phrases: [
    {
      pattern: /^(?:re-?)?transcribe (?<rest>(?:from )?\d[\d:.]* ?(?:-|to) ?\d[\d:.]*(?: .+)?)$/i,
      parse: ({ rest = "" }, project) => parse(rest, project),
    },
  ],
  example: "Transcribe 1:00 to 1:30 again in German",
  confirm: (args) => `Transcribe ${describePassage(args)} again.`,
  async run(args, context) {
    const scope = await findScope(context, "retranscribe_passage", args);
    const transcript = await loadTranscript(context, scope);
    const stretches = stretchesOf(transcript, args);
    if (stretches.length === 0) return fail(`No recording plays from ${describePassage(args)}.`);
    for (const asset of context.project.assets) {
      const ranges = stretches.filter(({ assetId }) => assetId === asset.id);
      if (ranges.length === 0) continue;
      const only = mergeRanges(ranges, REACH_SECONDS);
      await transcribeAsset(context, asset, { language: args.language, modelId: args.modelId, only });
      readerOf(context).reread(asset.id);
    }
    const { words } = await loadTranscript(context, scope);
    const text = joinWords(words.filter(({ start, end }) => end > args.start && start < args.end));
    if (!text) {
      const { language, modelId, ...passage } = args;
      const usual = [{ label: "Use my usual model and language", tool: "retranscribe_passage", args: passage }];
      return fail(`No speech was heard from ${describePassage(args)} this time.`, (language ?? modelId) ? usual : []);
    }
    return succeed(
      text.length > MAX_QUOTED_CHARACTERS ? "The passage was transcribed again." : `It now reads: ${text}`,
      null,
    );
  },
});

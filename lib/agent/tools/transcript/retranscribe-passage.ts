import { z } from "zod";
import { defineTool } from "@/lib/agent/tool";
import { toChoice, transcriptionArguments } from "@/lib/agent/tools/transcription-arguments";
import { parseTranscribeRequest } from "@/lib/agent/transcribe-request";
import type { ProjectContext } from "@/lib/opencut/editor";
import { type Retranscription, retranscribe, withQuiet } from "@/lib/project/actions/retranscribe";
import { failed, propose } from "@/lib/results/result";
import { timelineRangeOf, toSourceTime } from "@/lib/timeline/clip-time";
import type { TimelineTranscript, Transcript } from "@/lib/timeline/projection";
import type { SourceRange } from "@/lib/transcript/excerpt";
import {
  describePassage,
  findPassage,
  isOnTrack,
  type PassageRequest,
  parsePassage,
  passageArguments,
} from "./passage";
import { findScope } from "./scope";

/** The source seconds of a passage. One without words can be asked for too: its speech may have been missed. */
function stretchesOf(transcript: Transcript | TimelineTranscript, passage: PassageRequest): SourceRange[] {
  const spoken = withQuiet(findPassage(transcript, passage), transcript);
  if (spoken.length > 0 || passage.end <= passage.start) return spoken;
  if (!("tracks" in transcript)) return [{ start: passage.start, end: passage.end, assetId: transcript.assetId ?? "" }];
  const speakers = new Map(transcript.recordings.map(({ assetId, speakers }) => [assetId, speakers]));
  return transcript.tracks
    .flatMap(({ track }) =>
      track.clips.filter(({ assetId }) =>
        (speakers.get(assetId ?? "") ?? [""]).some((speaker) => isOnTrack(passage, track.id, speaker)),
      ),
    )
    .map((clip) => ({
      assetId: clip.assetId ?? "",
      start: toSourceTime(clip, Math.max(passage.start, timelineRangeOf(clip).start)),
      end: toSourceTime(clip, Math.min(passage.end, timelineRangeOf(clip).end)),
    }))
    .filter(({ start, end }) => start < end);
}

function parse(request: string, project: ProjectContext) {
  const { rest, ...range } = parsePassage(request);
  const { again: _, ...choice } = parseTranscribeRequest(rest, project);
  return { ...range, ...choice };
}

const { language, modelId } = transcriptionArguments.shape;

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
  async run(args, context) {
    const { language, modelId, ...passage } = args;
    const choice = toChoice({ language, modelId });
    const scope = await findScope(context, "retranscribe_passage", args);
    const stretches = stretchesOf(await context.transcripts.read(scope), passage);
    if (stretches.length === 0) return failed("no-match", `No recording plays from ${describePassage(passage)}.`);
    const request: Retranscription = { ...choice, stretches };
    return propose(`Transcribe ${describePassage(passage)} again.`, { request, passage });
  },
  async apply({ request, passage }, context) {
    const { data, ...result } = await retranscribe(request, context);
    const usual = { label: "Use the transcript’s model and language", tool: "retranscribe_passage", args: passage };
    return { ...result, data: null, choices: data.isEmpty && (request.model ?? request.language) ? [usual] : [] };
  },
});

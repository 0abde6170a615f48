import { z } from "zod";
import { findAsset } from "@/lib/agent/find-asset";
import { defineTool } from "@/lib/agent/tool";
import { parseTranscribeRequest } from "@/lib/agent/transcribe-request";
import type { JobProgress } from "@/lib/messaging/job-protocol";
import type { ReadContext } from "@/lib/project/context";
import { replacedBy, transcribeAsset } from "@/lib/project/ensure";
import { offerSpeakers } from "@/lib/project/hear-speakers";
import { summariseRecording } from "@/lib/project/recording-summary";
import type { FileRequest } from "@/lib/project/transcribe";
import { sourcesOf } from "@/lib/project/transcripts";
import { Failure } from "@/lib/results/failure";
import { type Done, done, propose, type Result } from "@/lib/results/result";
import { count } from "@/lib/results/wording";
import { languageName } from "@/lib/speech/languages";
import { toLines } from "@/lib/timeline/lines";
import { formatClock } from "@/lib/transcript/clock";
import { toChoice, transcriptionArguments } from "./transcription-arguments";

/** A longer transcript would fill a small model's context, so the model is told to read it in parts. */
const MAX_INLINE_CHARACTERS = 1500;

/** Which words a card shows, as they are now: a file's, or else the timeline's. */
export interface TranscriptReference {
  assetId?: string;
  assetName?: string;
  translation?: boolean;
  /** Absent when the words were already stored. */
  backend?: JobProgress["backend"];
}

const parameters = z.object({
  assetId: z.string().optional().describe("The asset's id or name. Leave it out when there is only one."),
  ...transcriptionArguments.shape,
});

export const transcribeVideo = defineTool({
  name: "transcribe_video",
  title: "Transcribe",
  description:
    "Transcribes one video or audio asset into timed sentences, or goes on with its transcript. Times are seconds of that file.",
  parameters,
  command: {
    name: "transcribe",
    hint: "[file] [in language] [with model]",
    parse: parseTranscribeRequest,
  },
  phrases: [
    {
      pattern:
        /^(?:transcribe|(?:(?:make|create|get|give|write|generate|i (?:need|want))(?: me)? )?(?:an? |the )?transcript(?:ion)?(?: of| for| from|$))(?: (?<rest>.+))?$/i,
      parse: ({ rest = "" }, project) => parseTranscribeRequest(rest, project),
      broad: true,
    },
    {
      pattern: /^re-?transcribe(?: (?<rest>\D.*))?$/i,
      parse: ({ rest = "" }, project) => ({ ...parseTranscribeRequest(rest, project), again: true }),
      broad: true,
    },
    {
      pattern: /^translate (?<rest>.*?) ?(?:in)?to english(?<more> .+)?$/i,
      parse: ({ rest = "", more = "" }, project) => ({
        ...parseTranscribeRequest(rest + more, project),
        translate: true,
      }),
      broad: true,
    },
  ],
  example: "Transcribe my video",
  resumable: true,
  async run({ assetId, ...args }, context): Promise<Result<TranscriptReference, FileRequest>> {
    const asset = findAsset(context.project, assetId, { tool: "transcribe_video", args });
    const request = { ...toChoice(args), asset };
    if ((await replacedBy(context, [request])).length === 0) return transcribeAndReport(request, context);
    const verb = request.translate ? "Translate" : "Transcribe";
    return propose(`${verb} “${asset.name}” again. The new words replace the present ones.`, request);
  },
  apply: transcribeAndReport,
});

async function transcribeAndReport(request: FileRequest, context: ReadContext): Promise<Done<TranscriptReference>> {
  const { asset, translate } = request;
  const { backend } = await transcribeAsset(context, request);
  const transcript = sourcesOf(await context.transcripts.words(), translate).get(asset.id);
  if (!transcript) throw new Failure("deleted", "The transcript was deleted while it was being made.");
  const { language, duration, segments, fullText, notices } = summariseRecording(asset.name, transcript);

  const what = translate ? `The English translation of “${asset.name}”` : `The transcript of “${asset.name}”`;
  const spoken = language && !translate ? `${languageName(language)}, ` : "";
  const text = [`${what}: ${spoken}${formatClock(duration)}, ${count(segments.length, "segment")}.`, ...notices];
  const lines = toLines(await context.transcripts.read({ asset, translation: translate })).map(
    ({ start, speaker, text }) => `(${formatClock(start)} in the file) ${speaker ? `${speaker}: ` : ""}${text}`,
  );
  const detail =
    fullText.length > MAX_INLINE_CHARACTERS ? "The user sees it. Search or read it to answer." : lines.join("\n");

  const again = { assetId: asset.id, again: true, ...(translate && { translate }) };
  const isPlain = !request.model && !request.language && !request.terms;
  const differs = isPlain && (await replacedBy(context, [{ ...again, asset }]).catch(() => [])).length > 0;
  const label = `${translate ? "Translate" : "Transcribe"} again with my present settings`;
  return done(
    text.join("\n"),
    { assetId: asset.id, assetName: asset.name, backend, ...(translate && { translation: true }) },
    {
      detail: detail || "It has no speech.",
      choices: [
        ...(differs ? [{ label, tool: "transcribe_video", args: again }] : []),
        ...(translate ? [] : await offerSpeakers(context, asset.id)),
      ],
    },
  );
}

import { z } from "zod";
import { findAsset } from "@/lib/agent/find-asset";
import { succeed } from "@/lib/agent/result";
import { defineTool } from "@/lib/agent/tool";
import { transcribeAsset } from "@/lib/agent/transcribe-asset";
import { parseTranscribeRequest } from "@/lib/agent/transcribe-request";
import { count } from "@/lib/agent/wording";
import type { JobProgress } from "@/lib/messaging/job-protocol";
import { termsSchema } from "@/lib/storage/transcription-settings";
import { formatClock } from "@/lib/transcript/clock";
import { type Segment, toSegments } from "@/lib/transcript/segments";
import { joinWords } from "@/lib/transcript/word";
import { languageName } from "@/lib/whisper/languages";
import { readerOf } from "./transcript/reader";

/** A longer transcript would fill a small model's context, so the model is told to read it in parts. */
const MAX_INLINE_CHARACTERS = 1500;

export interface TranscriptData {
  assetId: string;
  assetName: string;
  /** Whisper's code. Null when there is no speech. */
  language: string | null;
  fullText: string;
  segmentCount: number;
  segments: Segment[];
  /** In seconds. */
  duration: number;
  model: string;
  /** Absent when the words were already stored. */
  backend?: JobProgress["backend"];
  notices: string[];
}

const parameters = z.object({
  assetId: z.string().optional().describe("The asset's id or name. Leave it out when there is only one."),
  language: z.string().optional().describe("The spoken language, such as de or German. Detected when left out."),
  modelId: z
    .string()
    .optional()
    .describe("whisper-tiny, -base, -small or -large-v3-turbo. Only if the user names one."),
  translate: z.boolean().optional().describe("Write English, whatever is spoken."),
  terms: termsSchema.optional().describe("Names and terms to spell right, besides those in the settings."),
});

export const transcribeVideo = defineTool({
  name: "transcribe_video",
  title: "Transcribe",
  description: "Transcribes one video or audio asset into timed sentences. Times are seconds of that file.",
  parameters,
  command: {
    name: "transcribe",
    hint: "[file] [in language] [with model]",
    parse: parseTranscribeRequest,
  },
  phrases: [
    {
      pattern:
        /^(?:transcribe|(?:(?:make|create|get|give|show|write|generate|i (?:need|want))(?: me)? )?(?:an? |the )?transcript(?:ion)?(?: of| for| from|$))(?: (?<rest>.+))?$/i,
      parse: ({ rest = "" }, project) => parseTranscribeRequest(rest, project),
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
  async run(args, context) {
    const asset = findAsset(context.project, args.assetId, { tool: "transcribe_video", args });
    const { language, modelId, translate } = args;
    const terms = args.terms && [...context.settings.terms, ...args.terms];
    const transcript = await transcribeAsset(context, asset, { language, modelId, translate, terms });
    const reader = readerOf(context);
    reader.reread(asset.id);
    const corrected = (await reader.sources([asset.id])).get(asset.id) ?? transcript;
    const segments = toSegments(corrected.words);
    const data: TranscriptData = {
      assetId: asset.id,
      assetName: asset.name,
      language: transcript.language ?? null,
      fullText: joinWords(corrected.words),
      segmentCount: segments.length,
      segments,
      duration: transcript.duration,
      model: transcript.model,
      backend: transcript.backend,
      notices: transcript.notices,
    };

    const spoken = data.language ? `${languageName(data.language)}, ` : "";
    const lines = [
      `Transcribed “${asset.name}”: ${spoken}${formatClock(data.duration)}, ${count(segments.length, "segment")}.`,
      ...data.notices,
    ];
    if (segments.length === 0) lines.push("It has no speech.");
    else if (data.fullText.length > MAX_INLINE_CHARACTERS) lines.push("The user sees it. Search or read it to answer.");
    else lines.push(...segments.map(({ start, text }) => `(${formatClock(start)} in the file) ${text}`));
    return succeed(lines.join("\n"), data);
  },
});

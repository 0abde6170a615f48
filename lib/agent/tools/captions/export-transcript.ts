import { z } from "zod";
import { matchAssets } from "@/lib/agent/find-asset";
import { defineTool } from "@/lib/agent/tool";
import { assetArgument, findScope } from "@/lib/agent/tools/transcript/scope";
import { FORMAT_NAMES, FORMATS, type Format } from "@/lib/captions/formats";
import type { ProjectContext } from "@/lib/opencut/editor";
import * as files from "@/lib/project/actions/export";
import { propose } from "@/lib/results/result";

const parameters = z.object({
  format: z.enum(FORMATS).optional().describe("srt for a file and txt for the clipboard when left out."),
  assetId: assetArgument,
  copy: z.boolean().optional().describe("Copy to the clipboard instead of saving a file."),
});

const formatOf = ({ format, copy }: z.output<typeof parameters>) => format ?? (copy ? "txt" : "srt");

const FORMAT_WORDS: Record<string, Format> = {
  srt: "srt",
  vtt: "vtt",
  webvtt: "vtt",
  txt: "txt",
  text: "txt",
  json: "json",
};
const FILLING =
  /^(?:an?|the|my|this|me|as|to|in|of|for|from|plain|file|format|clipboard|copy|transcript|subtitles?|captions?|timeline|video|project)$/;

/** Reads "the subtitles of Interview.mp4 as vtt". An asset's name is looked for first, as it may hold any word. */
function parseExportRequest(request: string, project: ProjectContext): z.input<typeof parameters> {
  const tokens = request.match(/[^\s"“”]+/g) ?? [];
  const plain = (token: string) => token.toLowerCase().replace(/^\./, "");
  const isKnown = (token: string) => FILLING.test(plain(token)) || Object.hasOwn(FORMAT_WORDS, plain(token));
  const [first, last] = [
    tokens.findIndex((token) => !isKnown(token)),
    tokens.findLastIndex((token) => !isKnown(token)),
  ];
  let assetId = first < 0 ? undefined : tokens.slice(first, last + 1).join(" ");
  let [from, to] = first < 0 ? [0, 0] : [first, last + 1];
  for (let start = 0; start <= first; start++) {
    for (let end = tokens.length; end > last; end--) {
      const name = tokens.slice(start, end).join(" ");
      if (matchAssets(project.assets, name).length > 0 && end - start > to - from)
        [assetId, from, to] = [name, start, end];
    }
  }
  const rest = tokens.toSpliced(from, to - from).map(plain);
  const says = (...words: string[]) => rest.some((token) => words.includes(token));
  const named = rest.map((token) => FORMAT_WORDS[token]).find(Boolean);
  return {
    format: named ?? (says("transcript") ? "txt" : says("subtitles", "subtitle", "captions") ? "srt" : undefined),
    assetId,
    copy: says("copy", "clipboard") || undefined,
  };
}

export const exportTranscript = defineTool({
  name: "export_transcript",
  title: "Export",
  description:
    "Saves the timeline's or an asset's transcript as SRT or WebVTT subtitles, plain text, or JSON with word times, or copies it.",
  parameters,
  command: { name: "export", hint: "[srt | vtt | txt | json] [file] [copy]", parse: parseExportRequest },
  phrases: [
    /^(?:export|download|save) (?<rest>.*\b(?:transcript|subtitles?|captions|srt|(?:web)?vtt|txt|text|json)\b.*)$/i,
    /^(?:make|create|generate|write|get|give) (?<rest>.*\b(?:srt|(?:web)?vtt|subtitles? file)\b.*)$/i,
    /^(?<rest>copy (?:the |my )?(?:transcript|text|subtitles)\b.*)$/i,
  ].map((pattern) => ({ pattern, parse: ({ rest = "" }, project) => parseExportRequest(rest, project) })),
  example: "Export subtitles as SRT",
  async run(args, context) {
    const [format, scope] = [formatOf(args), await findScope(context, "export_transcript", args)];
    const request: files.Export = { ...scope, format, copy: args.copy };
    return propose(`${args.copy ? "Copy" : "Save"} the transcript (${FORMAT_NAMES[format]}).`, request);
  },
  apply: files.exportTranscript,
});

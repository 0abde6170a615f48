import { z } from "zod";
import { defineTool } from "@/lib/agent/tool";
import { assetArgument, findScope } from "@/lib/agent/tools/transcript/scope";
import { FORMAT_NAMES } from "@/lib/captions/formats";
import * as translation from "@/lib/project/actions/translate";
import { failed, propose } from "@/lib/results/result";
import { findLanguage, LANGUAGES, languageName } from "@/lib/speech/languages";

const parameters = z.object({
  language: z.string().describe("To translate into, such as es or Spanish."),
  format: z.enum(["srt", "vtt"]).optional().describe("Save a subtitle file instead of changing the timeline."),
  assetId: assetArgument,
  fromSpeech: z.boolean().optional().describe("Into English by the speech model, as when no language model is set up."),
});

function readRequest(request: string): z.input<typeof parameters> {
  const format = /\b(?:srt|(?:web)?vtt|file)\b/i.exec(request)?.[0].toLowerCase();
  const language = request.replace(/\b(?:in|into|to|as|an?|the|subtitles?|srt|(?:web)?vtt|file)\b|[.,]/gi, "").trim();
  return { language, format: format === undefined ? undefined : format.endsWith("vtt") ? "vtt" : "srt" };
}

const LANGUAGE_NAMES = LANGUAGES.map(languageName).join("|");
const CAPTIONS = "(?:(?:the|my|some) )?(?:captions|subtitles)";

export const translateCaptions = defineTool({
  name: "translate_captions",
  title: "Translate captions",
  description:
    "Translates the captions one by one with their timing kept, onto a track of their own or into a subtitle file.",
  parameters,
  command: { name: "translate", hint: "<language> [srt | vtt]", parse: readRequest },
  phrases: [
    {
      pattern: new RegExp(`^translate ${CAPTIONS} (?<rest>(?:in)?to .+)$`, "i"),
      parse: ({ rest = "" }) => readRequest(rest),
    },
    ...[`${CAPTIONS} in (?<language>${LANGUAGE_NAMES})`, `(?:some )?(?<language>${LANGUAGE_NAMES}) ${CAPTIONS}`].map(
      (wording) => ({
        pattern: new RegExp(
          `^(?:(?:add|make|create|give me|(?<file>export|download|save)) )?${wording}(?<rest> as .+)?$`,
          "i",
        ),
        parse: ({ language = "", rest = "", file = "" }) => readRequest(`${language} ${rest} ${file && "file"}`),
      }),
    ),
  ],
  example: "Translate the captions into Spanish",
  async run(args, context) {
    const language = findLanguage(args.language);
    if (!language) {
      const problem = args.language ? `“${args.language}” is not a language that I know.` : "Into which language?";
      return failed("bad-argument", `${problem} Give its name or code, such as “/translate Spanish”.`);
    }
    const { format, assetId, fromSpeech } = args;
    const { asset } = format || assetId ? await findScope(context, "translate_captions", args) : { asset: undefined };
    const request: translation.Translation = { language, name: nameOf(args.language), format, asset, fromSpeech };
    const goal = format || asset ? `save them as ${FORMAT_NAMES[format ?? "srt"]}` : "put them on the timeline";
    return propose(`Translate the captions into ${request.name}, and ${goal}.`, request);
  },
  apply: translation.translateCaptions,
});

/** A code keeps its region, so that pt-BR is asked for as Brazilian Portuguese. */
function nameOf(asked: string): string {
  const code = /^[a-z]{2}-[a-z]{2}$/i.test(asked) ? asked : findLanguage(asked);
  return code ? languageName(code) : asked;
}

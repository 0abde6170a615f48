import { z } from "zod";
import { succeed } from "@/lib/agent/result";
import { defineTool, type ToolContext } from "@/lib/agent/tool";
import { requireTimelineTranscript } from "@/lib/agent/tools/transcript/load";
import { assetArgument } from "@/lib/agent/tools/transcript/scope";
import { FORMAT_NAMES, formatCues, type SubtitleFormat, subtitleCues } from "@/lib/captions/formats";
import { measureOnCanvas } from "@/lib/captions/measure";
import { planCaptions } from "@/lib/captions/plan";
import { SUBTITLE_RULES } from "@/lib/captions/rules";
import { textsOf, translateCue } from "@/lib/captions/translation";
import { findLanguage, LANGUAGES, languageName } from "@/lib/whisper/languages";
import { type Delivered, describeDelivered, saveText, wordsToWrite } from "./deliver";
import { checkCount, currentStyle, describePlaced, type PlacedCaptions, placeCaptions } from "./place";
import { translateTexts } from "./translate-texts";

const parameters = z.object({
  language: z.string().describe("To translate into, such as es or Spanish."),
  format: z.enum(["srt", "vtt"]).optional().describe("Save a subtitle file instead of changing the timeline."),
  assetId: assetArgument,
});

interface Target {
  language: string;
  name: string;
  texts: Map<string, string>;
}

/** By project and language: what a translation that failed or was cancelled had finished, so that the next goes on. */
const unfinished = new Map<string, Map<string, string>>();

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
  confirm: ({ language, format, assetId }) =>
    `Translate the captions into ${nameOf(language)}, and ${format || assetId ? `save them as ${FORMAT_NAMES[format ?? "srt"]}` : "put them on the timeline"}.`,
  async run(args, context) {
    const language = findLanguage(args.language);
    if (!language) {
      const problem = args.language ? `“${args.language}” is not a language that I know.` : "Into which language?";
      throw new Error(`${problem} Give its name or code, such as “/translate Spanish”.`);
    }
    const key = `${context.project.origin} ${context.project.projectId} ${language}`;
    const target = { language, name: nameOf(args.language), texts: unfinished.get(key) ?? new Map() };
    unfinished.set(key, target.texts);
    const data: Delivered | PlacedCaptions =
      args.format || args.assetId ? await toFile(target, args, context) : await toTimeline(target, context);
    unfinished.delete(key);
    return succeed("outcome" in data ? describePlaced(data) : describeDelivered(data), data);
  },
});

/** A code keeps its region, so that pt-BR is asked for as Brazilian Portuguese. */
function nameOf(asked: string): string {
  const code = /^[a-z]{2}-[a-z]{2}$/i.test(asked) ? asked : findLanguage(asked);
  return code ? languageName(code) : asked;
}

async function translate(texts: string[], target: Target, context: ToolContext): Promise<void> {
  const { writer } = context;
  if (!writer) throw new Error("Translating needs a language model. Set one up in the settings.");
  await translateTexts(texts, target.name, target.texts, { ...context, writer });
}

async function toTimeline(translation: Target, context: ToolContext): Promise<PlacedCaptions> {
  // The user may edit while the model works, so the plan is made again until nothing in it is untranslated.
  for (;;) {
    const transcript = await requireTimelineTranscript(context);
    const style = await currentStyle(transcript.timeline);
    const planned = planCaptions(transcript, { style, measurer: measureOnCanvas, translation });
    checkCount(planned);
    if (planned.untranslated.length === 0) return placeCaptions(planned, context, translation.name);
    await translate(planned.untranslated, translation, context);
  }
}

async function toFile(target: Target, args: z.output<typeof parameters>, context: ToolContext): Promise<Delivered> {
  const format: SubtitleFormat = args.format ?? "srt";
  const { name, words } = await wordsToWrite(context, "translate_captions", args);
  const cues = subtitleCues(words, format);
  await translate(cues.flatMap(textsOf), target, context);
  const inTarget = (text: string) => target.texts.get(text) ?? text;
  const translated = cues.map((cue) => translateCue(cue, target.language, inTarget, SUBTITLE_RULES));
  return saveText(formatCues(translated, format), `${name}.${target.language}`, format);
}

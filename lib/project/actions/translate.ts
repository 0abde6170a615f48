import { formatCues, type SubtitleFormat, subtitleCues } from "@/lib/captions/formats";
import { measureOnCanvas } from "@/lib/captions/measure";
import { SUBTITLE_RULES } from "@/lib/captions/rules";
import { textsOf, translateCue } from "@/lib/captions/translation";
import type { Asset } from "@/lib/opencut/editor";
import { Failure } from "@/lib/results/failure";
import { changeTimeline } from "../change-queue";
import type { Action, ActionContext } from "../context";
import { ensureTimeline, requireWords } from "../ensure";
import { translateTexts } from "../writing/translate-texts";
import { askAboutSubtitles, currentStyle, type PlacedCaptions, planInPlaceOf, reportPlaced } from "./captions";
import { exportTranscript, saveText } from "./export";

export interface Translation {
  /** A code, and its name as the language model is to read it. */
  language: string;
  name: string;
  /** Saves a subtitle file instead of changing the timeline. */
  format?: SubtitleFormat;
  asset?: Asset;
  /** Into English by the speech model. That is also the way when no language model is set up. */
  fromSpeech?: boolean;
}

/** From spoken text to its translation. */
type Texts = Map<string, string>;

/** By project and language: what a translation that failed or was cancelled had finished, so that the next goes on. */
const unfinished = new Map<string, Texts>();

export const translateCaptions: Action<Translation, PlacedCaptions | null> = async (request, context) => {
  const { language, asset } = request;
  const format = request.format ?? (asset && "srt");
  if (request.fromSpeech && language !== "en") {
    throw new Failure("bad-argument", "The speech model translates only into English.");
  }
  if (request.fromSpeech ?? (language === "en" && !(await context.writer()))) {
    return format
      ? exportTranscript({ format, asset, translation: true }, context)
      : toTimeline(request, undefined, context);
  }
  const key = `${context.project.origin} ${context.project.projectId} ${language}`;
  const texts = unfinished.get(key) ?? new Map();
  unfinished.set(key, texts);
  const result = await (format ? toFile(request, format, texts, context) : toTimeline(request, texts, context));
  unfinished.delete(key);
  return result;
};

async function translate(wanted: string[], { name }: Translation, texts: Texts, context: ActionContext) {
  const writer = await context.writer();
  if (!writer)
    throw new Failure("no-writer", "Translating needs a language model. Set one up in the settings.", "settings");
  await translateTexts(wanted, name, texts, { ...context, writer });
}

/** Without `texts`, from the speech. */
async function toTimeline(request: Translation, texts: Texts | undefined, context: ActionContext) {
  const translation = { language: request.language, name: request.name, texts };
  const replaced = await askAboutSubtitles(await context.editor.getTimeline(), context);
  // The user may edit while the model works, so the plan is made again until nothing in it is untranslated.
  for (;;) {
    await ensureTimeline(context, { translation: !texts });
    const planned = await changeTimeline(context, async (spoken) => {
      const transcript = texts ? spoken : await context.transcripts.timeline({ translation: true });
      const style = await currentStyle(transcript.timeline);
      const planned = planInPlaceOf(replaced, transcript, { style, measurer: measureOnCanvas, translation });
      return planned.untranslated.length > 0 ? { ...planned, plan: undefined } : planned;
    });
    if (!texts || planned.untranslated.length === 0) return reportPlaced(planned, request.name);
    await translate(planned.untranslated, request, texts, context);
  }
}

async function toFile(request: Translation, format: SubtitleFormat, texts: Texts, context: ActionContext) {
  const { asset, language } = request;
  const cues = subtitleCues((await requireWords(context, { asset })).words, format);
  await translate(cues.flatMap(textsOf), request, texts, context);
  const translated = cues.map((cue) => translateCue(cue, language, (text) => texts.get(text) ?? text, SUBTITLE_RULES));
  return saveText(context, { asset }, formatCues(translated, format), `${language}.${format}`);
}

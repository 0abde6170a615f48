import type { JobOrder } from "@/lib/messaging/job-protocol";
import { MODELS } from "@/lib/models/catalogue";
import { type Recipe, runIdOf } from "@/lib/storage/run";
import { serverSettings, termsSchema, transcriptionSettings } from "@/lib/storage/transcription-settings";
import { mergeRanges } from "@/lib/transcript/ranges";
import type { TimeRange } from "@/lib/transcript/time-range";
import { LANGUAGES, languageName } from "@/lib/whisper/languages";
import type { TranscribeRequest } from "./transcriber";

/** Fills in the user's settings, and refuses what the model cannot do. */
export async function prepareOrder(request: TranscribeRequest): Promise<JobOrder> {
  const [settings, server] = await Promise.all([transcriptionSettings.read(), serverSettings.read()]);
  const { origin, projectId, assetId } = request.source;
  const { file, assetName, projectName, language = settings.language, translate = false } = request;
  const terms = termsSchema.safeParse((request.terms ?? settings.terms).map((term) => term.trim()).filter(Boolean));
  if (!terms.success) throw new Error(terms.error.issues[0]?.message);

  const model = MODELS[request.model ?? settings.model];
  const remote = server.enabled && server.address !== "" && request.model === undefined;
  if (!remote && translate && !model.canTranslate) {
    throw new Error(`${model.id} cannot translate. Choose another model, such as whisper-small.`);
  }
  if (!remote && LANGUAGES.indexOf(language) >= model.languageCount) {
    throw new Error(`${model.id} does not know ${languageName(language)}. Choose whisper-large-v3-turbo.`);
  }

  const recipe: Recipe = {
    ...(remote ? { model: server.model, server: server.address } : { model: model.id }),
    language: language === "auto" ? undefined : language,
    terms: terms.data,
    translate,
    passages: request.only && onGrid(request.only),
  };
  const source = { origin, projectId, assetId };
  const first = onGrid(request.first ?? []);
  const allowDownload = request.allowDownload ?? false;
  return { id: runIdOf(source, recipe), source, file, assetName, projectName, recipe, first, allowDownload };
}

/** Windows start on a whole 10 ms. */
function onGrid(ranges: readonly TimeRange[]): TimeRange[] {
  const round = (seconds: number) => Math.max(0, Math.round(seconds * 100) / 100);
  const rounded = ranges.map(({ start, end }) => ({ start: round(start), end: round(end) }));
  return mergeRanges(rounded.filter(({ start, end }) => end > start));
}

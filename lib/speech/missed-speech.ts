import { findModel, labelOf, MODELS, type ModelId, modelFor } from "@/lib/models/catalogue";
import { formatClock } from "@/lib/transcript/clock";
import { isMissedSpeech, type Unwritten } from "@/lib/transcript/unwritten";
import { languageName } from "./languages";

const MAX_PLACES = 5;
const LARGEST: ModelId = "whisper-large-v3-turbo";

/** The model to try on speech that `model` left without words. */
export function betterModel(model: string, language: string): ModelId | undefined {
  const usual = modelFor(language);
  const tried = findModel(model)?.id;
  if (usual === "parakeet") return tried === usual || model === "auto" ? "whisper-small" : usual;
  if (tried === LARGEST) return undefined;
  // Small has tried, unless it was not there.
  return tried === "parakeet" && WELL_WRITTEN.includes(language) ? usual : LARGEST;
}

/** Of the languages that Parakeet lacks, some that Small writes well. */
const WELL_WRITTEN = "ja zh ko tr id ms vi ca no th ar he hi gl sr bs mk".split(" ");

/** One sentence for each language of which speech has no words, with the model that can write it. */
export function describeMissed(unwritten: readonly Unwritten[], model: string, mainLanguage?: string): string[] {
  const missed = unwritten.filter(isMissedSpeech);
  return [...new Set(missed.map(({ language }) => language))].map((language) => {
    const own = missed.filter((range) => range.language === language);
    const starts = own.filter(({ start }, index) => start - (own[index - 1]?.end ?? -Infinity) > 2);
    const places = starts.slice(0, MAX_PLACES).map(({ start }) => formatClock(start));
    if (starts.length > MAX_PLACES) places.push(`${starts.length - MAX_PLACES} more places`);
    const what = language ? `Speech in ${languageName(language)}` : "A voice";
    const better = betterModel(model, language ?? mainLanguage ?? "en");
    const remedy = better ? ` Try the ${labelOf(better)} model (${MODELS[better].id}).` : "";
    return `${what} at ${new Intl.ListFormat("en").format(places)} has no words.${remedy}`;
  });
}

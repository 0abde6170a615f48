import { findModelChoice } from "@/lib/models/catalogue";
import type { ProjectContext } from "@/lib/opencut/editor";
import { findLanguageChoice } from "@/lib/speech/languages";
import { matchAssets } from "./find-asset";

export interface RequestedTranscription {
  assetId?: string;
  language?: string;
  modelId?: string;
  translate?: true;
  again?: true;
}

const ANY_ASSET =
  /^((my|the|this|that|our) )?(video|audio|clip|file|recording|footage|media)( file)?$|^(it|this|that)?$/i;
const MODEL =
  /(?:^|,? )(?:and )?(?:with|using|use|on) (?:the )?(?:model )?((?:whisper )?\S+(?: v3)?(?: turbo)?)( model)?$/i;
const LANGUAGE = /(?:^|,? )(?:in|from) ([\p{L}-]+(?: (?!in |from )\p{L}+)?)$/iu;
const AGAIN = /(?:^|,? )(?:again|anew|from scratch)$/i;
const TRANSLATE = /(?:^|,? )(?:and )?(?:translated?(?: it)?(?: (?:in)?to english)?|(?:in)?to english)$/i;

/**
 * Reads "Interview.mp4 in German with the base model". Clauses are taken off the end, in any order, until what is left
 * names an asset, so a file called "Made in France.mp4" keeps its name.
 */
export function parseTranscribeRequest(text: string, project: ProjectContext): RequestedTranscription {
  const request: RequestedTranscription = {};
  let rest = text.trim();
  const name = () => rest.replace(/^["“'‘](.*)["”'’]$/, "$1");
  const isAsset = (candidate: string) => matchAssets(project.assets, candidate).length > 0;

  while (!isAsset(name())) {
    const [again, translate, model, language] = [AGAIN, TRANSLATE, MODEL, LANGUAGE].map((clause) => clause.exec(rest));
    let clause: RegExpExecArray;
    if (again && !request.again) {
      request.again = true;
      clause = again;
    } else if (translate && !request.translate) {
      request.translate = true;
      clause = translate;
    } else if (
      model?.[1] &&
      !request.modelId &&
      (model[2] || /^whisper/i.test(model[1]) || findModelChoice(model[1]))
    ) {
      request.modelId = model[1];
      clause = model;
    } else if (language?.[1] && !request.language) {
      request.language = findLanguageChoice(language[1]) ?? language[1];
      clause = language;
    } else break;
    rest = rest.slice(0, clause.index);
  }
  if (isAsset(name())) return { ...request, assetId: name() };
  if (ANY_ASSET.test(rest)) return request;
  rest = rest.replace(/^(?:(?:my|the) )?(?:(?:video|audio|clip|file|recording) )?/i, "");
  return { ...request, assetId: name() };
}

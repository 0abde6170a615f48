import { MODELS, type ModelId } from "@/lib/models/catalogue";
import { isModelStored } from "@/lib/models/model-store";
import { formatBytes } from "@/lib/results/wording";
import type { Question } from "./tasks";

/** Asks for the consent to download a speech model. */
export async function downloadQuestion(wantedId: ModelId, { offerSmaller = true }): Promise<Question<ModelId>> {
  const wanted = MODELS[wantedId];
  const offered = Object.values(MODELS).filter(
    ({ id, downloadBytes }) => id === wanted.id || (offerSmaller && downloadBytes <= wanted.downloadBytes),
  );
  const options = offered.reverse().map(async ({ id, label, downloadBytes, summary }) => ({
    value: id,
    label: (await isModelStored(id))
      ? `Use ${label} (downloaded)`
      : `Download ${label} (${formatBytes(downloadBytes)})`,
    detail: summary,
  }));
  const size = `The ${wanted.label} speech model is a ${formatBytes(wanted.downloadBytes)} download, needed once.`;
  const promise = "Transcription then works offline, and your audio stays on this computer.";
  return { text: [size, promise, wanted.warning].filter(Boolean).join(" "), options: await Promise.all(options) };
}

import type { Need } from "@/lib/jobs/model-needed";
import { downloadRate } from "@/lib/jobs/speed";
import { LISTENER, MODELS, type ModelId } from "@/lib/models/catalogue";
import { isModelStored } from "@/lib/models/model-store";
import { formatBytes, formatDuration } from "@/lib/results/wording";
import { languageName } from "@/lib/speech/languages";
import type { Question } from "./tasks";

/** A model to use, or to go on without the one that is needed. */
export type DownloadAnswer = ModelId | "without";

const PROMISE = "Transcription then works offline, and your audio stays on this computer.";

/** How much is still to be downloaded before a model can be used. */
async function bytesFor(id: ModelId): Promise<number> {
  const needed = id === "parakeet" ? [id, LISTENER] : [id];
  const sizes = await Promise.all(needed.map(async (id) => ((await isModelStored(id)) ? 0 : MODELS[id].downloadBytes)));
  return sizes.reduce((sum, size) => sum + size);
}

/** Asks for the consent to download a speech model. `isBegun` when the recording has words that it must go on from. */
export async function downloadQuestion(
  { model, language, listens }: Need,
  isBegun: boolean,
): Promise<Question<DownloadAnswer>> {
  const wanted = MODELS[model];
  const rate = await downloadRate();
  const timeFor = (bytes: number) => (rate ? `, about ${formatDuration(roundedUp(bytes / rate))}` : "");
  const bytes = await bytesFor(model);
  if (listens) {
    return {
      text: `To choose the best speech model, Scribe first listens for the language, with a small model: a ${formatBytes(bytes)} download. It asks again before a larger one. ${PROMISE}`,
      options: [{ value: model, label: `Download and listen (${formatBytes(bytes)})` }],
    };
  }

  // Another model could not go on with a transcript, but only replace it.
  const smaller = Object.values(MODELS).filter(({ downloadBytes }) => !isBegun && downloadBytes < wanted.downloadBytes);
  const offered = [wanted, ...smaller.filter(({ warning }) => !warning).reverse()];
  const options = offered.map(async ({ id, label, summary }) => {
    const size = await bytesFor(id);
    const download = `Download ${label} (${formatBytes(size)}${timeFor(size)})`;
    return { value: id, label: size ? download : `Use ${label} (downloaded)`, detail: summary };
  });
  const name = language && languageName(language);
  const without = {
    value: "without",
    label: `Leave the ${name} out`,
    detail: "It is marked, to transcribe later.",
  } as const;
  const text = [
    name && `${isBegun ? "Part of this recording" : "This recording"} is in ${name}.`,
    `The ${wanted.label} speech model is a ${formatBytes(bytes)} download, needed once${timeFor(bytes)}${rate ? " at your connection's speed" : ""}.`,
    PROMISE,
    wanted.warning,
    model === "parakeet" && wanted.credit,
  ];
  return {
    text: text.filter(Boolean).join(" "),
    options: [...(await Promise.all(options)), ...(name && isBegun ? [without] : [])],
  };
}

const roundedUp = (seconds: number) => (seconds < 50 ? 10 * Math.ceil(seconds / 10) : 60 * Math.ceil(seconds / 60));
